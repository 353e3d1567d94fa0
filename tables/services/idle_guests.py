"""Removing the guests who have stayed away. Only days on which the site ran count against them."""

import logging
from contextlib import suppress
from datetime import UTC, datetime, time

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from tables.engine.errors import RefusalError
from tables.models import Player, Seat
from tables.models.guests import RunningDay
from tables.services import accounts
from tables.services.guests import IDLE_DAYS

REMOVED_AT_ONCE = 2
log = logging.getLogger(__name__)


def remove_idle() -> None:
    """Note that the site ran today, and delete a few idle guests. The sweeper calls this."""
    if (since := _start_of_idle_days()) is None:
        return
    idle = _idle(since)
    # One who has left a round that is still open must not hold up those behind them.
    leaving = Seat.objects.filter(player=OuterRef("pk")).exclude(departure="")
    for guest in idle.exclude(Exists(leaving)).order_by("last_login")[:REMOVED_AT_ONCE]:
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
    for name in settings.GUESTS_TO_SPARE:
        idle = idle.exclude(Exists(import_string(name)().filter(player=OuterRef("pk"))))
    return idle.exclude(online_until__gte=since)
