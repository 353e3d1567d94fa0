"""The chart of stacks by hand."""

from django.db.models import F

from tables.common.line_chart import Line, LineChart, Point, round_levels
from tables.tournaments.models import Entry, Tournament
from tables.tournaments.reports.standings import Placing

NAMED_LINES = 5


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
