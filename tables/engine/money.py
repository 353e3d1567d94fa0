"""The three kinds of play money."""

from enum import StrEnum


class Currency(StrEnum):
    """What a bankroll holds. Amounts are whole numbers."""

    CREDITS = "credits"
    DOLLARS = "dollars"
    CHIPS = "chips"

    @property
    def opening(self) -> int:
        """The amount that a new bankroll starts with."""
        return 500 if self is Currency.CREDITS else 1000

    @property
    def smallest_bet(self) -> int:
        """The smallest standard bet. A player with less may start again."""
        return 1 if self is Currency.CREDITS else 10

    def amount(self, units: int) -> str:
        """An amount in words, such as -$50 or 1 credit."""
        if self is Currency.DOLLARS:
            return f"-${-units}" if units < 0 else f"${units}"
        return f"{units} {self.removesuffix('s') if abs(units) == 1 else self}"

    def signed(self, units: int) -> str:
        """A gain or loss, with a plus sign on a gain."""
        return ("+" if units > 0 else "") + self.amount(units)
