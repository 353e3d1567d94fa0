"""A player's tournaments, homework and daily deals, as their profile lists and counts them."""

from datetime import date
from typing import NamedTuple

from django.db.models import Q, Sum
from django.utils import timezone

from tables.accounts.memberships import is_shut_out
from tables.accounts.models import Player
from tables.tournaments.models import Entry, Kind, TournamentStage

# A mark for homework is between the pupil and the teacher, and a club's results are the club's.
_PUBLIC_RESULT = Q(is_practice=False, is_removed=False) & (
    Q(tournament__kind=Kind.DAILY, finished_at__isnull=False)
    | Q(
        tournament__kind=Kind.LIVE,
        tournament__club=None,
        tournament__stage=TournamentStage.ENDED,
        place__isnull=False,
        hands_played__gt=0,
    )
)


class EntryLine(NamedTuple):
    """An entry in words: its event, and its `score` with what that is, or else how it stands."""

    entry_id: int
    kind: str
    day: date
    name: str
    address: str
    score: int | None
    out_of: int
    is_place: bool
    note: str


class EntryPage(NamedTuple):
    """Some entries, the newest first, and whether there are older ones."""

    lines: list[EntryLine]
    has_older: bool


class Decisions(NamedTuple):
    """How many of a player's own decisions have been graded, and how many were mistakes."""

    made: int
    mistakes: int

    @property
    def right(self) -> int:
        """How many were no mistake."""
        return self.made - self.mistakes

    @property
    def accuracy(self) -> float:
        """The share that were right, from 0 to 1."""
        return self.right / max(self.made, 1)


def decisions_of(player: Player, *, with_clubs: bool = True) -> Decisions:
    """The decisions in all of a player's entries but practice, whose cards they may have seen."""
    entries = Entry.objects.filter(player=player, is_practice=False)
    entries = entries if with_clubs else entries.filter(tournament__club=None)
    sums = entries.aggregate(made=Sum("decisions", default=0), wrong=Sum("mistakes", default=0))
    return Decisions(sums["made"], sums["wrong"])


def entry_page(player: Player, *, is_own: bool, most: int, before: int | None = None) -> EntryPage:
    """The entries older than the one with the id `before`. Others see only final results."""
    entries = Entry.objects.filter(Q() if is_own else _PUBLIC_RESULT, player=player)
    entries = entries.filter(pk__lt=before) if before else entries
    found = list(entries.select_related("tournament").order_by("-pk")[: most + 1])
    clubs = {entry.tournament.club_id for entry in found[:most]}
    left = {club_id for club_id in clubs if is_shut_out(club_id, player.pk)}
    lines = [
        _line(entry, is_own=is_own, may_open=is_own and entry.tournament.club_id not in left)
        for entry in found[:most]
    ]
    return EntryPage(lines, len(found) > most)


def _line(entry: Entry, *, is_own: bool, may_open: bool) -> EntryLine:
    """One entry. A tournament's link lets anyone in, so that and its name are for the entrant."""
    tournament, address = entry.tournament, entry.tournament.get_absolute_url()
    score = _score(entry)
    return EntryLine(
        entry_id=entry.pk,
        kind={Kind.LIVE: "Tournament", Kind.HOMEWORK: "Homework"}.get(
            Kind(tournament.kind), Kind.DAILY.label
        ),
        day=tournament.day or timezone.localdate(entry.joined_at),
        name=tournament.name if is_own and not tournament.day else "",
        address=address + "?practice" * bool(entry.is_practice and tournament.day)
        if may_open
        else "",
        score=score,
        out_of=tournament.entrants if tournament.is_live else tournament.hands,
        is_place=tournament.is_live,
        note=_state(entry) if score is None else _meaning(entry),
    )


def _score(entry: Entry) -> int | None:
    """A final place, or the hands played right in a finished attempt."""
    if entry.is_removed:
        return None
    if entry.tournament.is_live:
        return entry.place if entry.tournament.has_ended else None
    return entry.hands_right if entry.finished_at else None


def _meaning(entry: Entry) -> str:
    """The words after a score."""
    if entry.tournament.is_live:
        return "player" if entry.tournament.entrants == 1 else "players"
    return "right, in practice" if entry.is_practice else "hands right"


def _state(entry: Entry) -> str:
    """Why an entry has no score."""
    tournament = entry.tournament
    if entry.is_removed:
        return "Removed"
    if tournament.is_live:
        if tournament.has_ended:
            return "Called off"
        return f"Hand {tournament.hand} of {tournament.hands}" if tournament.hand else "Not started"
    if tournament.is_complete(entry):
        return "Being graded"
    played = f"{entry.hands_played} of {tournament.hands} hands"
    return f"Played {played} so far" if tournament.is_playing(entry) else f"Closed after {played}"
