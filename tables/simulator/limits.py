"""A table's smallest and largest bets, in units."""

from dataclasses import dataclass

from tables.coach.ramps import in_units
from tables.engine.errors import Cause, RefusalError
from tables.engine.rules import Rules


@dataclass(frozen=True, slots=True)
class TableLimits:
    """The bets that a table takes. `largest` is None where there is no limit."""

    smallest: float = 0
    largest: float | None = None

    def __post_init__(self) -> None:
        """Refuse limits that allow no bet."""
        if self.largest is not None and self.largest < self.smallest:
            raise RefusalError(
                "The table's largest bet can't be below its smallest.", Cause.BAD_RULES
            )

    @staticmethod
    def of_money(smallest: float, largest: float | None, unit: float) -> "TableLimits":
        """Limits that are given in money, for a unit of this size."""
        return TableLimits(in_units(smallest, unit), largest and in_units(largest, unit))

    @staticmethod
    def above(rules: Rules, smallest_bet: float) -> "TableLimits":
        """The most that the rules allow a player whose smallest bet, in units, is the table's."""
        return TableLimits(0, rules.max_bet and smallest_bet * rules.max_bet / rules.min_bet)

    def hold(self, bet: float) -> float:
        """The nearest bet that the table takes. Sitting out is always allowed."""
        return bet and min(max(bet, self.smallest), self.largest or float("inf"))


NO_LIMITS = TableLimits()
