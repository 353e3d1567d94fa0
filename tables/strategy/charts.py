"""Charts, house edges and indices: computed once, and kept in the database and in memory."""

import logging
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from functools import lru_cache, partial
from itertools import product, starmap
from typing import Any, Generic, TypeVar

from django.db import DatabaseError, connection, transaction

from tables.coach.chart import Chart, chart_key
from tables.coach.indices import IndexQuestion, Indices
from tables.coach.systems import SYSTEMS, CountSystem
from tables.engine.rules import NAMED_RULES, Rules
from tables.engine.variations import differences
from tables.strategy.models import StoredChart, StoredIndices
from tables.strategy.solver_client import (
    Memo,
    Solver,
    settle,
    wait_for,
)

logger = logging.getLogger(__name__)

Asked = TypeVar("Asked")
Computed = TypeVar("Computed", Chart, Indices)

MOST_STORED = 300
MOST_IN_MEMORY = 64
# Tables whose rules are all different, and all new.
MOST_TABLES_WAITING = 50
# A page that waits holds one of the site's few turns, so together these take half of them at most.
MOST_VISITORS_CHARTS, MOST_VISITORS_INDICES = 5, 2

# It only reads the database, so what is stored never waits for the solver.
_thread = ThreadPoolExecutor(1, thread_name_prefix="stored charts")


class Cache(Generic[Asked, Computed]):
    """One kind of slow answer, looked for in memory, then in the database, then from a solver.

    `solver` works for the tables and for named rules. A page's question about any other rules goes
    to `visitors_solver`, which has a process of low priority and a short queue.
    """

    def __init__(
        self,
        name: str,
        *,
        patience: float,
        most_for_visitors: int,
        key: Callable[[Asked], str],
        model: type[Any],
        named: Iterable[Asked],
        serves_tables: bool,
    ) -> None:
        """Keep each answer in the row `model.of(answer)`, under the `key` of its question."""
        self.solver = Solver(
            name,
            most_waiting=MOST_TABLES_WAITING,
            patience=patience,
            is_low_priority=not serves_tables,
        )
        self.visitors_solver = Solver(
            f"custom-{name}",
            most_waiting=most_for_visitors,
            patience=patience,
            is_low_priority=True,
        )
        self.memory: Memo[Computed] = Memo(MOST_IN_MEMORY)
        self._key, self._model = key, model
        self._named = frozenset(map(key, named))
        self._queued_for_visitors: dict[str, Future[Computed]] = {}

    def known(self, question: Asked) -> Computed | None:
        """The answer, if it is in memory."""
        return self.memory.known(self._key(question))

    def ready(self, question: Asked) -> Computed | None:
        """The answer, if it is in memory or stored. Otherwise it is fetched, for a later call."""
        if not (answer := self._at_hand(question)):
            self.fetch(question)
        return answer

    def fetch(self, question: Asked) -> Future[Computed]:
        """Bring the answer into memory in the background, for a table."""
        return self._for_table(question, lambda to: _thread.submit(self._fetch, question, to))

    def get(self, question: Asked) -> Computed:
        """The answer, for a table or for grading. If it is new, the calling thread waits."""
        if answer := self._at_hand(question):
            return answer
        work = partial(self._compute, question)
        return wait_for(self._for_table(question, lambda to: settle(to, work)))

    def for_page(self, question: Asked, *, is_counted: bool = True) -> Computed:
        """The answer, for a page. If it is new, the calling thread waits, or is refused at once."""
        if (key := self._key(question)) in self._named:
            return self.get(question)
        if answer := self._at_hand(question):
            return answer
        work = partial(self._compute_for_visitor, question, is_counted)
        return wait_for(self.memory.get(key, lambda to: settle(to, work)))

    def store(self, answer: Computed) -> None:
        """Put an answer in the database, and drop the oldest past the limit."""
        rows = self._model._default_manager
        oldest = rows.exclude(key__in=self._named).order_by("-id").values("id")[MOST_STORED:]
        try:
            with transaction.atomic():
                rows.bulk_create([self._model.of(answer)], ignore_conflicts=True)
                rows.filter(id__in=oldest).delete()
        except DatabaseError as error:
            logger.warning("%s could not be cached: %s", answer.key, error)

    def _at_hand(self, question: Asked) -> Computed | None:
        """The answer, if it is in memory or stored."""
        key = self._key(question)
        if answer := self.memory.known(key):
            return answer
        if row := self._model._default_manager.filter(key=key).first():
            self.memory.keep(key, answer := row.answer)
        return answer

    def _for_table(
        self, question: Asked, start: Callable[[Future[Computed]], object]
    ) -> Future[Computed]:
        """The answer to come. If a visitor asked first, the question changes queues."""
        key = self._key(question)
        # A question that is already being solved can't be cancelled, and is left to finish.
        if queued := self._queued_for_visitors.get(key):
            queued.cancel()
        return self.memory.get(key, start)

    def _ask(self, question: Asked) -> Future[Computed]:
        """Put a question in the tables' queue. Named rules are few, so none is refused."""
        return self.solver.ask(question, is_counted=self._key(question) not in self._named)

    def _stored(self, asked: Future[Computed]) -> Computed:
        """Wait for a solver's answer, and store it."""
        self.store(answer := wait_for(asked))
        return answer

    def _compute(self, question: Asked) -> Computed:
        """Wait in the tables' queue."""
        return self._stored(self._ask(question))

    def _compute_for_visitor(self, question: Asked, is_counted: bool) -> Computed:
        """Wait in the visitors' queue, or in the tables' once a table needs the same answer."""
        key = self._key(question)
        asked = self.visitors_solver.ask(question, is_counted=is_counted)
        self._queued_for_visitors[key] = asked
        try:
            return self._stored(asked)
        except CancelledError:
            return self._compute(question)
        finally:
            del self._queued_for_visitors[key]

    def _fetch(self, question: Asked, result: Future[Computed]) -> None:
        """Read the answer, or else ask for it without waiting. These threads keep no connection."""

        def store(asked: Future[Computed]) -> None:
            """Pass on the solver's answer once it is stored."""
            with closing(connection):
                settle(result, partial(self._stored, asked))

        try:
            with closing(connection):
                answer = self._at_hand(question)
            if answer:
                result.set_result(answer)
            else:
                self._ask(question).add_done_callback(store)
        except Exception as error:
            result.set_exception(error)


CHARTS: Cache[Rules, Chart] = Cache(
    "charts",
    patience=90,
    most_for_visitors=MOST_VISITORS_CHARTS,
    key=lru_cache(maxsize=1024)(chart_key),
    model=StoredChart,
    named=NAMED_RULES.values(),
    serves_tables=True,
)
INDICES: Cache[IndexQuestion, Indices] = Cache(
    "indices",
    patience=180,
    most_for_visitors=MOST_VISITORS_INDICES,
    key=lambda question: question.key,
    model=StoredIndices,
    named=starmap(IndexQuestion, product(NAMED_RULES.values(), SYSTEMS.values())),
    serves_tables=False,
)


def chart_for(rules: Rules) -> Chart:
    """The chart for these rules, for a page. If it is new, the calling thread waits."""
    return CHARTS.for_page(rules)


def indices_for(rules: Rules, system: CountSystem) -> Indices:
    """A count's indices, the greatest gain first. If they are new, the calling thread waits."""
    return INDICES.for_page(IndexQuestion(rules, system))


def chart_and_indices(rules: Rules, system: CountSystem) -> tuple[Chart, Indices]:
    """Both, for a page. One that has waited for the indices is not then refused the chart."""
    indices = indices_for(rules, system)
    return CHARTS.for_page(rules, is_counted=False), indices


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
