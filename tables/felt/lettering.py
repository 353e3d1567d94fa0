"""The rules that are printed on the felt."""

from typing import NamedTuple

from tables.engine import describe
from tables.engine.rules import Rules
from tables.felt.drawing import figure


class Lettering(NamedTuple):
    """The felt's three lines, from the largest to the smallest, and the limits in its corner."""

    payout: str
    band: str
    extras: str
    limits: str


def lettering(rules: Rules) -> Lettering:
    """What a felt says under these rules."""
    payout, dealer, *others = describe.lettering(rules)
    # The band has room for two rules, and the rarer ones go under it.
    band, extras = " · ".join([dealer, *others[-1:]]), " · ".join(others[:-1])
    least, most = (figure(bet or 0, rules.currency) for bet in (rules.min_bet, rules.max_bet))
    limits = f"{least} to {most}" if rules.max_bet else f"from {least}"
    return Lettering(payout, band, extras, limits)
