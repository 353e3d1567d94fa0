"""Who gets each card of a deal, for someone who lists a demo's cards ahead."""

from collections.abc import Collection

from tables.coach.computer import computer_name
from tables.engine.rules import Rules
from tables.play.live_table import LiveTable, Sitter

MOST_REPEATED = 3
_ORDINALS = ("first", "second", "third")
_BOXES = ("one box", "two boxes", "three boxes")


def card_orders(live: LiveTable, sitter: Sitter) -> list[str]:
    """The order of the round in play, or else of the next: with one box, with two, and so on."""
    rules = live.table.rules
    if live.game and live.record and live.in_play:
        computers = live.record.computers
        return [_sentence(live.game.bets.keys() - set(computers), computers, rules)]
    boxes = live.open_boxes(sitter)
    return [
        _sentence(boxes[: extra + 1], live.table.computers, rules) for extra in range(len(boxes))
    ]


def _sentence(boxes: Collection[int], computers: Collection[int], rules: Rules) -> str:
    """The order for some seats."""
    yours = [f"your {nth} box" for nth in _ORDINALS] if len(boxes) > 1 else ["you"]
    names = dict(zip(sorted(boxes), yours, strict=False)) | {n: computer_name(n) for n in computers}
    seats = ", ".join(names[number] for number in sorted(names))
    again = seats if len(names) <= MOST_REPEATED else "the same seats again"
    middle = f" (face down), {again}, the dealer" if rules.hole_card else f", {again}"
    opening = f"With {_BOXES[len(boxes) - 1]}, cards" if rules.max_boxes > 1 else "Cards"
    return f"{opening} go to {seats}, the dealer{middle}, and then to each draw."
