"""Who stands where, and the chart of their stacks by hand."""

from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.db.models import F, Min

from tables.common.line_chart import Line, LineChart, Point, round_levels
from tables.tournaments import ranking
from tables.tournaments.models import Entry, EntryQuerySet, Tournament

PODIUM = (1, 2, 3)
NEXT_UP = 5
NAMED_LINES = 5


class Placing(NamedTuple):
    """One line of the standings. `moved` is the places gained on the last hand."""

    entry: Entry
    place: int | None
    moved: int = 0

    @property
    def dropped(self) -> int:
        """The places lost on the last hand."""
        return -self.moved


class Podium(NamedTuple):
    """The end of a live tournament: its first three places, those after, and Best played."""

    top: list[list[Placing]]
    next_up: list[Placing]
    best_played: list[Placing]
    is_graded: bool


def standings(tournament: Tournament, most: int | None = None) -> list[Placing]:
    """The leaders, or everyone. Unfinished self-paced attempts come last, with no place."""
    entries = tournament.entries.competing().named()
    if tournament.is_live:
        ranked = entries.order_by(F("place").asc(nulls_last=True), "pk")[:most]
        return [live_placing(entry) for entry in ranked]
    finished = list(_finished(entries).order_by("cost", "finished_at")[:most])
    places = ranking.places({entry: ranking.RankKey(0, entry.cost) for entry in finished})
    lines = [Placing(entry, places[entry]) for entry in finished]
    if most is None:
        unfinished = entries.filter(finished_at=None).order_by("-hands_played", "pk")
        lines += [Placing(entry, None) for entry in unfinished]
    return lines


def place_of(tournament: Tournament, entry: Entry) -> int | None:
    """An entrant's place, if they have one. Anyone can look at a daily deal, so it gives none."""
    if tournament.is_live:
        return entry.place
    if tournament.day or entry.is_practice or entry.is_removed or not entry.finished_at:
        return None
    return 1 + _finished(tournament.entries.competing()).filter(cost__lt=entry.cost).count()


def finishers(tournament: Tournament) -> int:
    """How many have finished a self-paced tournament."""
    return _finished(tournament.entries.competing()).count()


def best_played(tournament: Tournament) -> list[Placing]:
    """Those with the lowest cost of mistakes, among all who played every live hand."""
    everyone = tournament.entries.competing()
    full = everyone.filter(hands_played=tournament.hands_done, hands_played__gt=0)
    lowest = full.aggregate(lowest=Min("cost"))["lowest"] or 0
    return [live_placing(entry) for entry in full.filter(cost=lowest).named().order_by("place")]


def podium(tournament: Tournament, everyone: list[Placing]) -> Podium:
    """Who stands on each step. Those who share a place share its step."""
    placed = [line for line in everyone if line.place]
    top = [line for line in placed if line.place in PODIUM]
    shared = [list(lines) for _, lines in groupby(top, attrgetter("place"))]
    next_up = placed[len(top) :][:NEXT_UP]
    return Podium(shared, next_up, best_played(tournament), is_graded(tournament))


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


def stack_chart(tournament: Tournament, lines: list[Placing], mine: Entry | None) -> LineChart:
    """The chart, with the leaders and the reader picked out, and drawn over the others."""
    stacks = {
        line.entry.pk: {first - 1: tournament.stack_from(first)}
        for line in lines
        for first in [line.entry.first_hand]
    }
    over = tournament.played_hands.filter(number__lte=tournament.hands_done, entry__in=list(stacks))
    for entry, number, stack in over.order_by("number").values_list(
        "entry", "number", F("stack") + F("net")
    ):
        stacks[entry][number] = stack
    every = [tournament.stack, *(stack for own in stacks.values() for stack in own.values())]
    low, high = min(every), max(every)
    named: list[Line] = []
    crowd: list[Line] = []
    for rank, entry in enumerate((line.entry for line in lines), start=1):
        style = f"series-{rank}" if rank <= NAMED_LINES else "own" if entry == mine else "faint"
        points = [Point(*corner) for corner in stacks[entry.pk].items()]
        (crowd if style == "faint" else named).append(Line(points, style, entry.name))
    return LineChart(
        description=(
            f"Each player's stack after each hand, between {low} and {high} chips. "
            "The table of places has the figures."
        ),
        lines=[*crowd, *reversed(named)],
        grid=round_levels(low, high, "{:,}".format),
        x_labels=[f"Start, {tournament.stack:,}", f"Hand {tournament.hands_done}"],
        baseline=tournament.stack,
        legend=named,
    )
