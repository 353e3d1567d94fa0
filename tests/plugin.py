"""Fixtures for private servers and sites, and the rule that in CI a skip is a failure."""

import os
from contextlib import closing

import pytest

pytest.register_assert_rewrite("tests.hosting.sites", "tests.faults")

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


@pytest.fixture(scope="session")
def sqlite_pattern(tmp_path_factory):
    return Site(tmp_path_factory.mktemp("pattern"))


@pytest.fixture(scope="session")
def postgresql_pattern(tmp_path_factory, postgres):
    return Site(tmp_path_factory.mktemp("pattern"), DATABASE_URL=postgres.new_database())


@pytest.fixture
def site(tmp_path, sqlite_pattern):
    """A new site on SQLite, in one process."""
    with closing(Site(tmp_path / "site", sqlite_pattern)) as site:
        yield site


@pytest.fixture
def cluster(tmp_path, postgres, redis, postgresql_pattern):
    """A new site on PostgreSQL and Redis."""
    urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    with closing(Site(tmp_path / "cluster", postgresql_pattern, **urls)) as site:
        yield site


@pytest.fixture(params=["site", "cluster"], ids=["sqlite", "postgresql"])
def either_site(request):
    return request.getfixturevalue(request.param)


def pytest_addoption(parser):
    parser.addoption(
        "--part",
        choices=["sqlite", "cluster"],
        help="What `make test` or `make test-cluster` runs.",
    )


def starts_postgresql(item):
    chosen = item.callspec.params.get("either_site") if hasattr(item, "callspec") else None
    return chosen == "cluster" or "postgres" in item.fixturenames


def uses_test_database(item):
    fixtures = {"db", "transactional_db", "django_db_setup"} & set(item.fixturenames)
    return bool(fixtures or item.get_closest_marker("django_db"))


def is_in_part(item, part):
    if starts_postgresql(item):
        return part == "cluster"
    is_repeated = uses_test_database(item) and not item.get_closest_marker("sqlite_only")
    return part == "sqlite" or is_repeated


def pytest_collection_modifyitems(config, items):
    if part := config.getoption("--part"):
        items[:] = [item for item in items if is_in_part(item, part)]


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
