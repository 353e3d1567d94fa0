"""Idempotency keys for forms. The database's primary key decides which send is the first."""

import time
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone

from tables.models.site import Submission

KEPT = timedelta(days=1)
LONGEST_WAIT = timedelta(seconds=45)
POLL_SECONDS = 0.05
CLEARED_AT_ONCE = 500


def begin(key: str) -> Submission | None:
    """Claim a key and return None, or else wait for the send that has it and return that.

    One that is returned unfinished has outlasted the wait, as when its server was killed.
    """
    while True:
        earlier = Submission.objects.filter(key=key).first()
        if earlier is None:
            if _claim(key):
                return None
        elif earlier.is_finished or timezone.now() > earlier.sent_at + LONGEST_WAIT:
            return earlier
        else:
            time.sleep(POLL_SECONDS)


def finish(key: str, answer: str = "") -> None:
    """Store a send's answer, for any repeat of it."""
    Submission.objects.filter(key=key).update(is_finished=True, answer=answer)


def release(key: str) -> None:
    """Forget a send that changed nothing, so that it may be tried again."""
    Submission.objects.filter(key=key).delete()


def clear_old() -> None:
    """Drop some of the sends that are too old to be repeated. The sweeper calls this."""
    old = Submission.objects.filter(sent_at__lt=timezone.now() - KEPT)
    if keys := list(old.values_list("key", flat=True)[:CLEARED_AT_ONCE]):
        Submission.objects.filter(key__in=keys).delete()


def _claim(key: str) -> bool:
    """Store a key, unless another send has just done so."""
    try:
        with transaction.atomic():
            Submission.objects.create(key=key)
    except IntegrityError:
        return False
    return True
