"""What happens when a table's time runs out. Any server process may do it."""

import logging
from contextlib import suppress
from datetime import timedelta

from django.db import OperationalError
from django.utils import timezone

from tables.engine.inputs import Decider
from tables.models import Clock, Departure, Table
from tables.models.live_table import LiveTable
from tables.services import closing, dealer
from tables.services.change import StaleError, changing

TIMEOUTS_ALLOWED = 2
RETRY_AFTER = timedelta(seconds=30)
log = logging.getLogger(__name__)


def overdue_tables() -> list[str]:
    """The codes of the tables whose deadline has passed, longest overdue first."""
    overdue = Table.objects.filter(deadline__lte=timezone.now()).order_by("deadline")
    return list(overdue.values_list("code", flat=True))


def expire(code: str) -> None:
    """Act on a table's deadline, unless someone else got there first."""
    try:
        with suppress(StaleError), changing(code, even_if_stopped=True) as live:
            _run_out(live)
    except OperationalError:
        raise
    except Exception:
        # One table's fault must not hold up the clocks of the others.
        log.exception("The clock of a table failed, and will be tried again.")
        Table.objects.filter(code=code).update(deadline=timezone.now() + RETRY_AFTER)


def _run_out(live: LiveTable) -> None:
    """Deal, decide for the late, or close, according to the clock that was running."""
    table = live.table
    if table.deadline is None or table.deadline > live.now:
        raise StaleError
    if table.clock == Clock.BETTING:
        dealer.deal(live)
    elif table.clock == Clock.CLOSING:
        closing.close(live)
    for sitter in live.awaited() if table.clock == Clock.DECISION else []:
        dealer.decide_for(live, sitter, Decider.CLOCK)
        sitter.seat.timeouts += 1
        if sitter.seat.timeouts >= TIMEOUTS_ALLOWED:
            sitter.seat.departure = Departure.TIMED_OUT
