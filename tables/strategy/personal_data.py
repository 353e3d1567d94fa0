"""What strategy holds on a person: their last rules, and their counting systems."""

from collections.abc import Iterator

from tables.accounts.models import Player
from tables.accounts.personal_data import PersonalData
from tables.strategy.my_game import SAVED_GAME
from tables.strategy.my_system import SAVED_SYSTEMS


class StrategyData(PersonalData):
    """They are in the player's own row, and are exported and erased with it."""

    def describe(self, guest: Player) -> Iterator[str]:
        """What is remembered of a guest."""
        if guest.my_game_json:
            yield "Your last rules, unless the account has its own"
        if guest.count_system:
            yield "Your counting system, unless the account has its own for that count"

    def bring_along(self, guest: Player, account: Player) -> list[str]:
        """Give an account what it has none of."""
        SAVED_GAME.bring_along(guest, account)
        SAVED_SYSTEMS.bring_along(guest, account)
        return []


PERSONAL_DATA = StrategyData()
