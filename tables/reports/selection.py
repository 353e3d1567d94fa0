"""Which of a player's plays a page or an export is about."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q

from tables.engine.money import Currency
from tables.engine.rules import CUSTOM, RULE_SETS

CURRENCY_OF_RULES = {key: rules.currency for key, rules in RULE_SETS.items()} | {
    CUSTOM: Currency.CHIPS
}


def games_for(currency: str) -> str:
    """The rule sets that are played for a currency, such as "Casino and Strip"."""
    return " and ".join(
        key.title() for key, money in CURRENCY_OF_RULES.items() if money == currency
    )


@dataclass(frozen=True, slots=True, kw_only=True)
class Selection:
    """Plays from `start` until just before `end` that have all of `marks`. Blank means any."""

    rules_key: str = ""
    currency: Currency | None = None
    start: datetime | None = None
    end: datetime | None = None
    marks: int = 0
    cell: str = ""

    @property
    def rules_keys(self) -> list[str]:
        """The rule sets that are selected."""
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
