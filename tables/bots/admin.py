"""What an administrator does to a bot, besides suspending and deleting it like any player."""

from typing import Any

from django.http import HttpRequest

from tables.accounts.admin.player_steps import manages
from tables.accounts.models import Player
from tables.bots import services
from tables.bots.models import BotToken
from tables.common.admin.steps import Step, note


def _revoke(request: HttpRequest, bot: Player, answer: Any) -> str:
    """Revoke a bot's token."""
    services.stop(bot)
    return note(request, bot, "The token is revoked.")


REVOKE = Step[Player](
    "revoke",
    "Revoke token",
    "The bot is disconnected at once, and leaves its tables. Its owner can make a new token, "
    "so to keep it out, suspend it.",
    permitted=lambda request, player: player.is_bot and manages(request, player),
    run=_revoke,
    applies=lambda bot: BotToken.objects.filter(bot=bot).exists(),
)
