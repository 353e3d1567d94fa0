"""Fixtures for private servers, and the rule that in CI a skip is a failure."""

import os

import pytest

from tests.programs import Postgres, Redis


@pytest.fixture(scope="session")
def postgres():
    """PostgreSQL. A test that stops it starts it again."""
    with Postgres() as server:
        yield server


@pytest.fixture
def redis():
    with Redis() as server:
        yield server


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
