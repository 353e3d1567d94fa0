"""Strategy charts, computed once and kept in the database."""

import logging

from django.db import DatabaseError, transaction

from tables.coach.chart import Chart, chart_key
from tables.engine.rules import NAMED_RULES, Rules
from tables.strategy.computing import compute_once
from tables.strategy.models import StoredChart
from tables.strategy.solver import CHARTS

logger = logging.getLogger(__name__)
MOST_STORED = 300


def chart_for(rules: Rules) -> Chart:
    """The chart for these rules. If it is new, the calling thread waits for the solver."""
    return stored_chart(rules) or compute_once(chart_key(rules), CHARTS, rules, store_chart)


def stored_chart(rules: Rules) -> Chart | None:
    """The chart for these rules, if it is in the cache."""
    stored = StoredChart.objects.filter(key=chart_key(rules)).first()
    return Chart.from_json(stored.chart) if stored else None


def store_chart(chart: Chart) -> None:
    """Cache a chart, and drop the oldest past the limit. Those of named rules always stay."""
    row = StoredChart(key=chart.key, house_edge=chart.house_edge, chart=chart.to_json())
    adjusted = StoredChart.objects.exclude(key__in=map(chart_key, NAMED_RULES.values()))
    try:
        with transaction.atomic():
            StoredChart.objects.bulk_create([row], ignore_conflicts=True)
            oldest = adjusted.order_by("-id").values("id")[MOST_STORED:]
            StoredChart.objects.filter(id__in=oldest).delete()
    except DatabaseError as error:
        logger.warning("A chart could not be cached: %s", error)


def known_edge(rules: Rules) -> float | None:
    """The house edge (0.0033 is 0.33%), if the chart for these rules is in the cache."""
    stored = StoredChart.objects.filter(key=chart_key(rules))
    return stored.values_list("house_edge", flat=True).first()
