"""What happens when a table's time runs out. Any server process may do it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db.models import Q

from tables.engine.inputs import Decider
from tables.play.live_table import LiveTable
from tables.play.models.tables import Clock, Departure, Table
from tables.play.services import closing, dealer
from tables.play.services.change import changing
from tables.play.services.deadlines import time_allowed
from tables.realtime.clocks import Clocks, LockedClock

TIMEOUTS_ALLOWED = 2
_PLAYERS_CLOCKS = (Clock.BETTING, Clock.DECISION)


@contextmanager
def _lock(code: str) -> Iterator[LockedClock]:
    """A table's clock, in a change to the table."""
    with changing(code, even_if_stopped=True) as live:
        table = live.table
        allowed = time_allowed(table.clock) if table.clock in _PLAYERS_CLOCKS else None
        yield LockedClock(table, live.now, allowed, partial(_run_out, live))


def _run_out(live: LiveTable) -> None:
    """Deal, decide for those who timed out, or close, according to the clock that was running."""
    table = live.table
    if table.clock == Clock.BETTING:
        dealer.deal(live)
    elif table.clock == Clock.CLOSING:
        closing.close(live)
    for sitter in live.awaited() if table.clock == Clock.DECISION else []:
        dealer.decide_for(live, sitter, Decider.CLOCK)
        sitter.seat.timeouts += 1
        if sitter.seat.timeouts >= TIMEOUTS_ALLOWED:
            sitter.seat.departure = Departure.TIMED_OUT


TABLE_CLOCKS = Clocks(Table, Q(clock__in=_PLAYERS_CLOCKS), _lock)
