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
    """When the database last answered, when the last outage ended, and if tables await time."""

    answered_at: datetime | None = None
    resumed_at: datetime | None = None
    owes_time: bool = False


_watch = _Watch()


def check_in() -> None:
    """Note that this server is up and that the database answers."""
    now = timezone.now()
    if _watch.answered_at is None or now - _watch.answered_at > LONGEST_GAP:
        _watch.resumed_at, _watch.owes_time = now, True
    _watch.answered_at = now


def note_failure() -> None:
    """Note that the database has just failed. The next check-in ends the outage."""
    _watch.answered_at, _watch.resumed_at = None, timezone.now()


def owes_time() -> bool:
    """Whether there has been an outage since `time_given`. Outside a server there never has."""
    if _watch.resumed_at:
        check_in()
    return _watch.owes_time


def time_given() -> None:
    """Note that every table has been given a fresh clock."""
    _watch.owes_time = False


def fresh_deadline(seconds: float) -> datetime | None:
    """A new deadline for a clock of this length that has run out, if an outage took part of it.

    Call it with the row locked. Outside a server there is no sweeper, and the answer is None.
    """
    if _watch.resumed_at:
        check_in()
    deadline = _watch.resumed_at and _watch.resumed_at + timedelta(seconds=seconds)
    return deadline if deadline and deadline > timezone.now() else None
