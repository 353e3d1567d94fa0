"""The frames of the big screen and of the organiser's page."""

from typing import NamedTuple

from django.template.loader import render_to_string

from tables.common.reading import snapshot
from tables.felt.frames import Frame, felt_part, seat_places
from tables.tournaments.dealing import SEAT
from tables.tournaments.live import room
from tables.tournaments.models import Kind, Stage, Tournament
from tables.tournaments.reports.standings import podium, standings

# The newest arrivals that the screen has room for.
ARRIVALS = 48


class Screen(NamedTuple):
    """One moment's frame for any screen, and what only the organiser's has besides."""

    frame: Frame
    organiser_id: int | None
    organisers_part: Frame

    def frame_for(self, player_id: int | None) -> Frame:
        """The frame for one viewer."""
        is_organiser = player_id is not None and player_id == self.organiser_id
        return self.frame | self.organisers_part if is_organiser else self.frame


def read_screen(code: str, viewers: set[int]) -> Screen:
    """A live tournament's screen. The roster is drawn only if a viewer is the organiser."""
    with snapshot():
        tournament = Tournament.objects.get(code=code, kind=Kind.LIVE)
        rules, view = tournament.rules, room.room_view(tournament)
        places = seat_places(rules, view, names={SEAT: room.EVERYONE}, bets={})
        frame: Frame = felt_part(rules, view, places) | {
            "type": "screen",
            "phase": room.phase_of(tournament),
            "version": tournament.version,
            "round": tournament.hand,
            "clock": tournament.seconds_left,
            "seconds": tournament.stage_seconds,
            "tournament": room.facts(tournament),
            "progress": room.progress(tournament)._asdict(),
            "commands": [],
            **_drawings(tournament),
        }
        own: Frame = {"commands": room.organiser_commands(tournament)}
        if tournament.organiser_id in viewers:
            own["roster"] = draw_roster(tournament)
        return Screen(frame, tournament.organiser_id, own)


def read_progress(code: str) -> Frame:
    """The small message that follows an answer, in place of a whole frame."""
    with snapshot():
        tournament = Tournament.objects.get(code=code)
        progress = room.progress(tournament)._asdict()
        return {"type": "progress", "version": tournament.version, "progress": progress}


def draw_roster(tournament: Tournament) -> str:
    """Every entrant, with the organiser's link to remove them or let them back in."""
    context = {
        "tournament": tournament,
        # Reversing three addresses for each of hundreds of rows would hold up the moves.
        "players": f"{tournament.get_absolute_url()}players/",
        "lines": standings(tournament),
        "removed": tournament.entries.filter(is_removed=True).named().order_by("pk"),
    }
    return render_to_string("tournaments/parts/roster.html", context)


def _drawings(tournament: Tournament) -> Frame:
    """The parts of the screen that this stage shows."""
    if tournament.stage == Stage.OPEN:
        newest = tournament.entries.competing().named().order_by("-pk")[:ARRIVALS]
        return {"arrivals": [{"id": entry.pk, "name": entry.name} for entry in newest]}
    if tournament.has_ended:
        context = {"podium": podium(tournament, standings(tournament))}
        return {"podium": render_to_string("tournaments/parts/podium.html", context)}
    return {"leaders": room.draw_leaders(tournament), "recap": room.draw_recap(tournament)}
