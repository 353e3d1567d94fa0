"""What strategy holds on a person: the rules that they last played or chose."""

from tables.accounts.models import Player
from tables.accounts.personal_data import PersonalData
from tables.strategy.my_game import SAVED_GAME


class StrategyData(PersonalData):
    """They are in the player's own row, and are exported and erased with it."""

    def describe(self, guest: Player) -> list[str]:
        """A guest's rules, if any are remembered."""
        return ["Your last rules, unless the account has its own"] if guest.my_game_json else []

    def bring_along(self, guest: Player, account: Player) -> list[str]:
        """Give a guest's game to an account that has none."""
        SAVED_GAME.bring_along(guest, account)
        return []


PERSONAL_DATA = StrategyData()
