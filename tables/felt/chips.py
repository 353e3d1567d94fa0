"""The chips that a player builds a bet from."""

from typing import NamedTuple

from tables.engine.rules import MAX_BET_LIMIT, Rules

CHIPS = (1, 5, 10, 25, 50, 100, 500)
COLOURS = (*CHIPS, 1000)
LARGE_CHIPS = (1000, 5000, 25_000, 100_000, 500_000)
RACK_SIZE = 5


class Chip(NamedTuple):
    """A chip in the rack. `colour` is the standard chip whose colour it takes."""

    amount: int
    colour: int

    @property
    def label(self) -> str:
        """The figure printed on it, such as 25 or 5K."""
        for unit, letter in ((1_000_000, "M"), (1000, "K")):
            if self.amount % unit == 0:
                return f"{self.amount // unit}{letter}"
        return str(self.amount)


def _largest_chip(amount: int) -> int:
    """The largest chip in an amount that has a colour of its own, or 0."""
    return max((chip for chip in COLOURS if chip <= amount), default=0)


def chip_rack(rules: Rules) -> list[Chip]:
    """Up to five chips within the limits, the smallest bet among them, each of its own colour."""
    step, most = rules.bet_step, rules.max_bet or MAX_BET_LIMIT
    amounts = {rules.min_bet} | {
        chip
        for chip in CHIPS + LARGE_CHIPS
        if chip % step == 0 and rules.min_bet / 5 <= chip <= most
    }
    if len(amounts) < 3:
        amounts |= {step * times for times in (1, 2, 4, 10) if step * times <= most}
    if len(amounts) > RACK_SIZE and 25 in amounts and rules.min_bet != 50:
        amounts.discard(50)
    rack = sorted(sorted(amounts, key=lambda amount: (amount != rules.min_bet, amount))[:RACK_SIZE])
    colours = [_largest_chip(amount) for amount in rack]
    if len(set(colours)) < len(rack):
        colours = list(CHIPS[-RACK_SIZE:])
    return [Chip(*pair) for pair in zip(rack, colours, strict=False)]
