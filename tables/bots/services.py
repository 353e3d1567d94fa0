"""Making a bot."""

from django.db import transaction

from tables.accounts import services as accounts
from tables.accounts.bots import BOTS_OFF, MARK
from tables.accounts.models import Coaching, Player, SiteSettings, lock_players
from tables.engine.errors import Cause, RefusalError

MOST_BOTS = 5


@transaction.atomic
def make(owner: Player, name: str) -> Player:
    """Give a player a new bot, with no token yet."""
    lock_players([owner.pk])
    if not SiteSettings.current().bots_allowed:
        raise RefusalError(BOTS_OFF, Cause.NOT_ALLOWED)
    if owner.bots.count() >= MOST_BOTS:
        raise RefusalError(f"You have {MOST_BOTS} bots, the limit. Delete one first.", Cause.FULL)
    bot = Player(username=name + MARK, owner=owner, coaching=Coaching.OFF)
    bot.set_unusable_password()
    accounts.store(bot)
    return bot
