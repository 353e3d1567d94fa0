"""The queue of runs. It is in the database, so every server shares it and a restart keeps it."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone

from tables.common import hourly_limits
from tables.engine.errors import Cause, RefusalError
from tables.simulations.models import UNFINISHED, Problem, Run, RunStatus
from tables.simulations.order import Order
from tables.simulator.running import check_available

MOST_ROUNDS = 1_000_000_000
MOST_QUEUED = 30
MOST_QUEUED_EACH = 2
RUNS_BY_ADDRESS = hourly_limits.Limit(120, "simulations from one network address")
RUNS_IN_ALL = hourly_limits.Limit(600, "simulations")
MOST_KEPT = 5000
KEPT_FOR = timedelta(days=30)
# A run whose server has been silent this long is dealt again, up to so many times.
SILENCE = timedelta(seconds=15)
MOST_ATTEMPTS = 3


@transaction.atomic
def add(order: Order, *, address: str, own: Collection[str]) -> Run:
    """Queue a run for a visitor whose other runs have the tokens `own`, or refuse it."""
    check_available()
    # This locks the site's one counter, so two servers can't both take the last place.
    hourly_limits.spend(RUNS_IN_ALL, "site")
    hourly_limits.spend(RUNS_BY_ADDRESS, address)
    waiting = set(Run.objects.filter(status__in=UNFINISHED).values_list("token", flat=True))
    if len(waiting & set(own)) >= MOST_QUEUED_EACH:
        raise RefusalError(
            f"You already have {MOST_QUEUED_EACH} runs under way. Wait for one, or cancel it.",
            Cause.TOO_MANY_OPEN,
        )
    if len(waiting) >= MOST_QUEUED:
        raise RefusalError(
            f"The queue is full, with {MOST_QUEUED} runs. Try again in a minute.", Cause.BUSY
        )
    return Run.objects.create(order_json=order.to_json())


def runs_ahead(run: Run) -> int:
    """How many runs must finish before this one starts."""
    return Run.objects.filter(status__in=UNFINISHED, id__lt=run.id).count()


def cancel(run: Run) -> None:
    """End a run, and keep its estimate. One that has finished stays as it is."""
    Run.objects.filter(id=run.id, status__in=UNFINISHED).update(status=RunStatus.CANCELLED)


def has_work() -> bool:
    """Whether a run is waiting, or has lost its server."""
    heard = Run.objects.filter(status=RunStatus.RUNNING).values_list("heard_at", flat=True).first()
    if heard:
        return heard < timezone.now() - SILENCE
    return Run.objects.filter(status=RunStatus.QUEUED).exists()


def claim() -> Run | None:
    """Take the oldest run that waits, unless another is being dealt."""
    now = timezone.now()
    try:
        with transaction.atomic():
            silent = Run.objects.filter(status=RunStatus.RUNNING, heard_at__lt=now - SILENCE)
            silent.filter(attempts__lt=MOST_ATTEMPTS).update(status=RunStatus.QUEUED)
            silent.update(status=RunStatus.STOPPED, problem=Problem.SERVER_STOPPED)
            waiting = Run.objects.select_for_update().filter(status=RunStatus.QUEUED)
            if run := waiting.order_by("id").first():
                run.status, run.heard_at, run.attempts = RunStatus.RUNNING, now, run.attempts + 1
                run.save(update_fields=["status", "heard_at", "attempts"])
            return run
    except IntegrityError:
        return None


def report(run: Run, **columns: Any) -> bool:
    """Store news of a claimed run. False means that it was cancelled, or another server has it."""
    held = Run.objects.filter(id=run.id, status=RunStatus.RUNNING, attempts=run.attempts)
    return bool(held.update(heard_at=timezone.now(), **columns))


def clear_old() -> None:
    """Remove a few of the runs that are too old, or too many."""
    ids = Run.objects.order_by("-id").values_list("id", flat=True)
    oldest = Run.objects.order_by("id").values_list("id", "created_at")[:100]
    last_spare = ids[MOST_KEPT : MOST_KEPT + 1].first() or 0
    expiry = timezone.now() - KEPT_FOR
    if spare := [number for number, made in oldest if number <= last_spare or made < expiry]:
        Run.objects.filter(id__in=spare).delete()
