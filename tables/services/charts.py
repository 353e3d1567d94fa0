"""Strategy charts, computed once and kept in the database."""

import logging
import threading
from concurrent.futures import Future

from django.db import DatabaseError, transaction

from tables.coach.chart import Chart, chart_key
from tables.engine.rules import RULE_SETS, Rules
from tables.models.coaching import StoredChart
from tables.services.solver import CHARTS, CoachUnavailableError, wait_for

logger = logging.getLogger(__name__)

MOST_STORED = 300
# Enough for a class that opens one new chart together. Each holds a request's thread.
MOST_READERS_WAITING = 60

_readers = threading.BoundedSemaphore(MOST_READERS_WAITING)
_computing: dict[str, Future[Chart]] = {}
_computing_lock = threading.Lock()


def chart_for(rules: Rules) -> Chart:
    """The chart for these rules. If it is new, the calling thread waits for the solver."""
    if chart := stored_chart(rules):
        return chart
    if not _readers.acquire(blocking=False):
        raise CoachUnavailableError("The coach is busy with new charts. Try again in a moment.")
    try:
        return _compute(rules)
    finally:
        _readers.release()


def stored_chart(rules: Rules) -> Chart | None:
    """The chart for these rules, if it is in the cache."""
    stored = StoredChart.objects.filter(key=chart_key(rules)).first()
    return Chart.from_json(stored.chart) if stored else None


def store_chart(chart: Chart) -> None:
    """Cache a chart, and drop the oldest past the limit. The built-in rule sets' always stay."""
    row = StoredChart(key=chart.key, house_edge=chart.house_edge, chart=chart.to_json())
    adjusted = StoredChart.objects.exclude(key__in=map(chart_key, RULE_SETS.values()))
    try:
        with transaction.atomic():
            StoredChart.objects.bulk_create([row], ignore_conflicts=True)
            oldest = adjusted.order_by("-id").values("id")[MOST_STORED:]
            StoredChart.objects.filter(id__in=oldest).delete()
    except DatabaseError as error:
        logger.warning("A chart could not be cached: %s", error)


def _compute(rules: Rules) -> Chart:
    """Compute and store a chart, or wait for the request that is already doing so."""
    key = chart_key(rules)
    with _computing_lock:
        is_first = key not in _computing
        if is_first:
            _computing[key] = CHARTS.ask(rules)
        answer = _computing[key]
    if not is_first:
        return wait_for(answer)
    try:
        store_chart(wait_for(answer))
    finally:
        with _computing_lock:
            del _computing[key]
    return answer.result()
