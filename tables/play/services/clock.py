"""What happens when a table's time runs out. Any server process may do it."""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from django.db import OperationalError
from django.utils import timezone

from tables.engine.inputs import Decider
from tables.play.live_table import LiveTable
from tables.play.models.tables import Clock, Departure, Table
from tables.play.services import closing, dealer
from tables.play.services.change import StaleError, changing
from tables.play.services.deadlines import time_allowed
from tables.realtime import outages

TIMEOUTS_ALLOWED = 2
RETRY_AFTER = timedelta(seconds=30)
_PLAYERS_CLOCKS = (Clock.BETTING, Clock.DECISION)
log = logging.getLogger(__name__)


def overdue_tables() -> list[str]:
    """The codes of the tables whose deadline has passed, longest overdue first."""
    overdue = Table.objects.filter(deadline__lte=timezone.now()).order_by("deadline")
    return list(overdue.values_list("code", flat=True))


def timed_tables() -> list[str]:
    """The codes of the tables where a clock is running against a player."""
    timed = Table.objects.filter(deadline__isnull=False, clock__in=_PLAYERS_CLOCKS)
    return list(timed.values_list("code", flat=True))


def renew(code: str) -> None:
    """Start a table's betting or decision clock again, after an outage."""
    _change_apart(code, _start_afresh)


def expire(code: str) -> None:
    """Act on a table's deadline, unless someone else got there first."""
    _change_apart(code, _run_out)


def _change_apart(code: str, change: Callable[[LiveTable], None]) -> None:
    """Change one table, whose fault must not hold up the clocks of the others."""
    try:
        with suppress(StaleError), changing(code, even_if_stopped=True) as live:
            change(live)
    except OperationalError:
        raise
    except Exception:
        log.exception("The clock of a table failed, and will be tried again.")
        Table.objects.filter(code=code).update(deadline=timezone.now() + RETRY_AFTER)


def _start_afresh(live: LiveTable) -> None:
    """Give the players the whole of their clock from now."""
    table = live.table
    if table.deadline and table.clock in _PLAYERS_CLOCKS:
        table.deadline = max(table.deadline, live.now + time_allowed(table.clock))


def _run_out(live: LiveTable) -> None:
    """Deal, decide for those who timed out, or close, according to the clock that was running."""
    table = live.table
    if table.deadline is None or table.deadline > live.now:
        raise StaleError
    # Waiting for this very lock may have been the outage.
    if table.clock in _PLAYERS_CLOCKS and outages.owes_time():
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
