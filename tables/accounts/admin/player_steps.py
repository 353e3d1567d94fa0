"""What an administrator does to an account."""

from typing import Any

from django.contrib.admin.models import ADDITION
from django.http import HttpRequest

from tables.accounts import services as accounts
from tables.accounts.admin.forms import SuspensionForm
from tables.accounts.forms import NewPasswordForm
from tables.accounts.models import NoticeCode, Player
from tables.accounts.visitors import may_study, player_of
from tables.common.admin.base import history_of, may
from tables.common.admin.steps import Step, note


def outranks(request: HttpRequest, player: Player) -> bool:
    """Whether an administrator may act on an account. Only a superuser may act on staff."""
    return request.user.is_superuser or not (player.is_staff or player.is_superuser)


def _manages(request: HttpRequest, player: Player, verb: str = "change") -> bool:
    """Whether an administrator may act on an account. None can shut themselves out."""
    return may(request, verb, Player) and outranks(request, player) and player != request.user


def may_take_over(request: HttpRequest, player: Player) -> bool:
    """Whether an administrator may set the password or email address, and so get into an account.

    A private one takes the right to see it, or else having made it here.
    """
    if not player.is_private or may_study(request.user, player):
        return True
    return history_of(player).filter(user=request.user.pk, action_flag=ADDITION).exists()


def _set_password(request: HttpRequest, player: Player, answer: Any) -> str:
    """Set a password, and tell the player."""
    accounts.set_password(player, answer["new_password1"])
    accounts.leave_notice(player, NoticeCode.PASSWORD, administrator=player_of(request))
    return note(request, player, "The password is set.")


def _suspend(request: HttpRequest, player: Player, answer: Any) -> str:
    """Suspend an account."""
    accounts.suspend(player, answer["reason"] if answer else "")
    return note(request, player, "The account is suspended.")


def _restore(request: HttpRequest, player: Player, answer: Any) -> str:
    """Restore an account."""
    accounts.restore(player)
    return note(request, player, "The account is restored.")


def _delete(request: HttpRequest, player: Player, answer: Any) -> str:
    """Delete an account, and log that without its name."""
    accounts.delete(player)
    return note(request, Player(pk=player.pk, username=accounts.DELETED), "The account is deleted.")


SET_PASSWORD = Step(
    "password",
    "Set password",
    "The player is logged out everywhere, and any lock from failed logins is lifted. "
    "They are told that you set it.",
    permitted=lambda request, player: (
        _manages(request, player) and not player.is_guest and may_take_over(request, player)
    ),
    run=_set_password,
    form=NewPasswordForm,
)
SUSPEND = Step(
    "suspend",
    "Suspend",
    "The player is disconnected at once and can't log in. Their open hands stand and are paid.",
    permitted=_manages,
    run=_suspend,
    applies=lambda player: player.is_active,
    form=lambda _, data: SuspensionForm(data),
)
RESTORE = Step(
    "restore",
    "Restore",
    "The player can log in again, and finds their bankrolls and history as they left them. "
    "A guest's browser logs in again by itself.",
    permitted=_manages,
    run=_restore,
    applies=lambda player: not player.is_active,
)
DELETE = Step[Player](
    "delete",
    "Delete account",
    "This can't be undone. The player's bankrolls, ledger, statistics and chat lines are erased. "
    "Their rounds stay, without their name.",
    permitted=lambda request, player: _manages(request, player, "delete"),
    run=_delete,
    removes=True,
)
