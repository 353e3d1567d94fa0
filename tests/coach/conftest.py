import pytest

from tables.engine.rules import RULE_SETS
from tables.services.charts import store_chart
from tests.coach import chart_for


@pytest.fixture
def charts(db):
    """The built-in charts, already cached, for tests that are not about computing them."""
    for rules in RULE_SETS.values():
        store_chart(chart_for(rules))
