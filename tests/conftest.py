import os
from urllib.parse import urlsplit

import pytest
from django.db import connection
from hypothesis import settings

from tests.playing import new_player
from tests.server import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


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
def start_server(transactional_db):
    """Starts real servers on the test's own database. None may log a traceback."""
    servers = []

    def start(**env):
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
