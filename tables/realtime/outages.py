"""Noticing that players had no way to act, so that no clock runs out on them.

The sweeper checks in twice a second. A server that has just started, a gap between check-ins and a
database error each mean that an outage lasted until now.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

LONGEST_GAP = timedelta(seconds=3)


@dataclass(slots=True)
class _Watch:
    """When the database last answered, and when the last outage ended."""

    answered_at: datetime | None = None
    resumed_at: datetime | None = None


_watch = _Watch()


def check_in() -> datetime | None:
    """Note that the database answers, and give the end of the last outage.

    Outside a server there is no sweeper, and so there has never been one.
    """
    now = timezone.now()
    if _watch.resumed_at and (not _watch.answered_at or now - _watch.answered_at > LONGEST_GAP):
        _watch.resumed_at = now
    _watch.answered_at = now
    return _watch.resumed_at


def note_failure() -> None:
    """Note that the database has just failed. The next check-in ends the outage."""
    _watch.answered_at, _watch.resumed_at = None, timezone.now()
