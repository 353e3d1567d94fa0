"""A bot's life: made, given tokens, and kept in step with its owner and with the site's switch."""

import re
from typing import Any

from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver

from tables.accounts import names
from tables.accounts import services as accounts
from tables.accounts.bots import check_bots_allowed
from tables.accounts.guest_names import check_is_allowed
from tables.accounts.models import Coaching, Player, SiteSettings, lock_players
from tables.bots import tokens
from tables.bots.models import BotToken
from tables.common import hourly_limits
from tables.common.case_folding import name_key, tidy_name
from tables.engine.errors import Cause, RefusalError
from tables.felt.facts import BOT_MARK
from tables.play.services import seating
from tables.realtime.sockets import recheck_sockets

MOST_BOTS = 5
LONGEST_NAME = names.LONGEST - len(BOT_MARK)
NEW_TOKENS = hourly_limits.Limit(30, "new bots and tokens from one account")
NO_SUCH_BOT = "You have no such bot. It may have been deleted."
# A bot has its owner's, so whatever reads these of any player is right for a bot too.
_INHERITED = frozenset({"time_zone", "is_private"})
_TYPED_MARK = re.compile(r"(?: ?[(\[] ?bot ?[)\]])+$", re.IGNORECASE)


@transaction.atomic
def make(owner: Player, typed_name: str) -> Player:
    """Give a player a new bot, with no token yet."""
    lock_players([owner.pk])
    check_bots_allowed()
    person = Player.objects.filter(pk=owner.pk, is_active=True, is_guest=False, owner=None).first()
    if person is None:
        raise RefusalError("It takes an account to make a bot.", Cause.ACCOUNT_NEEDED)
    if owner.bots.count() >= MOST_BOTS:
        raise RefusalError(f"You have {MOST_BOTS} bots, the limit. Delete one first.", Cause.FULL)
    name = _checked_name(typed_name, person)
    hourly_limits.spend(NEW_TOKENS, str(owner.pk))
    inherited = {field: getattr(person, field) for field in _INHERITED}
    bot = Player(username=name + BOT_MARK, owner=owner, coaching=Coaching.OFF, **inherited)
    bot.set_unusable_password()
    accounts.store(bot)
    return bot


def replace_token(bot: Player, *, seen: int | None) -> str:
    """A new token. `seen` is the id of the one that the owner knew of, if any."""
    with transaction.atomic():
        check_bots_allowed()
        _lock_as_seen(bot, seen)
        if not bot.is_active:
            raise RefusalError(
                f"{bot} is suspended. Ask the site's administrator.", Cause.SUSPENDED
            )
        hourly_limits.spend(NEW_TOKENS, str(bot.owner_id))
        token = tokens.issue(bot)
    seating.leave_every_table(bot)
    return token


def revoke_as_seen(bot: Player, *, seen: int | None) -> None:
    """Revoke the token with the id `seen`, but not one that has replaced it."""
    with transaction.atomic():
        _lock_as_seen(bot, seen)
        tokens.revoke(bot)
    seating.leave_every_table(bot)


def stop(bot: Player) -> None:
    """Revoke a bot's token, and free its seats so that nobody waits on its clock.

    Like all that frees seats, it is called outside a transaction.
    """
    tokens.revoke(bot)
    seating.leave_every_table(bot)


@receiver(post_save, sender=Player)
def _follow_owner(
    instance: Player, created: bool, raw: bool, update_fields: frozenset[str] | None, **_: Any
) -> None:
    """Hand an owner's new time zone or privacy on to their bots."""
    written = _INHERITED if update_fields is None else _INHERITED & update_fields
    if written and not (created or raw or instance.is_guest):
        instance.bots.update(**{field: getattr(instance, field) for field in written})


@receiver(post_save, sender=SiteSettings)
def _follow_switch(instance: SiteSettings, raw: bool, **_: Any) -> None:
    """Send every bot away once the switch is stored as off."""
    if not (raw or instance.bots_allowed):
        transaction.on_commit(_send_all_away)


def _send_all_away() -> None:
    """Close every bot's sockets, and then free its seats. The tokens stay."""
    for bot_id in list(BotToken.objects.values_list("bot", flat=True)):
        recheck_sockets(bot_id)
    for bot in Player.objects.filter(owner__isnull=False, seats__isnull=False).distinct():
        seating.leave_every_table(bot)


def _lock_as_seen(bot: Player, seen: int | None) -> None:
    """Lock a bot, unless it is gone or has a token that the sender's page did not show."""
    lock_players([bot.pk])
    held = list(Player.objects.filter(pk=bot.pk).values_list("token", flat=True))
    if not held:
        raise RefusalError(NO_SUCH_BOT, Cause.NO_SUCH_PLAYER)
    if held[0] not in (None, seen):
        raise RefusalError(
            f"{bot} has a newer token than that page knew of, so nothing was done.", Cause.STALE
        )


def _checked_name(typed: str, owner: Player) -> str:
    """A typed name, tidied and with no mark, unless it is not allowed or not free."""
    name = _TYPED_MARK.sub("", tidy_name(typed))
    check_is_allowed(name, whose="bot", longest=LONGEST_NAME)
    if name_key(name) != name_key(owner.username):
        _need_free(name, "Someone else's account has that name, or one just like it.")
    _need_free(name + BOT_MARK, "A bot already has that name, or one just like it.")
    return name


def _need_free(username: str, otherwise: str) -> None:
    """Refuse a username that is taken. The refusal names nobody, as they may be private."""
    try:
        accounts.check_name_is_free(username)
    except RefusalError:
        raise RefusalError(f"{otherwise} Add a word or a number.", Cause.NAME_TAKEN) from None
