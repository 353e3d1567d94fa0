"""Removing the guests who have stayed away. Only days on which the site ran count against them."""

import logging
from contextlib import suppress
from datetime import UTC, datetime, time

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from tables.accounts import personal_data
from tables.accounts import services as accounts
from tables.accounts.guests import IDLE_DAYS
from tables.accounts.models import (
    Player,
    RunningDay,
)
from tables.engine.errors import RefusalError

REMOVED_AT_ONCE = 2
log = logging.getLogger(__name__)


def remove_idle() -> None:
    """Note that the site ran today, and delete a few idle guests. The sweeper calls this."""
    if (since := _start_of_idle_days()) is None:
        return
    idle = _idle(since)
    for guest in idle.order_by("last_login")[:REMOVED_AT_ONCE]:
        with suppress(RefusalError):
            accounts.delete(guest, among=idle)
            log.info("Removed %s, an idle guest, last seen on %s.", guest, f"{guest.last_login:%F}")


def _start_of_idle_days() -> datetime | None:
    """When the last `IDLE_DAYS` running days before today began, if there have been so many."""
    today = timezone.now().astimezone(UTC).date()
    _, is_new_day = RunningDay.objects.get_or_create(day=today)
    earlier = RunningDay.objects.filter(day__lt=today).order_by("-day")
    first = earlier[IDLE_DAYS - 1 :].first()
    if first and is_new_day:
        RunningDay.objects.filter(day__lt=first.day).delete()
    return datetime.combine(first.day, time(), UTC) if first else None


def _idle(since: datetime) -> QuerySet[Player]:
    """The guests who have opened no page or socket since then, and whom no feature still needs."""
    idle = Player.objects.filter(is_guest=True, last_login__lt=since)
    for rows in (rows for part in personal_data.parts() for rows in part.in_use()):
        idle = idle.exclude(Exists(rows.filter(player=OuterRef("pk"))))
    return idle.exclude(online_until__gte=since)
