"""Acting on stored deadlines. Any server process may, so each is checked again under its lock."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, NamedTuple, Protocol

from django.core.exceptions import ObjectDoesNotExist
from django.db import OperationalError
from django.db.models import Model, Q, QuerySet
from django.utils import timezone

from tables.realtime import outages
from tables.realtime.messages import StaleError
from tables.realtime.table_thread import in_database

SWEEP_SECONDS = 0.5
RETRY_AFTER = timedelta(seconds=30)
log = logging.getLogger(__name__)


class HasDeadline(Protocol):
    """The row of a table or a tournament."""

    deadline: Any


class LockedClock(NamedTuple):
    """A game's clock under its lock. Only one that runs against players has a `time_allowed`."""

    row: HasDeadline
    now: datetime
    time_allowed: timedelta | None
    run_out: Callable[[], None]


@dataclass(slots=True)
class Clocks:
    """The clocks of one kind of game, whose model has a `code` and a `deadline`.

    `against_players` chooses the rows whose clock an outage starts afresh. `lock` opens a change
    to the game with a code, which is saved and announced unless an exception undoes it.
    """

    model: type[Model]
    against_players: Q
    lock: Callable[[str], AbstractContextManager[LockedClock]]
    _renewed_after: datetime | None = field(default=None, init=False)

    async def sweep(self) -> None:
        """Act on every deadline that has passed, and after an outage give players a fresh clock."""
        codes = await in_database(self.overdue)
        outage = outages.check_in()
        if outage != self._renewed_after:
            codes += await in_database(self._codes, self.against_players)
        # A call for each game, so that players' commands fit between.
        for code in dict.fromkeys(codes):
            await in_database(self.expire, code)
            outages.check_in()
        self._renewed_after = outage

    def overdue(self) -> list[str]:
        """The codes of the games whose deadline has passed, longest overdue first."""
        return self._codes(Q(deadline__lte=timezone.now()))

    def expire(self, code: str) -> None:
        """Act on one game's clock, if that is still due. Its fault holds up no other game."""
        try:
            with suppress(StaleError, ObjectDoesNotExist), self.lock(code) as clock:
                self._renew_or_run_out(clock)
        except OperationalError:
            raise
        except Exception:
            kind = self.model._meta.model_name
            log.exception("The clock of a %s failed, and will be tried again.", kind)
            self._running().filter(code=code).update(deadline=timezone.now() + RETRY_AFTER)

    def _renew_or_run_out(self, clock: LockedClock) -> None:
        """Give players the whole of a clock that an outage took part of, or else let it run out."""
        row = clock.row
        if row.deadline is None:
            raise StaleError
        if clock.time_allowed and self._clock_ran_in_outage():
            row.deadline = max(row.deadline, clock.now + clock.time_allowed)
        elif row.deadline <= clock.now:
            clock.run_out()
        else:
            raise StaleError

    def _clock_ran_in_outage(self) -> bool:
        """Whether an outage has yet to be made up for. It may have been the wait for this lock."""
        return outages.check_in() != self._renewed_after

    def _running(self) -> QuerySet[Any]:
        """The games that have a deadline."""
        return self.model._default_manager.filter(deadline__isnull=False)

    def _codes(self, condition: Q) -> list[str]:
        """The codes of the games with a deadline that meet a condition, soonest first."""
        games = self._running().filter(condition).order_by("deadline")
        return list(games.values_list("code", flat=True))
