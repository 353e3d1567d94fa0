"""An order as the forms' fields hold it, which is also how an address holds it."""

from collections.abc import Iterable, Mapping
from urllib.parse import urlencode

from tables.coach.ramps import MOST_UNITS, Ramp
from tables.simulations.order import Method, Order
from tables.simulator.plan import Martingale
from tables.strategy.rules_form import rules_query


def price_texts(order: Order) -> dict[str, str]:
    """The fields that can change with no new deal."""
    plan, trip, betting = order.plan, order.trip, order.plan.betting
    largest = plan.limits.largest
    if isinstance(betting, Martingale) and not largest and betting.limit < MOST_UNITS:
        # A run that was stored with no limits has the table's only in its Martingale.
        largest = betting.limit

    def dollars(units: float | None) -> str:
        """An amount in units as money, or a blank for none."""
        return _number(units * order.unit) if units else ""

    return {
        "unit": dollars(1),
        "bankroll": dollars(trip.bankroll),
        "hours": _number(trip.hours),
        "pace": str(trip.pace),
        "risk": _number(100 * trip.risk),
        "goal": dollars(trip.goal),
        "confidence": _number(100 * trip.confidence),
        "spread": f"1-{trip.spread}",
        "minimum": dollars(plan.limits.smallest),
        "limit": dollars(largest),
        "sit_out_below": "" if plan.sit_out_below is None else str(plan.sit_out_below),
        "ramp": _ramp_text(betting) if isinstance(betting, Ramp) else "",
    }


def order_texts(order: Order) -> dict[str, str]:
    """Every field of the form. It leaves none for a reader's own rules or system to fill."""
    plan, betting = order.plan, order.plan.betting
    texts = rules_query(plan.rules) | price_texts(order)
    texts |= {"others": str(plan.other_players), "rounds": f"{order.rounds:,}"}
    texts |= {"seed": str(order.seed), "boxes": str(plan.most_boxes)}
    if isinstance(betting, Ramp) and plan.count:
        is_even = all(step.boxes == betting.most_boxes for step in betting.steps if step.units)
        boxes = betting.most_boxes if is_even else 1
        return texts | {
            "method": Method.COUNT,
            "count": str(plan.count),
            "rounding": plan.rounding,
            "boxes": str(boxes),
            "ramp": texts["ramp"].replace(f"x{boxes}", "").replace(",", ", "),
            "deviations": str(plan.deviations),
            "indices": str(plan.edits).replace(",", ", "),
        }
    del texts["ramp"], texts["sit_out_below"]
    if isinstance(betting, Martingale):
        return texts | {"method": Method.MARTINGALE}
    # The form's flat bet is one unit, and a repriced run's may have been more.
    flat = order._replace(unit=order.unit * plan.bet_at(0))
    unit = price_texts(flat)["unit"]
    return texts | {"method": Method.FLAT, "unit": unit}


def query_of(texts: Mapping[str, str] | Iterable[tuple[str, str]]) -> str:
    """A query that a person can still read."""
    return urlencode(list(texts.items() if isinstance(texts, Mapping) else texts), safe=":,")


def _ramp_text(ramp: Ramp) -> str:
    """A ramp's steps. A lone step is put at 0, where it can't be taken for a spread."""
    return str(ramp if len(ramp.steps) > 1 else ramp.steps[0]._replace(true_count=0))


def _number(number: float) -> str:
    """A number with no more decimals than a field takes, and no more than it needs."""
    return f"{number:,.2f}".removesuffix(".00")
