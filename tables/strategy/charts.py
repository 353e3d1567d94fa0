"""Charts, house edges and indices: computed once, and kept in the database and in memory."""

import logging
import threading
from collections.abc import Callable, Collection
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, Generic, TypeVar

from django.db import DatabaseError, connection, transaction

from tables.coach.chart import Chart, chart_key
from tables.coach.indices import IndexQuestion, Indices
from tables.coach.systems import CountSystem
from tables.engine.rules import NAMED_RULES, Rules
from tables.engine.variations import differences
from tables.strategy.models import StoredChart, StoredIndices
from tables.strategy.solver_client import CoachUnavailableError, Memo, Solver, settle, wait_for

logger = logging.getLogger(__name__)

Asked = TypeVar("Asked")
Computed = TypeVar("Computed", Chart, Indices)

MOST_STORED = 300
MOST_IN_MEMORY = 64
# Enough for a class that opens one new chart together. Each holds a request's thread.
MOST_READERS_WAITING = 60

_readers = threading.BoundedSemaphore(MOST_READERS_WAITING)
# More than a solver's queue holds, so that what is only to be read never waits for the solver.
_threads = ThreadPoolExecutor(8, thread_name_prefix="charts")


class Cache(Generic[Asked, Computed]):
    """One kind of slow answer, looked for in memory, then in the database, then from the solver."""

    def __init__(
        self,
        name: str,
        *,
        patience: float,
        key: Callable[[Asked], str],
        model: type[Any],
        always_kept: Collection[Asked] = (),
    ) -> None:
        """Keep each answer in the row `model.of(answer)`, under the `key` of its question."""
        self.solver = Solver(name, most_waiting=6, patience=patience, is_low_priority=True)
        self.memory: Memo[Computed] = Memo(MOST_IN_MEMORY)
        self._key, self._model = key, model
        self._always_kept = [key(question) for question in always_kept]

    def known(self, question: Asked) -> Computed | None:
        """The answer, if it is in memory."""
        return self.memory.known(self._key(question))

    def ready(self, question: Asked) -> Computed | None:
        """The answer, if it is in memory or stored. Otherwise it is fetched, for a later call."""
        if not (answer := self._at_hand(question)):
            self.fetch(question)
        return answer

    def fetch(self, question: Asked) -> Future[Computed]:
        """Bring the answer into memory in the background."""
        work = partial(self._read_or_compute, question)
        return self.memory.get(self._key(question), lambda to: _threads.submit(settle, to, work))

    def get(self, question: Asked) -> Computed:
        """The answer. If it is new, the calling thread waits for the solver."""
        if answer := self._at_hand(question):
            return answer
        if not _readers.acquire(blocking=False):
            raise CoachUnavailableError("The coach is busy with new charts. Try again in a moment.")
        try:
            work = partial(self._compute, question)
            return wait_for(self.memory.get(self._key(question), lambda to: settle(to, work)))
        finally:
            _readers.release()

    def store(self, answer: Computed) -> None:
        """Put an answer in the database, and drop the oldest past the limit."""
        rows = self._model._default_manager
        oldest = rows.exclude(key__in=self._always_kept).order_by("-id").values("id")[MOST_STORED:]
        try:
            with transaction.atomic():
                rows.bulk_create([self._model.of(answer)], ignore_conflicts=True)
                rows.filter(id__in=oldest).delete()
        except DatabaseError as error:
            logger.warning("%s could not be cached: %s", answer.key, error)

    def _at_hand(self, question: Asked) -> Computed | None:
        """The answer, if it is in memory or stored."""
        key = self._key(question)
        if answer := self.memory.known(key) or self._read(key):
            # This also counts as a use, which keeps it in memory.
            self.memory.get(key, lambda to: to.set_result(answer))
        return answer

    def _read(self, key: str) -> Computed | None:
        """The answer in the database, if there is one."""
        row = self._model._default_manager.filter(key=key).first()
        return row.answer if row else None

    def _compute(self, question: Asked) -> Computed:
        """Wait for the solver, and store its answer."""
        answer: Computed = wait_for(self.solver.ask(question))
        self.store(answer)
        return answer

    def _read_or_compute(self, question: Asked) -> Computed:
        """Get the answer on one of this module's threads, which keep no connection."""
        try:
            return self._read(self._key(question)) or self._compute(question)
        finally:
            connection.close()


CHARTS: Cache[Rules, Chart] = Cache(
    "charts",
    patience=90,
    key=lru_cache(maxsize=1024)(chart_key),
    model=StoredChart,
    always_kept=NAMED_RULES.values(),
)
INDICES: Cache[IndexQuestion, Indices] = Cache(
    "indices", patience=180, key=lambda question: question.key, model=StoredIndices
)


def chart_for(rules: Rules) -> Chart:
    """The chart for these rules. If it is new, the calling thread waits for the solver."""
    return CHARTS.get(rules)


def indices_for(rules: Rules, system: CountSystem) -> Indices:
    """A count's indices, the greatest gain first. If they are new, the calling thread waits."""
    return INDICES.get(IndexQuestion(rules, system))


def known_edge(rules: Rules) -> float | None:
    """The house edge (0.0033 is 0.33%), if the chart for these rules is in memory or stored."""
    if chart := CHARTS.known(rules):
        return chart.house_edge
    stored = StoredChart.objects.filter(key=chart_key(rules))
    return stored.values_list("house_edge", flat=True).first()


def edge_for(rules: Rules) -> float:
    """The house edge. If the rules are new, the calling thread waits for the solver."""
    known = known_edge(rules)
    return chart_for(rules).house_edge if known is None else known


def edge_changes(base: Rules, rules: Rules) -> dict[str, float]:
    """What each rule that differs from `base` adds to the edge. Made in turn, they add up."""
    effects = {}
    for name in differences(rules, base):
        changed = replace(base, **{name: getattr(rules, name)})
        effects[name] = edge_for(changed) - edge_for(base)
        base = changed
    return effects
