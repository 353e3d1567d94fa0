"""An account's life: made, given a new password, suspended, restored and deleted.

Hashing a password takes a good part of a second, and on SQLite a transaction holds up every
table. So hashing always comes before the transaction.
"""

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from typing import Any

from axes.models import AccessAttempt, AccessFailureLog, AccessLog
from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.db import IntegrityError, transaction
from django.db.models import F, Model, ProtectedError, Q, QuerySet
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from tables.accounts import personal_data
from tables.accounts.models import NAME_TAKEN, NoticeCode, Player
from tables.accounts.names import latin_look_alike
from tables.common import hourly_limits
from tables.common.case_folding import name_key
from tables.common.models import FormerStaffAction
from tables.engine.errors import Cause, RefusalError

DELETED = "Deleted player"
STAKE_IN_PLAY = (
    "The account was not deleted, because it still has a stake in a round that is being played. "
    "Its hands now stand. Try again when that round has ended."
)
NO_PASSWORD_FOR_BOTS = "A bot has no password. Its owner makes its token, at /bots/."
STAYS_ONLINE = timedelta(seconds=60)
RENEWED_WITHIN = timedelta(seconds=20)
LOGINS_AT_ONCE = 100


@receiver(post_save, sender=Player)
def _open_personal_data(instance: Player, created: bool, raw: bool, **_: Any) -> None:
    """Set up a player who was made in any way. One loaded from a dump brings their own rows."""
    if created and not raw:
        for part in personal_data.parts():
            part.open(instance)


def check_name_is_free(name: str) -> None:
    """Refuse a name that someone has, or that imitates theirs in another alphabet."""
    others = Player.objects.named(name)
    if (twin := latin_look_alike(name)) != name:
        others |= Player.objects.named(twin)
    if other := others.first():
        is_same = name_key(other.username) == name_key(name)
        raise RefusalError(
            NAME_TAKEN if is_same else f"That name looks just like {other}'s.", Cause.NAME_TAKEN
        )


def create(player: Player, *, password: str, address: str | None = None) -> None:
    """Store a new player. With an address, this counts against its limit on sign-ups."""
    player.set_password(password)
    store(player, address=address)


def store(player: Player, *, address: str | None = None) -> None:
    """Do the writing of `create`, for a player whose password is already hashed."""
    try:
        with transaction.atomic():
            if address is not None:
                hourly_limits.spend(hourly_limits.SIGNUPS, address)
            player.save()
    except IntegrityError:
        raise RefusalError(NAME_TAKEN, Cause.NAME_TAKEN) from None


def set_password(player: Player, password: str) -> None:
    """Change a password, which ends the player's logins and lifts any lock on their name."""
    if player.is_bot:
        raise RefusalError(NO_PASSWORD_FOR_BOTS, Cause.NOT_ALLOWED)
    player.set_password(password)
    with transaction.atomic():
        # Saving every field could undo a suspension that came during the hashing.
        player.save(update_fields=["password"])
        end_logins(player)


def suspend(player: Player, reason: str = "") -> None:
    """Shut a player out. Their sockets close, their open hands stand, and their money stays.

    With no reason, one that was given earlier stays.
    """
    player.is_active, player.suspension_reason = False, reason or player.suspension_reason
    player.save(update_fields=["is_active", "suspension_reason"] if reason else ["is_active"])
    personal_data.leave(player, personal_data.Withdrawal.SUSPENDED)


@transaction.atomic
def restore(player: Player) -> None:
    """Let a suspended player log in again. The logins that they had before stay ended."""
    suspended = Player.objects.filter(pk=player.pk, is_active=False)
    if suspended.update(is_active=True, suspension_reason=""):
        end_logins(player)
    player.is_active, player.suspension_reason = True, ""


def end_logins(player: Player) -> None:
    """Make every session of a player invalid, and forget their failed logins."""
    Player.objects.filter(pk=player.pk).update(login_epoch=F("login_epoch") + 1)
    player.refresh_from_db(fields=["login_epoch"])
    forget_failed_logins(player.username)


def delete(player: Player, *, among: QuerySet[Player] | None = None) -> None:
    """Remove a player with their money, chat and bots. Their rounds stay, with no name on them.

    With `among`, a player who has meanwhile dropped out of that set is spared.
    """
    superusers = Player.objects.filter(is_superuser=True, is_staff=True, is_active=True)
    if player.is_superuser and list(superusers.values_list("pk", flat=True)) == [player.pk]:
        raise RefusalError(
            "This is the site's only administrator. Make another one first.", Cause.NOT_ALLOWED
        )
    personal_data.leave(player, personal_data.Withdrawal.DELETING)
    try:
        _erase(player, Player.objects.all() if among is None else among)
    except ProtectedError:
        # A seat protects its player, and the only seats left are those with unsettled hands.
        raise RefusalError(_why_staked(player), Cause.NOT_NOW) from None
    except IntegrityError:
        raise RefusalError(
            "The account was in use just then, so it stays. Try again.", Cause.NOT_SAVED
        ) from None


def _why_staked(player: Player) -> str:
    """Why a player with a seat, or whose bot has one, was not deleted."""
    bot = player if player.is_bot else player.bots.filter(seats__isnull=False).first()
    if bot is None:
        return STAKE_IN_PLAY
    return (
        f"Nothing was deleted, because {bot} still has a stake in a round that is being played. "
        "Its hands now stand. Stop its program, and try again when that round has ended."
    )


@transaction.atomic
def _erase(player: Player, among: QuerySet[Player]) -> None:
    """Delete the row and its name, except on what it did as an administrator. All or nothing."""
    if not list(among.select_for_update().filter(pk=player.pk).values_list("pk")):
        raise RefusalError(
            "The account has just been used or deleted, so nothing was done.", Cause.STALE
        )
    # The foreign key would delete them too, but past every feature's `erase`.
    for bot in Player.objects.filter(owner=player).select_for_update().order_by("pk"):
        _erase(bot, Player.objects.all())
    forget_failed_logins(player.username)
    unname_in_admin_history(Player, [player.pk])
    for part in personal_data.parts():
        part.erase(player)
    _keep_admin_history(player)
    Player.objects.filter(pk=player.pk).delete()


def unname_in_admin_history(model: type[Model], ids: Iterable[int]) -> None:
    """Take a player's name off the admin's history of some rows."""
    kind = ContentType.objects.get_for_model(model)
    entries = LogEntry.objects.filter(content_type=kind, object_id__in=map(str, ids))
    entries.update(object_repr=DELETED)


def _keep_admin_history(author: Player) -> None:
    """Copy what someone did in the admin, which Django is about to delete with them."""
    FormerStaffAction.objects.bulk_create(
        FormerStaffAction(
            author=author.username,
            action_time=entry.action_time,
            content_type_id=entry.content_type_id,
            object_id=entry.object_id or "",
            change_message=entry.get_change_message(),
        )
        for entry in LogEntry.objects.filter(user=author).order_by("pk")
    )


def throttled_name(request: HttpRequest, credentials: Mapping[str, Any] | None) -> str:
    """The name that a failure counts against: Ann and ANN share one count."""
    return _key(str((credentials or request.POST).get("username") or ""))


def unlocks_at(*, name: str, address: str | None) -> datetime:
    """When enough failures will have lapsed. Each browser's failures lapse together."""
    attempts = AccessAttempt.objects.filter(username=name, ip_address=address)
    failures = 0
    for attempt in attempts.order_by("-attempt_time"):
        failures += attempt.failures_since_start
        if failures >= settings.AXES_FAILURE_LIMIT:
            failed_at: datetime = attempt.attempt_time
            return failed_at + settings.AXES_COOLOFF_TIME
    return timezone.now()


def forget_failed_logins(name: str) -> None:
    """Drop every login record of a name, which also lifts its lock."""
    key = _key(name)
    for records in (AccessAttempt, AccessFailureLog, AccessLog):
        records.objects.filter(username=key).delete()


def _key(name: str) -> str:
    """The stored key of whoever has a name, so that no two accounts share a count."""
    stored = Player.objects.named(name).values_list("name_key", flat=True).first()
    return stored or name_key(name)[:255]


def leave_notice(player: Player, code: NoticeCode, *, administrator: Player, **values: Any) -> None:
    """Leave a notice for a player, unless they made the change themselves."""
    if player != administrator:
        player.staff_notices.create(code=code, values=values, administrator=administrator.username)


def dismiss_notices(player: Player, ids: list[int]) -> None:
    """Mark as seen the notices that a page showed. Any that came since still wait."""
    player.staff_notices.filter(pk__in=ids, seen_at=None).update(seen_at=timezone.now())


def mark_online(player_ids: list[int]) -> None:
    """Keep these players counted as online, writing only for those whose mark is running out."""
    now = timezone.now()
    lapsing = Q(online_until=None) | Q(online_until__lt=now + RENEWED_WITHIN)
    due = Player.objects.filter(lapsing, pk__in=player_ids)
    if due.exists():
        with transaction.atomic():
            # Waiting for a row could deadlock with the grader, and the next heartbeat will do.
            free = due.select_for_update(no_key=True, skip_locked=True).values("pk")
            Player.objects.filter(pk__in=free).update(online_until=now + STAYS_ONLINE)


def clear_expired_logins() -> None:
    """Delete some of the sessions that have expired."""
    expired = Session.objects.filter(expire_date__lt=timezone.now())
    if keys := list(expired.values_list("pk", flat=True)[:LOGINS_AT_ONCE]):
        expired.filter(pk__in=keys).delete()
