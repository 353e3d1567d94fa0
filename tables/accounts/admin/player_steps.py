"""What an administrator does to an account."""

from functools import partial
from typing import Any

from django.contrib.admin.models import ADDITION
from django.http import HttpRequest

from tables.accounts import personal_data
from tables.accounts import services as accounts
from tables.accounts.admin.forms import SuspensionForm
from tables.accounts.forms import NewPasswordForm
from tables.accounts.models import NoticeCode, Player
from tables.accounts.visitors import may_study, player_of
from tables.common.admin.base import history_of, may
from tables.common.admin.steps import Step, note


def outranks(request: HttpRequest, player: Player) -> bool:
    """Whether an administrator may act on an account. Staff and their bots take a superuser."""
    return request.user.is_superuser or not (player.person.is_staff or player.person.is_superuser)


def manages(request: HttpRequest, player: Player, verb: str = "change") -> bool:
    """Whether an administrator may act on an account. None can shut themselves out."""
    return may(request, verb, Player) and outranks(request, player) and player != request.user


def may_take_over(request: HttpRequest, player: Player) -> bool:
    """Whether an administrator may set the password or email address, and so get into an account.

    A private one takes the right to see it, or else having made it here.
    """
    if not player.is_private or may_study(request.user, player):
        return True
    return history_of(player).filter(user=request.user.pk, action_flag=ADDITION).exists()


def _of_their_bots(sentence: str, player: Player) -> str:
    """What a step does to a player's bots, with their names, if they have any."""
    names = ", ".join(player.bots.order_by("pk").values_list("username", flat=True))
    return names and f"{sentence}: {names}."


def _set_password(request: HttpRequest, player: Player, answer: Any) -> str:
    """Set a password, and tell the player."""
    accounts.set_password(player, answer["new_password1"])
    personal_data.password_was_reset(player)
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
        manages(request, player)
        and not (player.is_guest or player.is_bot)
        and may_take_over(request, player)
    ),
    run=_set_password,
    form=NewPasswordForm,
    warning=partial(_of_their_bots, "This revokes the tokens of their bots"),
)
SUSPEND = Step(
    "suspend",
    "Suspend",
    "The player is disconnected at once and can't log in. Their open hands stand and are paid.",
    permitted=manages,
    run=_suspend,
    applies=lambda player: player.is_active,
    form=lambda _, data: SuspensionForm(data),
    warning=partial(_of_their_bots, "Their bots are shut out with them"),
)
RESTORE = Step(
    "restore",
    "Restore",
    "The player can log in again, and finds their bankrolls and history as they left them. "
    "A guest's browser logs in again by itself.",
    permitted=manages,
    run=_restore,
    applies=lambda player: not player.is_active,
)
DELETE = Step[Player](
    "delete",
    "Delete account",
    "This can't be undone. The player's bankrolls, ledger, statistics and chat lines are erased. "
    "Their rounds stay, without their name.",
    permitted=lambda request, player: manages(request, player, "delete"),
    run=_delete,
    removes=True,
    warning=partial(_of_their_bots, "Their bots are deleted too"),
)
