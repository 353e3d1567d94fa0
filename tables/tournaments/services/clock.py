"""What happens when a tournament's time runs out. Any server process may do it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial

from django.db.models import Q

from tables.realtime.clocks import Clocks, LockedClock
from tables.tournaments.models import Kind, Tournament
from tables.tournaments.services import dealer
from tables.tournaments.services.change import Change, changing


@contextmanager
def _lock(code: str) -> Iterator[LockedClock]:
    """A tournament's clock, in a change that everyone is sent."""
    with changing(code) as change:
        tournament, change.is_for_everyone = change.tournament, True
        allowed = timedelta(seconds=tournament.stage_seconds) if tournament.is_live else None
        yield LockedClock(tournament, change.now, allowed, partial(_run_out, change))


def _run_out(change: Change) -> None:
    """End a live stage, or close a self-paced tournament."""
    if change.tournament.is_live:
        dealer.end_stage(change)
        dealer.go_on(change)
    else:
        dealer.end(change)


TOURNAMENT_CLOCKS = Clocks(Tournament, Q(kind=Kind.LIVE), _lock)
