"""Who stands where."""

from collections.abc import Callable, Hashable
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.db.models import F, Min

from tables.tournaments import ranking
from tables.tournaments.models import Entry, EntryQuerySet, Tournament
from tables.tournaments.queries.bulk import load_at_once, values_at_once

PODIUM = (1, 2, 3)
NEXT_UP = 5


class Placing(NamedTuple):
    """One line of the standings. `moved` is the places gained on the last hand."""

    entry: Entry
    place: int | None
    moved: int = 0

    @property
    def dropped(self) -> int:
        """The places lost on the last hand."""
        return -self.moved

    @property
    def key(self) -> Hashable:
        """All that a list of places shows on this line."""
        entry = self.entry
        who = entry.name, entry.account, entry.needs_guest_mark, entry.began_as_guest
        score = self.place, entry.stack, entry.rebought, entry.cost, entry.hands_right
        return entry.pk, entry.is_away, who, score, entry.hands_played, entry.finished_at


class Tie(NamedTuple):
    """Those who ended with the same chips, in one list for each place that their costs gave."""

    chips: int
    places: list[list[Placing]]

    @property
    def decimals(self) -> int:
        """How many decimal places it takes to tell the costs from each other, and from none."""
        costs = [lines[0].entry.cost_in_bets for lines in self.places]
        apart = {0, *costs}
        enough = (n for n in range(3, 6) if len({round(cost, n) for cost in apart}) == len(apart))
        return next(enough, 6)


class Podium(NamedTuple):
    """The first three places and those after. A live tournament also has ties and Best played."""

    tournament: Tournament
    top: list[list[Placing]]
    next_up: list[Placing]
    best_played: list[Placing]
    is_graded: bool
    ties: list[Tie]
    end_reason: str

    @property
    def is_one_crowd(self) -> bool:
        """Whether so many share first place in homework that there is no other step."""
        return not self.tournament.is_live and bool(self.top) and len(self.top[0]) >= len(PODIUM)


def state_of(tournament: Tournament) -> Hashable:
    """All that the standings depend on. An account changes or goes without a new `version`."""
    entries = tournament.entries.order_by("pk")
    names = values_at_once(entries, "typed_name", "player__username", "player__is_guest")
    return tournament.code, tournament.version, *names


def standings(tournament: Tournament, most: int | None = None) -> list[Placing]:
    """The leaders, or everyone. Unfinished self-paced attempts come last, with no place."""
    entries = tournament.entries.competing().named()
    if tournament.is_live:
        ranked = entries.order_by(F("place").asc(nulls_last=True), "pk")[:most]
        return [live_placing(entry) for entry in load_at_once(ranked)]
    finished = load_at_once(_finished(entries).order_by("cost", "finished_at", "pk")[:most])
    places = ranking.places({entry: ranking.RankKey(0, entry.cost) for entry in finished})
    lines = [Placing(entry, places[entry]) for entry in finished]
    if most is None:
        unfinished = entries.filter(finished_at=None).order_by("-hands_played", "pk")
        lines += [Placing(entry, None) for entry in load_at_once(unfinished)]
    return lines


def place_of(tournament: Tournament, entry: Entry) -> int | None:
    """An entrant's place, if they have one. Anyone can look at a daily deal, so it gives none."""
    if tournament.is_live:
        return entry.place
    if tournament.day or entry.is_practice or entry.is_removed or not entry.finished_at:
        return None
    return 1 + _finished(tournament.entries.competing()).filter(cost__lt=entry.cost).count()


def place_for_player(tournament: Tournament, entry: Entry) -> int | None:
    """An entrant's place, if they may know it. In a club's homework only the leaders do."""
    return None if tournament.is_club_homework else place_of(tournament, entry)


def bots_of(tournament: Tournament, owner_id: int | None) -> list[Placing]:
    """The entries of a person's bots, the first first."""
    if not (owner_id and tournament.admits_bots):
        return []
    entries = tournament.entries.filter(owner=owner_id).named().order_by("pk")
    return [Placing(entry, place_for_player(tournament, entry)) for entry in entries]


def is_over_for(tournament: Tournament, entry: Entry, are_graded: Callable[[], bool]) -> bool:
    """Whether an entrant has nothing left to play, and no grade to wait for."""
    if tournament.is_playing(entry) or entry.is_removed:
        return entry.is_removed
    if tournament.is_live:
        return are_graded()
    return bool(entry.finished_at) or not tournament.is_complete(entry)


def finishers(tournament: Tournament) -> int:
    """How many have finished a self-paced tournament."""
    return _finished(tournament.entries.competing()).count()


def best_played(tournament: Tournament) -> list[Placing]:
    """Those with the lowest cost of mistakes, among all who played every live hand."""
    everyone = tournament.entries.competing()
    full = everyone.filter(hands_played=tournament.hands_done, hands_played__gt=0)
    lowest = full.aggregate(lowest=Min("cost"))["lowest"] or 0
    best = full.filter(cost=lowest).named().order_by("place")
    return [live_placing(entry) for entry in load_at_once(best)]


def podium(tournament: Tournament, everyone: list[Placing]) -> Podium:
    """Who stands on each step. Those who share a place share its step."""
    placed = [line for line in everyone if line.place]
    top = [line for line in placed if line.place in PODIUM]
    by_chips = groupby(placed if tournament.is_live else [], attrgetter("entry.chips"))
    level = [list(lines) for _, lines in by_chips]
    return Podium(
        tournament=tournament,
        top=_by_place(top),
        next_up=placed[len(top) :][:NEXT_UP],
        best_played=best_played(tournament) if tournament.is_live else [],
        is_graded=is_graded(tournament),
        ties=[
            Tie(lines[0].entry.chips, _by_place(lines))
            for lines in level
            if len(lines) > 1 and lines[0].place in PODIUM
        ],
        end_reason=tournament.get_end_reason_display(),
    )


def _by_place(lines: list[Placing]) -> list[list[Placing]]:
    """Some lines of the standings, with those who share a place together."""
    return [list(sharing) for _, sharing in groupby(lines, attrgetter("place"))]


def is_graded(tournament: Tournament) -> bool:
    """Whether every hand that is over has been graded, and so the places are final."""
    return not tournament.played_hands.filter(net__isnull=False, cost__isnull=True).exists()


def _finished(entries: EntryQuerySet) -> EntryQuerySet:
    """The self-paced attempts that are complete and graded."""
    return entries.filter(finished_at__isnull=False)


def live_placing(entry: Entry) -> Placing:
    """An entry's line in a live tournament."""
    moved = entry.last_place - entry.place if entry.last_place and entry.place else 0
    return Placing(entry, entry.place, moved)
