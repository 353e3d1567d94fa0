"""Telling a database or Redis that is out of service from a fault in the code."""

import sqlite3
from enum import Enum

from django.db import OperationalError

POSTGRESQL_DISK_FULL = "53100"
POSTGRESQL_LOCKED = ("55P03", "40P01")


class Outage(Enum):
    """Why the site can't work just now, in words for a player."""

    FULL = "The server can't write to its disk, which may be full."
    LOCKED = "The database is locked by other work."
    UNREACHABLE = "The database can't be reached."
    NO_REDIS = "The servers can't reach each other."


SQLITE_OUTAGES = {
    sqlite3.SQLITE_BUSY: Outage.LOCKED,
    sqlite3.SQLITE_LOCKED: Outage.LOCKED,
    sqlite3.SQLITE_FULL: Outage.FULL,
    sqlite3.SQLITE_IOERR: Outage.FULL,
    sqlite3.SQLITE_READONLY: Outage.FULL,
    sqlite3.SQLITE_CANTOPEN: Outage.UNREACHABLE,
}


def outage_behind(error: BaseException | None) -> Outage | None:
    """The outage that led to an error, if one did."""
    if error is None:
        return None
    kind = type(error)
    if kind.__module__ == "redis.exceptions" and kind.__name__ != "DataError":
        return Outage.NO_REDIS
    if isinstance(error, sqlite3.Error):
        return SQLITE_OUTAGES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    if isinstance(error, OperationalError) and hasattr(error.__cause__, "sqlstate"):
        state = getattr(error.__cause__, "sqlstate", None)
        if state == POSTGRESQL_DISK_FULL:
            return Outage.FULL
        return Outage.LOCKED if state in POSTGRESQL_LOCKED else Outage.UNREACHABLE
    return outage_behind(error.__cause__ or error.__context__)


def one_line(error: BaseException) -> str:
    """The first line of what an error says."""
    return " ".join(str(error).strip().partition("\n")[0].split()) or type(error).__name__
