"""Which of a player's plays a page or an export is about."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q

from tables.engine.money import Currency
from tables.engine.rules import CUSTOM, NAMED_RULES, rules_name

# What each rule set is offered for today, to label choices with. Searches never rely on it: each
# play and standing records its own currency.
CURRENCY_OF_RULES = {key: rules.currency for key, rules in NAMED_RULES.items()} | {
    CUSTOM: Currency.CHIPS
}


def games_for(currency: str) -> str:
    """The rule sets that are offered for a currency, such as "Casino and Strip"."""
    return listed(
        [rules_name(key) for key, money in CURRENCY_OF_RULES.items() if money == currency]
    )


def listed(names: list[str]) -> str:
    """Names with commas between them, and "and" before the last."""
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


@dataclass(frozen=True, slots=True, kw_only=True)
class Selection:
    """Plays from `start` until just before `end` that have all of `marks`. Blank means any.

    `only_mistakes` keeps the plays with a mistake, and orders them by what their mistakes cost.
    """

    rules_key: str = ""
    currency: Currency | None = None
    start: datetime | None = None
    end: datetime | None = None
    marks: int = 0
    cell: str = ""
    only_mistakes: bool = False

    @property
    def rules_keys(self) -> list[str]:
        """The rule sets on offer that this selection takes in."""
        return [
            key
            for key, currency in CURRENCY_OF_RULES.items()
            if self.rules_key in ("", key) and self.currency in (None, currency)
        ]

    def during(self, field: str = "ended_at") -> Q:
        """The condition that a row's time is in the period."""
        bounds = {f"{field}__gte": self.start, f"{field}__lt": self.end}
        return Q(**{lookup: moment for lookup, moment in bounds.items() if moment})


EVERYTHING = Selection()
