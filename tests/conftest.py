import gc
import os
from urllib.parse import urlsplit

import pytest
from django.db import connection
from hypothesis import settings

from tables.engine.rules import RULE_SETS, STRIP
from tables.play.admission.places import PLACES
from tables.simulator import lookup_tables
from tables.strategy.charts import CHARTS, INDICES
from tables.strategy.solver_client import ANSWERS
from tests.helpers.playing import new_player, with_chart
from tests.server import Server
from tests.solved import chart_for, indices_for

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# At Python's default, collecting garbage takes a tenth of a worker's time.
gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def simulator_shares_what_is_solved():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lookup_tables, "cached_chart", chart_for)
        patch.setattr(lookup_tables, "cached_indices", indices_for)
        yield


@pytest.fixture(scope="session")
def django_db_modify_db_settings_xdist_suffix(worker_id):
    """Gives each worker a PostgreSQL database. On SQLite each already has a data folder."""
    if connection.vendor == "postgresql":
        connection.settings_dict["TEST"]["NAME"] = f"test_{worker_id}"


@pytest.fixture(autouse=True)
def nothing_remembered():
    """Each test has its own database, so it starts with none of another's answers in memory."""
    for memory in (ANSWERS, CHARTS.memory, INDICES.memory, PLACES.held, PLACES.line):
        memory.clear()


@pytest.fixture
def ann(db):
    return new_player("ann")


@pytest.fixture
def bob(db):
    return new_player("bob")


@pytest.fixture
def cat(db):
    return new_player("cat")


@pytest.fixture
def charts(db):
    """The built-in charts, already cached, for tests that are not about computing them."""
    for rules in RULE_SETS.values():
        CHARTS.store(chart_for(rules))


@pytest.fixture
def start_server(transactional_db):
    """Starts real servers on the test's own database. None may log a traceback."""
    servers = []

    def start(**env):
        # Otherwise each server would spend a second on this chart.
        with_chart(STRIP)
        if connection.vendor == "postgresql":
            url = urlsplit(os.environ["DATABASE_URL"])
            env["DATABASE_URL"] = url._replace(path=connection.settings_dict["NAME"]).geturl()
        servers.append(Server(**env))
        return servers[-1].start()

    yield start
    for server in servers:
        server.stop()
    logs = "".join(server.log for server in servers)
    assert "Traceback" not in logs, logs


@pytest.fixture
def server(start_server):
    return start_server()
