"""What a guest brings along to the account that they log in to. Each feature declares its part."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.utils.module_loading import import_string

from tables.accounts.models import Player


class Belongings(NamedTuple):
    """One feature's part: the lines that list what a guest has, and how it joins an account's.

    `bring_along` returns a sentence for each thing that had to stay behind. A repeat is harmless.
    """

    describe: Callable[[Player], Iterable[str]]
    bring_along: Callable[[Player, Player], Iterable[str] | None]


def describe(guest: Player) -> list[str]:
    """What would come along."""
    return [line for part in _parts() for line in part.describe(guest)]


@transaction.atomic
def bring_along(guest: Player, account: Player) -> list[str]:
    """Bring it all, and say what had to stay behind."""
    return [line for part in _parts() for line in part.bring_along(guest, account) or ()]


def _parts() -> list[Belongings]:
    """Every feature's part."""
    return [import_string(name) for name in settings.GUEST_BELONGINGS]
