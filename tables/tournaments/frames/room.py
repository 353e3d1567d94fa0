"""What a whole room may see of a live tournament, and the frames of any big screen."""

from typing import Any, NamedTuple

from django.db.models import Count, Q
from django.template.loader import render_to_string

from tables.common.reading import snapshot
from tables.engine.cards import read_cards
from tables.engine.view import Phase, RoundView
from tables.felt.frames import Frame, felt_part, seat_places
from tables.tournaments.dealing import SEAT, common_view
from tables.tournaments.frames.board import homework_parts
from tables.tournaments.models import Entry, Tournament, TournamentStage
from tables.tournaments.queries.bulk import load_at_once
from tables.tournaments.queries.recaps import recaps
from tables.tournaments.queries.standings import Placing, podium, standings, state_of
from tables.tournaments.sharing import shared

LEADERS = 8
NAMED_WAITERS = 3
EVERYONE = "Everyone"
DEALT_STAGES = (
    TournamentStage.SURRENDER,
    TournamentStage.INSURANCE,
    TournamentStage.PLAYING,
    TournamentStage.RESULT,
)
_PHASES: dict[str, Phase] = {
    TournamentStage.SURRENDER: Phase.EARLY_SURRENDER,
    TournamentStage.INSURANCE: Phase.INSURANCE,
    TournamentStage.PLAYING: Phase.PLAYING,
}
# The newest arrivals that the screen has room for.
ARRIVALS = 80


class AnswerCount(NamedTuple):
    """How many have answered in this stage, of how many, and who is left once they are few."""

    answered: int
    asked: int
    waiting: list[str]


def count_answers(tournament: Tournament) -> AnswerCount:
    """Count the answers. A player who is away counts only once they have answered."""
    playing = tournament.entries.competing().filter(
        stack__gte=tournament.rules.min_bet, first_hand__lte=tournament.hand
    )
    counts = playing.aggregate(answered=Count("pk", filter=Q(owes_answer=False)))
    owing = tournament.entries.present().filter(owes_answer=True)
    left = owing.count()
    waiting = [entry.name for entry in owing.named()] if 0 < left <= NAMED_WAITERS else []
    return AnswerCount(counts["answered"], counts["answered"] + left, waiting)


def room_view(tournament: Tournament) -> RoundView | None:
    """The cards that everyone was dealt, with the dealer's once the hand is over for all."""
    if not tournament.is_live or tournament.stage not in DEALT_STAGES:
        return None
    dealer = (
        read_cards(tournament.dealer_cards) if tournament.stage == TournamentStage.RESULT else ()
    )
    return common_view(tournament.deal(tournament.hand), tournament.rules, dealer)


def phase_of(tournament: Tournament) -> Phase | str:
    """The `phase` of a frame of the common cards. As at a table, a result's is `betting`."""
    return _PHASES.get(tournament.stage, "betting")


@shared(16, key=state_of)
def draw_leaders(tournament: Tournament) -> str:
    """The top of the standings. Their bets show between the deal and the result."""
    lines = standings(tournament, LEADERS)
    plays = tournament.played_hands.filter(
        number=tournament.hand, entry__in=[line.entry.pk for line in lines]
    )
    is_result = tournament.stage == TournamentStage.RESULT
    is_dealt = tournament.stage in DEALT_STAGES
    amounts = dict(plays.values_list("entry", "net" if is_result else "bet")) if is_dealt else {}
    context: dict[str, Any] = {
        "lines": [(line, amounts.get(line.entry.pk)) for line in lines],
        "is_result": is_result,
        "shows_cost": tournament.admits_bots,
        "others": tournament.entrants - len(lines),
    }
    return render_to_string("tournaments/parts/leaders.html", context)


def draw_recap(tournament: Tournament) -> str:
    """How the room played the hand that is just over, once it has been graded."""
    found = (
        recaps(tournament, tournament.hand) if tournament.stage == TournamentStage.RESULT else []
    )
    return render_to_string("tournaments/parts/polls.html", {"recap": found[0]}) if found else ""


def organiser_commands(tournament: Tournament) -> list[str]:
    """What the organiser of a live tournament may send now."""
    if not tournament.is_live or tournament.next_code:
        return []
    if tournament.has_ended:
        return [] if tournament.club and tournament.club.archived_at else ["play_again"]
    if tournament.stage == TournamentStage.OPEN:
        return ["start"]
    clock = ["resume"] if tournament.is_paused else ["pause"] if tournament.deadline else []
    return [*clock, *(["next_hand"] if tournament.stage == TournamentStage.RESULT else [])]


def facts(tournament: Tournament) -> dict[str, Any]:
    """The `tournament` part of every frame."""
    return {
        "code": tournament.code,
        "kind": tournament.kind,
        "commitment": tournament.commitment,
        "stage": tournament.stage,
        "paused": tournament.is_paused,
        "hand": tournament.hand,
        "hands": tournament.hands,
        "entrants": tournament.entrants,
        "allows_rebuys": tournament.allows_rebuys,
        "admits_bots": tournament.admits_bots,
        "next": tournament.next_code or None,
    }


class Roster(NamedTuple):
    """Every entrant, for the organiser. Drawing it needs no database."""

    tournament: Tournament
    lines: list[Placing]
    removed: list[Entry]

    def draw(self) -> str:
        """The entrants, each with the link to remove them or let them back in."""
        # Reversing three addresses for each of hundreds of rows would be slow.
        players = f"{self.tournament.get_absolute_url()}players/"
        context = self._asdict() | {"players": players}
        return render_to_string("tournaments/parts/roster.html", context)


class Screen(NamedTuple):
    """One moment's frame for any screen, and what only the organiser's has besides."""

    frame: Frame
    organiser_ids: frozenset[int]
    commands: list[str]
    roster: Roster | None
    tv_key: str
    is_for_organisers: bool

    def frame_for(self, player_id: int | None) -> Frame:
        """The frame for one of the viewers that it was read for."""
        if self.roster and player_id in self.organiser_ids:
            return self.frame | {"commands": self.commands, "roster": self.roster.draw()}
        return self.frame


def read_screen(code: str, viewers: set[int]) -> Screen:
    """A tournament's screen. A live one's roster is read only if a viewer is the organiser."""
    with snapshot():
        tournament = Tournament.objects.get(code=code, day=None)
        rules, view = tournament.rules, room_view(tournament)
        places = seat_places(rules, view, names={SEAT: EVERYONE}, bets={})
        frame: Frame = felt_part(rules, view, places) | {
            "type": "screen",
            "phase": phase_of(tournament),
            "version": tournament.version,
            "round": tournament.hand,
            "clock": tournament.seconds_left,
            "seconds": tournament.stage_seconds,
            "tournament": facts(tournament),
            "commands": [],
        }
        if tournament.is_live:
            frame |= _drawings(tournament) | {"progress": count_answers(tournament)._asdict()}
        else:
            frame |= homework_parts(tournament)
        has_roster = tournament.is_live and tournament.organiser_ids & viewers
        return Screen(
            frame,
            tournament.organiser_ids,
            organiser_commands(tournament),
            read_roster(tournament) if has_roster else None,
            tournament.tv_key,
            is_for_organisers=tournament.has_private_screen,
        )


def read_progress(code: str) -> Frame:
    """The small message that follows an answer, in place of a whole frame."""
    with snapshot():
        tournament = Tournament.objects.get(code=code)
        progress = count_answers(tournament)._asdict()
        return {"type": "progress", "version": tournament.version, "progress": progress}


def read_roster(tournament: Tournament) -> Roster:
    """Those in the standings, and those who were removed."""
    removed = tournament.entries.filter(is_removed=True).named().order_by("pk")
    return Roster(tournament, standings(tournament), list(removed))


def _drawings(tournament: Tournament) -> Frame:
    """The parts of the screen that this stage shows."""
    if tournament.stage == TournamentStage.OPEN:
        newest = tournament.entries.competing().named().order_by("-pk")[:ARRIVALS]
        return {
            "arrivals": [{"id": entry.pk, "name": entry.name} for entry in load_at_once(newest)]
        }
    if tournament.has_ended:
        context = {"podium": podium(tournament, standings(tournament))}
        return {"podium": render_to_string("tournaments/parts/podium.html", context)}
    return {"leaders": draw_leaders(tournament), "recap": draw_recap(tournament)}
