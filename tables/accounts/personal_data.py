"""What the features hold on a person. Each declares its part in its `personal_data`."""

from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from tables.accounts.models import Player
from tables.common.features import declared

_NOTICE = ("code", "values", "administrator", "created_at", "seen_at")


class Withdrawal(StrEnum):
    """Why a player is taken out of play."""

    SUSPENDED = auto()
    DELETING = auto()
    LOGGED_IN = auto()


class ExportSection(NamedTuple):
    """A named list in the download of a player's data."""

    name: str
    rows: Iterable[Any]


class PersonalData:
    """One feature's part in a person's life on the site. A subclass defines what applies to it."""

    def open(self, player: Player) -> None:
        """Give a new player what everyone begins with."""

    def export(self, player: Player) -> Iterable[ExportSection]:
        """All that is held on a player, read as it is sent."""
        return ()

    def admin_context(self, request: HttpRequest, player: Player) -> dict[str, Any]:
        """What the player's page in the admin shows of it, to this reader."""
        return {}

    def redraw(self, player: Player) -> None:
        """Show a player's new name or balance on the live pages that they are on."""

    def leave(self, player: Player, why: Withdrawal) -> None:
        """Take a player out of play. It is called outside a transaction."""

    def password_was_reset(self, player: Player) -> None:
        """End any other way in that the old password gave. It is called outside a transaction."""

    def before_deleting(self, player: Player) -> Iterable[str]:
        """A sentence for each thing that deleting the account would do to other players."""
        return ()

    def erase(self, player: Player) -> None:
        """Remove what deleting the player's row would leave behind. The row is locked."""

    def describe(self, guest: Player) -> Iterable[str]:
        """A line for each thing that a guest would bring along to an account."""
        return ()

    def bring_along(self, guest: Player, account: Player) -> Iterable[str]:
        """Bring it along, with a sentence for each thing that stays. A repeat is harmless."""
        return ()

    def in_use(self) -> Iterable[QuerySet[Any]]:
        """Rows whose `player` is not to be removed as an idle guest."""
        return ()


class AccountData(PersonalData):
    """The notices of what staff changed."""

    def export(self, player: Player) -> Iterator[ExportSection]:
        """Every notice, seen or not."""
        yield ExportSection("notices", player.staff_notices.order_by("pk").values(*_NOTICE))


PERSONAL_DATA = AccountData()


def parts() -> list[PersonalData]:
    """Every feature's part, the lowest feature first."""
    return [module.PERSONAL_DATA for module in declared("personal_data")]


def redraw(player: Player) -> None:
    """Show a player's new name or balance wherever they are."""
    for part in parts():
        part.redraw(player)


def leave(player: Player, why: Withdrawal) -> None:
    """Take a player out of all play. Call it outside a transaction."""
    for part in parts():
        part.leave(player, why)


def password_was_reset(player: Player) -> None:
    """Follow up a password that was set without the old one. Call it outside a transaction."""
    for part in parts():
        part.password_was_reset(player)


def before_deleting(player: Player) -> list[str]:
    """What a player is warned of before their account is deleted."""
    return [line for part in parts() for line in part.before_deleting(player)]


def describe(guest: Player) -> list[str]:
    """What would come along, beginning with events."""
    return [line for part in reversed(parts()) for line in part.describe(guest)]


@transaction.atomic
def bring_along(guest: Player, account: Player) -> list[str]:
    """Bring it all, and say what had to stay behind."""
    return [line for part in reversed(parts()) for line in part.bring_along(guest, account)]
