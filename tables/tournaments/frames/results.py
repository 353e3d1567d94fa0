"""The results that every reader sees, drawn once, and each reader's own marks on them."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.db.models import F
from django.template.loader import render_to_string

from tables.common.line_chart import Line, LineChart, Point, round_levels
from tables.common.reading import snapshot
from tables.tournaments.models import Entry, Tournament
from tables.tournaments.queries.bulk import values_at_once
from tables.tournaments.queries.recaps import Recap, hardest, recaps
from tables.tournaments.queries.standings import Placing, is_graded, podium, standings, state_of
from tables.tournaments.sharing import shared

NAMED_LINES = 5


class StackChart(NamedTuple):
    """The chart of the leaders' stacks before the crowd's, and the crowd's lines by entry."""

    chart: LineChart
    crowd: dict[int, Line]

    def picking_out(self, own: Entry | None) -> LineChart:
        """The chart for one reader, whose line is drawn over the crowd's and under the leaders'."""
        if not own or own.pk not in self.crowd:
            return self.chart
        named = [*self.chart.legend, self.crowd[own.pk]._replace(style="own")]
        return replace(self.chart, lines=named[::-1], legend=named)


class SharedResults(NamedTuple):
    """The parts of the results page that are the same for all. The strings are HTML."""

    is_graded: bool
    places: str
    podium: str
    stacks: StackChart | None
    hardest: list[Recap]
    recaps: tuple[Recap, ...]

    def places_marking(self, own: Entry | None) -> str:
        """The table of places, with the reader's row picked out."""
        row = f' data-entry="{own.pk if own else 0}">'
        return self.places.replace(f"<tr{row}", f'<tr class="own"{row}', 1)


def results_of(tournament: Tournament) -> SharedResults:
    """A tournament's results, with the names that its entrants have now."""
    # The names in the key must be those that are drawn.
    with snapshot():
        return _results(tournament)


@shared(8, key=state_of)
def _results(tournament: Tournament) -> SharedResults:
    """Draw the results."""
    lines, hands = standings(tournament), recaps(tournament)
    has_hands = bool(tournament.hands_done and lines)
    finale = ""
    if has_hands and tournament.has_ended:
        context = {"podium": podium(tournament, lines)}
        finale = render_to_string("tournaments/parts/podium.html", context)
    return SharedResults(
        is_graded=is_graded(tournament),
        places=render_to_string(
            "tournaments/parts/places.html", {"tournament": tournament, "lines": lines}
        ),
        podium=finale,
        stacks=_stack_chart(tournament, lines) if has_hands else None,
        hardest=hardest(hands),
        recaps=tuple(hands),
    )


def _charted(tournament: Tournament, lines: Sequence[Placing]) -> Hashable:
    """All that the chart depends on, which stands while the next hand is played."""
    entries = ((entry.pk, entry.name, entry.first_hand) for entry, _, _ in lines)
    return tournament.code, tournament.hands_done, *entries


@shared(4, key=_charted)
def _stack_chart(tournament: Tournament, lines: Sequence[Placing]) -> StackChart:
    """Everyone's stack after each hand, less their rebuys, so that a rebuy looks like no win."""
    entries = {entry.pk: entry for entry, _, _ in lines}
    stacks = {
        entry.pk: [Point(entry.first_hand - 1, tournament.stack_from(entry.first_hand))]
        for entry, _, _ in lines
    }
    over = tournament.played_hands.filter(number__lte=tournament.hands_done, entry__in=list(stacks))
    after = values_at_once(over.order_by("number"), "entry", "number", F("stack") + F("net"))
    for entry_id, number, stack in after:
        entry, points = entries[entry_id], stacks[entry_id]
        if number in entry.rebuys and points[-1].x < number - 1:
            points.append(Point(number - 1, points[-1].y))
        points.append(Point(number, stack - tournament.rebought_by(entry, number)))
    less = ", less rebuys" if tournament.allows_rebuys else ""
    every = [tournament.stack, *(point.y for own in stacks.values() for point in own)]
    low, high = min(every), max(every)
    named = [
        Line(stacks[entry.pk], f"series-{rank}", entry.name)
        for rank, (entry, _, _) in enumerate(lines[:NAMED_LINES], start=1)
    ]
    crowd = {
        entry.pk: Line(stacks[entry.pk], "faint", entry.name) for entry, _, _ in lines[NAMED_LINES:]
    }
    chart = LineChart(
        description=(
            f"Each player's stack after each hand{less}, between {low} and {high} chips. "
            "The table of places has the figures."
        ),
        lines=named[::-1],
        grid=round_levels(low, high, "{:,}".format),
        x_labels=[f"Start, {tournament.stack:,}", f"Hand {tournament.hands_done}"],
        right=max(own[-1].x for own in stacks.values()),
        baseline=tournament.stack,
        legend=named,
    )
    return StackChart(chart.with_backdrop(list(crowd.values())), crowd)
