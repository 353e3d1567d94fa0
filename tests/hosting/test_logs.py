import logging

import pytest

from blackjack_site.hosting.logs import DiscreetFormatter


def written(name, message, error=None):
    details = error and (type(error), error, None)
    record = logging.LogRecord(name, logging.ERROR, "", 0, message, (), details)
    return DiscreetFormatter().format(record)


@pytest.mark.parametrize(
    ("name", "message", "kept"),
    [
        ("django.request", "Error: /accounts/reset/MQ/SECRET/", "/reset/<uidb64>/<token>/"),
        ("django.request", "Not Found: /acounts/reset/MQ/SECRET", "/acounts/..."),
        ("daphne.server", "<WebRequest uri=/rules/?share=SECRET method=GET>", "uri=/rules/ "),
        ("django.security.csrf", "Referer https://a.example/x/SECRET failed", "a.example/x/..."),
        ("tables", "No redis://:SECRET@localhost/0", "redis://:...@localhost/0"),
        ("tables", "No postgres://me:SEC@SECRET@localhost/a", "postgres://me:...@localhost/a"),
        ("psycopg", "host=localhost password=SECRET user=me", "password=... user=me"),
    ],
)
def test_tokens_and_passwords_are_left_out(name, message, kept):
    line = written(name, message)
    assert kept in line
    assert "SECRET" not in line


def test_a_request_cannot_forge_a_line_of_the_log():
    forged = "start\n2030-01-01 ERROR forged\r\x1b[2J\u2028"
    text = written("django.request", f"No page {forged}", ValueError(f"No route {forged}"))
    escaped = r"start\n2030-01-01 ERROR forged\r\x1b[2J"
    assert text.splitlines() == [rf"No page {escaped}\u2028", f"ValueError: No route {escaped}"]


def test_the_row_that_postgresql_quotes_is_left_out_of_a_traceback():
    error = ValueError("violates a constraint\nDETAIL:  Failing row contains (7, AS 10H).")
    text = written("tables", "A command failed.", error)
    assert "ValueError: violates a constraint" in text
    assert "10H" not in text
