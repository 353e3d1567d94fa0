"""Making, revoking and checking tokens. Sockets reach this module through `realtime.logins`."""

import secrets
from collections.abc import Collection

from django.db import transaction
from django.utils import timezone

from tables.accounts.bots import TOKEN_PREFIX, check_bots_allowed
from tables.accounts.models import Player, SiteSettings, key_digest, lock_players
from tables.bots.models import BotToken
from tables.common.rows import Rows, marks
from tables.engine.errors import Cause, RefusalError
from tables.realtime.sockets import recheck_sockets

NO_SUCH_TOKEN = "That token is mistyped or was revoked. Its owner can make a new one at /bots/."
OWNER_SUSPENDED = "This bot is suspended, because its owner is."


@transaction.atomic
def issue(bot: Player) -> str:
    """A new token for a bot, in place of any that it had. Only its hash is kept."""
    revoke(bot)
    token = TOKEN_PREFIX + secrets.token_hex(24)
    BotToken.objects.create(bot=bot, digest=key_digest(token))
    return token


@transaction.atomic
def revoke(bot: Player) -> None:
    """Stop a bot's token from working, and close its sockets."""
    lock_players([bot.pk])
    BotToken.objects.filter(bot=bot).delete()
    recheck_sockets(bot.pk)


def bot_for(digest: str) -> Player:
    """The bot whose token has this hash, or else `RefusalError` with why it may not act."""
    check_bots_allowed()
    bot = Player.objects.select_related("owner").filter(token__digest=digest).first()
    if bot is None:
        raise RefusalError(NO_SUCH_TOKEN, Cause.LOGGED_OUT)
    if not bot.person.is_active:
        raise RefusalError(OWNER_SUSPENDED, Cause.SUSPENDED)
    if not bot.is_active:
        raise RefusalError(bot.suspension_notice, Cause.SUSPENDED)
    return bot


def note_use(bot: Player) -> None:
    """Record, to the minute, when a bot's token was last presented."""
    minute = timezone.now().replace(second=0, microsecond=0)
    if bot.last_login != minute:
        Player.objects.filter(pk=bot.pk).update(last_login=minute)


def in_force(digests: Collection[str]) -> set[str]:
    """Those of some hashes that `bot_for` would take. Every command asks, so it is quick."""
    tokens, players, site = (model._meta.db_table for model in (BotToken, Player, SiteSettings))
    found = Rows().query(
        f"SELECT digest FROM {tokens} JOIN {players} bot ON bot.id = bot_id"
        f" JOIN {players} person ON person.id = bot.owner_id"
        f" WHERE bot.is_active AND person.is_active AND digest IN ({marks(len(digests))})"
        f" AND NOT EXISTS (SELECT 1 FROM {site} WHERE NOT bots_allowed)",
        list(digests),
    )
    return {digest for (digest,) in found}
