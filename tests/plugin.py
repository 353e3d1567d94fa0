"""Fixtures for private servers and sites, and the rule that in CI a skip is a failure."""

import os
from contextlib import closing

import pytest

pytest.register_assert_rewrite("tests.hosting.sites", "tests.faults.bots")

from tests.hosting.sites import Site  # noqa: E402
from tests.programs import Postgres, Redis  # noqa: E402


@pytest.fixture(scope="session")
def postgres():
    """PostgreSQL. A test that stops it starts it again."""
    with Postgres() as server:
        yield server


@pytest.fixture
def redis():
    with Redis() as server:
        yield server


@pytest.fixture
def site(tmp_path):
    """A new site on SQLite, in one process."""
    with closing(Site(tmp_path / "site")) as site:
        yield site


@pytest.fixture
def cluster(tmp_path, postgres, redis):
    """A new site on PostgreSQL and Redis."""
    urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    with closing(Site(tmp_path / "cluster", **urls)) as site:
        yield site


@pytest.fixture(params=["site", "cluster"], ids=["sqlite", "postgresql"])
def either_site(request):
    return request.getfixturevalue(request.param)


def fail_a_skip(report):
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"In CI a skip is a failure. {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return fail_a_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_a_skip((yield))
