"""The chart of stacks by hand, as coordinates for its template."""

from typing import NamedTuple

from django.db.models import F

from tables.tournaments.models import Entry, Tournament
from tables.tournaments.reports.standings import Placing

WIDTH, HEIGHT = 1000, 400
NAMED_LINES = 5


class Line(NamedTuple):
    """One player's stack over the hands. `colour` counts from 1, and 0 is one of the crowd."""

    name: str
    points: str
    colour: int


class StackChart(NamedTuple):
    """Every line, between the stacks at the bottom and the top. `start` is the opening's height."""

    lines: list[Line]
    low: int
    high: int
    start: float

    @property
    def named(self) -> list[Line]:
        """The lines that the legend names, the leader's first."""
        return [line for line in reversed(self.lines) if line.colour]


def stack_chart(tournament: Tournament, lines: list[Placing], mine: Entry | None) -> StackChart:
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
    low, high = min(every), max(*every, min(every) + 1)

    def height(stack: int) -> float:
        """How far down the chart a stack lies."""
        return round(HEIGHT * (high - stack) / (high - low), 1)

    def points(own: dict[int, int]) -> str:
        """A line's corners."""
        across = WIDTH / tournament.hands_done
        return " ".join(f"{hand * across:.0f},{height(stack)}" for hand, stack in own.items())

    drawn = [
        Line(
            line.entry.name,
            points(stacks[line.entry.pk]),
            rank if rank <= NAMED_LINES else (NAMED_LINES + 1) * (line.entry == mine),
        )
        for rank, line in enumerate(lines, start=1)
    ]
    drawn.sort(key=lambda line: (bool(line.colour), -line.colour))
    return StackChart(drawn, low, high, height(tournament.stack))
