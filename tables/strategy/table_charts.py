"""The charts of the tables in play, kept in memory so that no move waits for one."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache

from django.db import connection

from tables.coach.chart import Chart, chart_key
from tables.engine.rules import Rules
from tables.strategy.charts import chart_for, stored_chart

CHARTS_KEPT = 64

_key = lru_cache(maxsize=1024)(chart_key)
_charts: dict[str, Future[Chart]] = {}
_lock = threading.Lock()
# Several, so that a chart which is only to be read need not wait for one that is being computed.
_threads = ThreadPoolExecutor(4, thread_name_prefix="charts")


def known(rules: Rules) -> Chart | None:
    """The chart for these rules, if it is in memory."""
    found = _charts.get(_key(rules))
    return found.result() if found and found.done() and not found.exception() else None


def fetch(rules: Rules) -> Future[Chart]:
    """Bring a chart into memory in the background, from the database or else from the solver."""
    with _lock:
        found = _charts.get(_key(rules))
        if found is None or (found.done() and found.exception()):
            found = _keep(rules, _threads.submit(_read_or_compute, rules))
    return found


def ready(rules: Rules) -> Chart | None:
    """The chart, if it is in memory or stored. Otherwise it is fetched, for a later call."""
    chart = known(rules)
    if chart is None and (chart := stored_chart(rules)):
        with _lock:
            _keep(rules, Future()).set_result(chart)
    elif chart is None:
        fetch(rules)
    return chart


def _keep(rules: Rules, chart: Future[Chart]) -> Future[Chart]:
    """Remember a chart, and forget the oldest past the limit. Call it with the lock held."""
    _charts[_key(rules)] = chart
    if len(_charts) > CHARTS_KEPT:
        del _charts[next(iter(_charts))]
    return chart


def _read_or_compute(rules: Rules) -> Chart:
    """Get a chart on one of this module's threads, which keep no connection."""
    try:
        return chart_for(rules)
    finally:
        connection.close()
