"""What strategy holds on a person: My game."""

from tables.accounts.models import Player
from tables.accounts.personal_data import PersonalData
from tables.strategy.my_game import SAVED_GAME


class StrategyData(PersonalData):
    """My game is in the player's own row, and is exported and erased with it."""

    def describe(self, guest: Player) -> list[str]:
        """A guest's game, if they chose one."""
        return ["My game, unless the account has one"] if guest.my_game_json else []

    def bring_along(self, guest: Player, account: Player) -> list[str]:
        """Give a guest's game to an account that has none."""
        SAVED_GAME.bring_along(guest, account)
        return []


PERSONAL_DATA = StrategyData()
