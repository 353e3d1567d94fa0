"""A table's pay table: what each bet pays, and what it costs."""

from typing import NamedTuple

from django.template.loader import render_to_string

from tables.coach.side_bets import CardCounts, cards_left, side_edge
from tables.engine.rules import MAX_SEATS
from tables.engine.side_bets import SIDE_BETS, SideBet
from tables.play.live_table import LiveTable
from tables.realtime.hub import Message
from tables.strategy.charts import CHARTS


class PricedBet(NamedTuple):
    """A side bet with its house edge from a full shoe and, if it may be told, from this one."""

    side_bet: SideBet
    edge: float
    edge_now: float | None

    def to_json(self) -> dict[str, object]:
        """The form that a socket is sent."""
        bet = self.side_bet
        edges = {"edge": self.edge, "edge_now": self.edge_now}
        return {"key": bet.key, "name": bet.name, "pays": dict(bet.pays), **edges}


def pay_table(live: LiveTable, *, with_side_bets: bool = True) -> Message:
    """The pay table. The main bet's edge is None until the chart for these rules is ready."""
    rules, left = live.table.rules, _left_for_next_deal(live)
    chart = CHARTS.ready(rules)
    priced = [
        PricedBet(
            bet, side_edge(bet, cards_left(rules.decks)), side_edge(bet, left) if left else None
        )
        for bet in (SIDE_BETS.values() if rules.side_bets and with_side_bets else ())
    ]
    edge = chart.house_edge if chart else None
    context = {"rules": rules, "edge": edge, "priced": priced, "is_counted": bool(left and priced)}
    return {
        "type": "pay_table",
        "edge": edge,
        "side_bets": [bet.to_json() for bet in priced],
        "html": render_to_string("play/coach/pay_table.html", context),
    }


def _left_for_next_deal(live: LiveTable) -> CardCounts | None:
    """The cards that the next deal is sure to come from, where a count may be shown.

    In mid-round they would give the hole card away.
    """
    table, shoe = live.table, live.shoe
    boxes = min(len(live.sitters) * table.rules.max_boxes + len(table.computers), MAX_SEATS)
    may_change = shoe.cards_left < 2 * (boxes + 1) or table.rules.needs_shuffle(
        shoe.cards_left, boxes
    )
    if live.in_play or may_change or not table.allows_hints:
        return None
    return cards_left(shoe.decks, shoe.shoe().dealt)
