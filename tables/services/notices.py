"""Telling a player of what staff changed in their account."""

from typing import Any

from django.utils import timezone

from tables.models import Player
from tables.models.notices import NoticeCode


def tell(player: Player, code: NoticeCode, *, administrator: Player, **values: Any) -> None:
    """Leave a notice for a player, unless they made the change themselves."""
    if player != administrator:
        player.staff_notices.create(code=code, values=values, administrator=administrator.username)


def dismiss(player: Player, ids: list[int]) -> None:
    """Mark as seen the notices that a page showed. Any that came since still wait."""
    player.staff_notices.filter(pk__in=ids, seen_at=None).update(seen_at=timezone.now())
