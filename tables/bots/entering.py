"""Entering a bot in a tournament, or in a club's homework."""

from tables.accounts.models import Player
from tables.tournaments.models import Tournament
from tables.tournaments.services import joining


def enter(tournament: Tournament, bot: Player) -> None:
    """Enter a bot, or raise `RefusalError`. A repeat does nothing."""
    joining.join(code=tournament.code, player=bot)
