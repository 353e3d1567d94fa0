"""What happens when a tournament's time runs out. Any server process may do it."""

import logging
from contextlib import suppress
from datetime import timedelta

from django.db import OperationalError
from django.utils import timezone

from tables.play.services.change import StaleError
from tables.realtime.outages import fresh_deadline
from tables.tournaments.models import Tournament
from tables.tournaments.services import dealer
from tables.tournaments.services.change import Change, changing

RETRY_AFTER = timedelta(seconds=30)
log = logging.getLogger(__name__)


def sweep() -> None:
    """Act on every deadline that has passed."""
    overdue = Tournament.objects.filter(deadline__lte=timezone.now())
    for code in list(overdue.values_list("code", flat=True)):
        expire(code)


def expire(code: str) -> None:
    """Act on a tournament's deadline, unless someone else got there first."""
    try:
        with suppress(StaleError), changing(code) as change:
            _run_out(change)
    except OperationalError:
        raise
    except Exception:
        # One tournament's fault must not hold up the clocks of the others.
        log.exception("The clock of a tournament failed, and will be tried again.")
        Tournament.objects.filter(code=code).update(deadline=timezone.now() + RETRY_AFTER)


def _run_out(change: Change) -> None:
    """Close a self-paced tournament, or end a live stage that had a fair clock."""
    tournament = change.tournament
    if tournament.deadline is None or tournament.deadline > change.now:
        raise StaleError
    if not tournament.is_live:
        dealer.end(change)
    elif deadline := fresh_deadline(tournament.stage_seconds):
        tournament.deadline, change.is_for_everyone = deadline, True
    else:
        dealer.end_stage(change)
        dealer.go_on(change)
