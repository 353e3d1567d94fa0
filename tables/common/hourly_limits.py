"""Hourly limits. They are counted in the database, so they hold across server processes."""

import math
from contextlib import suppress
from datetime import datetime, timedelta
from ipaddress import IPv6Address, IPv6Network
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tables.common.models import Allowance
from tables.engine.errors import Cause, RefusalError

HOUR = timedelta(hours=1)


class Limit(NamedTuple):
    """How many of something are allowed in an hour, and what a refusal calls them."""

    most: int
    things: str


SIGNUPS = Limit(200, "sign-ups from one network address")
RESETS_BY_ADDRESS = Limit(100, "password resets from one network address")
RESETS_BY_MAILBOX = Limit(5, "password resets for one email address")
DOWNLOADS = Limit(10, "downloads of your data")


class LimitError(RefusalError):
    """A limit is used up until `retry_at`."""

    code = Cause.RATE_LIMITED

    def __init__(self, reason: str, retry_at: datetime) -> None:
        """Add to the reason how long the wait is."""
        self.seconds = max(1, math.ceil((retry_at - timezone.now()).total_seconds()))
        minutes = math.ceil(self.seconds / 60)
        super().__init__(f"{reason} Try again in {minutes} minute{'' if minutes == 1 else 's'}.")


def check(limit: Limit, who: str, count: int = 1) -> None:
    """Refuse early, before any costly work, if too little is left. This uses nothing up."""
    current = Allowance.objects.filter(key=_key(limit, who), renews_at__gt=timezone.now())
    if allowance := current.first():
        _need_room(limit, allowance, count)


@transaction.atomic
def spend(limit: Limit, who: str, count: int = 1) -> None:
    """Count some uses, or refuse them all. The hour starts with the first use."""
    now = timezone.now()
    Allowance.objects.filter(renews_at__lte=now).delete()
    allowance, _ = Allowance.objects.select_for_update().get_or_create(
        key=_key(limit, who), defaults={"renews_at": now + HOUR}
    )
    _need_room(limit, allowance, count)
    allowance.used += count
    allowance.save()


def network_of(address: str) -> str:
    """The address that limits are counted for. For IPv6 that is its /64, as a customer gets one."""
    with suppress(ValueError):
        parsed = IPv6Address(address)
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return address


def _need_room(limit: Limit, allowance: Allowance, count: int) -> None:
    """Refuse more uses than an allowance has left."""
    if count > (left := limit.most - allowance.used):
        reason = f"This site allows {limit.most} {limit.things} in an hour."
        reason += f" There is room for {left} more." if left > 0 else ""
        raise LimitError(reason, allowance.renews_at)


def _key(limit: Limit, who: str) -> str:
    """A row's key, from which no address can be read."""
    return salted_hmac(limit.things, who, algorithm="sha256").hexdigest()
