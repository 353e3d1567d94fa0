"""Logs that say what happened and give no secret away."""

import logging
import re
import traceback
from copy import copy
from typing import Any

from django.core.exceptions import DisallowedHost, RequestAborted
from django.urls import Resolver404, resolve

from blackjack_site.hosting.outages import one_line, outage_behind

# These loggers quote the addresses that browsers ask for.
QUOTE_PATHS = ("axes", "daphne", "django.channels", "django.request", "django.security")
PATH = re.compile(r"(?P<before>https?://[^/\s]+|(?<![\w/]))(?P<path>/[^\s?'\"]*)(\?[^\s'\"]*)?")
PASSWORD_IN_URL = re.compile(r"(://[^/\s:@]*:)[^\s/]*@|(password=)[^\s&]+")
# As accounts/bots.py begins them. A program may send one in the wrong place.
BOT_TOKEN = re.compile(r"(?<=bjbot_)\w+")
# PostgreSQL quotes the row or statement that failed, which may hold a seed or a hole card.
QUOTED_DATA = re.compile(r"^(DETAIL|CONTEXT|LINE \d+): .*", re.MULTILINE | re.DOTALL)
CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def route_of(path: str) -> str:
    """A path with its variable parts left out, since some are a link's whole secret."""
    try:
        route = resolve(path).route
    except Resolver404:
        first, slash, rest = path[1:].partition("/")
        return f"/{ascii(first[:30])[1:-1]}{slash}{'...' if rest else ''}"
    return "/" + re.sub(r"<\w+:", "<", route)


class DiscreetFormatter(logging.Formatter):
    """Leaves out tokens, passwords and stored data, and gives an outage one line."""

    def format(self, record: logging.LogRecord) -> str:
        """Write a record, leaving the original as it is for other handlers."""
        record = copy(record)
        message = record.getMessage()
        error = record.exc_info[1] if record.exc_info else None
        if record.name.startswith(QUOTE_PATHS):
            message = PATH.sub(lambda found: found["before"] + route_of(found["path"]), message)
        if isinstance(error, DisallowedHost):
            message = message.partition(" You may need")[0]
            message += " If players use that address, add it to BLACKJACK_URL."
        if record.name.startswith("django.security"):
            record.exc_info = None  # A refused request is no fault in the code.
        elif error and (outage := outage_behind(error)):
            message += f" | {outage.value} ({one_line(error)})"
            record.exc_info = None
        record.msg, record.args, record.exc_text = _as_one_line(message), None, None
        return BOT_TOKEN.sub("...", PASSWORD_IN_URL.sub(_hide_password, super().format(record)))

    def formatException(self, ei: Any) -> str:  # noqa: N802
        """A traceback in which what each error says takes one line."""
        parts = traceback.format_exception(*ei)
        # Only Python's own words are indented, and only they begin with a blank line.
        return "\n".join(
            part.rstrip() if part[0].isspace() else _as_one_line(part.rstrip()) for part in parts
        )


def _as_one_line(text: str) -> str:
    """Text that may quote a request, with no stored data and no way to forge a line of the log."""
    text = QUOTED_DATA.sub(r"\1: (left out)", text)
    return CONTROL_CHARACTER.sub(lambda found: ascii(found[0])[1:-1], text)


def _hide_password(found: re.Match[str]) -> str:
    """What stands in a password's place."""
    return f"{found[1]}...@" if found[1] else f"{found[2]}..."


def is_news(record: logging.LogRecord) -> bool:
    """Whether a record says more than the line that each request gets anyway."""
    if record.exc_info and isinstance(record.exc_info[1], RequestAborted):
        # A browser hung up just as the server stopped.
        return False
    is_our_fault = bool(record.exc_info) and record.levelno >= logging.ERROR
    return record.name != "django.request" or is_our_fault


def logging_at(level: str) -> dict[str, Any]:
    """Django's LOGGING: the site's own news from `level` up, and its libraries' warnings."""
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "filters": {"news": {"()": "django.utils.log.CallbackFilter", "callback": is_news}},
        "formatters": {
            "discreet": {
                "()": DiscreetFormatter,
                "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
                "datefmt": "%Y-%m-%dT%H:%M:%S%z",
            }
        },
        "handlers": {
            "stderr": {
                "class": "logging.StreamHandler",
                "formatter": "discreet",
                "filters": ["news"],
                "level": level.upper(),
            }
        },
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {
            "blackjack_site": {"level": "INFO"},
            "tables": {"level": "INFO"},
            "django": {"handlers": [], "level": "WARNING"},
            "django.utils.autoreload": {"level": "INFO"},
        },
    }
