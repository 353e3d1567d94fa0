"""An account's life: made, given a new password, suspended, restored and deleted.

Hashing a password takes a good part of a second, and on SQLite a transaction holds up every
table. So hashing always comes before the transaction.
"""

from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import IntegrityError, transaction
from django.db.models import ProtectedError
from django.db.models.signals import post_save
from django.dispatch import receiver

from tables.engine.errors import RefusalError
from tables.models import Bankroll, Player
from tables.models.player import NAME_TAKEN
from tables.services import allowances, bank, chat, logins, seating

DELETED = "Deleted player"
STAKE_IN_PLAY = (
    "The account was not deleted, because it still has a stake in a round that is being played. "
    "Its hands now stand. Try again when that round has ended."
)


@receiver(post_save, sender=Player)
def _welcome(instance: Player, created: bool, raw: bool, **_: Any) -> None:
    """Open the bankrolls of a player made in any way. One loaded from a dump brings their own."""
    if created and not raw:
        bank.open_bankrolls(instance)


def create(player: Player, *, password: str, address: str | None = None) -> None:
    """Store a new player. With an address, this counts against its limit on sign-ups."""
    player.set_password(password)
    try:
        with transaction.atomic():
            if address is not None:
                allowances.spend(allowances.SIGNUPS, address)
            player.save()
    except IntegrityError:
        raise RefusalError(NAME_TAKEN) from None


def set_password(player: Player, password: str) -> None:
    """Change a password, which ends the player's logins and lifts any lock on their name."""
    player.set_password(password)
    # Saving every field could undo a suspension that came during the hashing.
    player.save(update_fields=["password"])
    logins.forget(player.username)


def suspend(player: Player) -> None:
    """Shut a player out. Their sockets close, their open hands stand, and their money stays."""
    player.is_active = False
    player.save(update_fields=["is_active"])
    seating.leave_every_table(player)


def restore(player: Player) -> None:
    """Let a suspended player back in."""
    player.is_active = True
    player.save(update_fields=["is_active"])
    logins.forget(player.username)


def delete(player: Player) -> None:
    """Remove a player with their money and chat. Their rounds stay, with no name on the seat."""
    superusers = Player.objects.filter(is_superuser=True, is_staff=True, is_active=True)
    if list(superusers.values_list("pk", flat=True)) == [player.pk]:
        raise RefusalError("This is the site's only administrator. Make another one first.")
    seating.leave_every_table(player)
    try:
        _erase(player)
    except ProtectedError:
        # A seat protects its player, and the only seats left are those with unsettled hands.
        raise RefusalError(STAKE_IN_PLAY) from None
    except IntegrityError:
        raise RefusalError("The account was in use just then, so it stays. Try again.") from None


@transaction.atomic
def _erase(player: Player) -> None:
    """Delete the row and every trace of its name, or nothing."""
    for line in player.chat_lines.filter(table__closed_at=None).order_by("table_id"):
        chat.remove_line(line)
    logins.forget(player.username)
    for model, ids in (
        (Player, [player.pk]),
        (Bankroll, list(player.bankrolls.values_list("pk", flat=True))),
    ):
        kind = ContentType.objects.get_for_model(model)
        entries = LogEntry.objects.filter(content_type=kind, object_id__in=map(str, ids))
        entries.update(object_repr=DELETED)
    Player.objects.filter(pk=player.pk).delete()
