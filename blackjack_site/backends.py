"""The database, the channel layer and the mail server, each named by a URL."""

import sqlite3
from email.utils import parseaddr
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

from environ import Env

from blackjack_site.environment import SettingError, variable
from blackjack_site.sqlite import checkpoints

LOCK_SECONDS = 5
CONNECT_SECONDS = 3
# Long enough for the claim of a server that has just died to be dropped.
CLAIM_SECONDS = 2
# The first with RETURNING.
OLDEST_SQLITE = (3, 35)
STARTTLS_PORTS = (25, 587)
MOST_CONNECTIONS = 20
# Each page holds a connection on a thread of its own. The rest are kept for moves and clocks.
PAGES_AT_ONCE = MOST_CONNECTIONS - 6


def database(folder: Path) -> dict[str, Any]:
    """PostgreSQL if DATABASE_URL is set, else SQLite in the data folder."""
    if not variable("DATABASE_URL"):
        return sqlite(folder / "blackjack.sqlite3")
    given = _connection_parameters()
    names = {
        "NAME": "dbname",
        "USER": "user",
        "PASSWORD": "password",
        "HOST": "host",
        "PORT": "port",
    }
    config = {setting: given.pop(name, "") for setting, name in names.items()}
    options = {
        "application_name": "blackjack",
        "connect_timeout": CONNECT_SECONDS,
        "keepalives_idle": 10,
        "tcp_user_timeout": 20_000,
        # Only the statements of a move are prepared. The ORM binds its values in the client.
        "prepare_threshold": 2,
        **given,
        "pool": {
            "min_size": 2,
            "max_size": MOST_CONNECTIONS,
            "timeout": CONNECT_SECONDS,
            # The pool doubles its pause between tries. Giving up early keeps the pause short,
            # and the next query starts it trying again.
            "reconnect_timeout": CONNECT_SECONDS - 1,
        },
    }
    return {**config, "ENGINE": "blackjack_site.postgresql", "CONN_MAX_AGE": 0, "OPTIONS": options}


def _connection_parameters() -> dict[str, Any]:
    """DATABASE_URL as libpq reads it, so that several hosts or a socket's folder can be named.

    django-environ's `db_url_config` misreads three of the five forms in the tests: `one,two:5433`
    gets one port for both hosts, an IPv6 host in a list keeps its brackets, and an encoded folder
    stays encoded. Its error for an unencoded `/` in a password quotes the password.
    """
    url, example = variable("DATABASE_URL"), "postgres://user:password@host:5432/name"
    if not url.startswith(("postgres://", "postgresql://")) or "#" in url:
        raise _unusable("DATABASE_URL", example)
    _need_extra("DATABASE_URL", "psycopg", "psycopg_pool")
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict

    try:
        given: dict[str, Any] = conninfo_to_dict(url)
    except ProgrammingError:
        raise _unusable("DATABASE_URL", example) from None
    name, ports = given.get("dbname", ""), given.get("port", "").split(",")
    # An unencoded password spills into these, and from there would reach error messages.
    is_spilled = "@" in name or "@" in given.get("host", "")[1:]
    if is_spilled or not all(port.isdecimal() and 0 < int(port) < 2**16 for port in ports if port):
        raise _unusable("DATABASE_URL", example)
    if not name:
        raise SettingError(f"DATABASE_URL names no database. Write it as {example}.")
    if name.startswith("/"):
        # postgres://user@//socket/folder/name, as django-environ writes it.
        given["host"], _, given["dbname"] = name.rpartition("/")
    return given


def sqlite(path: Path) -> dict[str, Any]:
    """An SQLite file whose commits survive a power cut. On macOS that takes `fullfsync`."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise SettingError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the site needs "
            f"{OLDEST_SQLITE[0]}.{OLDEST_SQLITE[1]} or later. Use a Python with a newer one, "
            "or set DATABASE_URL to use PostgreSQL."
        )
    return {
        "ENGINE": "blackjack_site.sqlite",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": LOCK_SECONDS,
            "init_command": (
                f"{checkpoints.PRAGMAS}; "
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
            ),
        },
    }


def channel_layer() -> dict[str, Any]:
    """Redis if REDIS_URL is set, else this process's memory."""
    example = "redis://host:6379/0"
    if not _url("REDIS_URL", example, "redis", "rediss", "unix"):
        return {"BACKEND": "channels.layers.InMemoryChannelLayer"}
    _need_extra("REDIS_URL", "channels_redis")
    from redis.connection import parse_url

    try:
        number = parse_url(variable("REDIS_URL")).get("db", 0)  # type: ignore[no-untyped-call]
    except ValueError:
        raise _unusable("REDIS_URL", example) from None
    # django-environ's `channels_url_config` refuses unix://, and gives no timeouts or prefix.
    host = {
        "address": variable("REDIS_URL"),
        "socket_connect_timeout": CONNECT_SECONDS,
        "socket_timeout": CONNECT_SECONDS,
    }
    # Redis publishes across all its numbered databases, so the number must keep sites apart here.
    prefix = f"blackjack{number}."
    return {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [host], "prefix": prefix},
    }


def mail() -> dict[str, Any]:
    """Django's EMAIL_ settings. With no EMAIL_URL, mail goes nowhere."""
    schemes = ("smtp", "smtps", "smtp+tls", "smtp+ssl", "consolemail", "filemail")
    url = _url("EMAIL_URL", "smtp+tls://user:password@host:587", *schemes)
    if not url:
        return {"EMAIL_BACKEND": "django.core.mail.backends.dummy.EmailBackend"}
    if url.scheme.startswith("smtp") and not url.hostname:
        raise SettingError("EMAIL_URL names no mail server. Write it as smtp://host:25.")
    config: dict[str, Any] = Env.email_url_config(variable("EMAIL_URL"))
    if url.scheme == "smtps" and url.port not in STARTTLS_PORTS:
        # django-environ takes smtps for STARTTLS, which only those ports speak.
        config |= {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}
    usual_port = {"smtp": 25, "smtp+tls": 587}.get(url.scheme, 465)
    return {**config, "EMAIL_PORT": url.port or usual_port}


def mail_sender(host: str) -> str:
    """Whom the site's mail is from."""
    sender = variable("BLACKJACK_MAIL_FROM") or f"Blackjack <blackjack@{host}>"
    if "@" not in parseaddr(sender)[1] or "\n" in sender:
        raise SettingError(
            f"BLACKJACK_MAIL_FROM is {sender!r}. Set it to an address, such as club@example.org."
        )
    return sender


def _url(name: str, example: str, *schemes: str) -> SplitResult | None:
    """A variable's URL, if it is set."""
    if not variable(name):
        return None
    try:
        url = urlsplit(variable(name))
        usable = url.scheme in schemes and url.port != 0 and not url.fragment
    except ValueError:
        raise _unusable(name, example) from None
    if not usable or "@" in url.path or "://" not in variable(name):
        raise _unusable(name, example)
    return url


def _unusable(name: str, example: str) -> SettingError:
    """The refusal of a URL. It never quotes the URL, which may hold a password."""
    return SettingError(
        f"{name} is not a URL that the site can use. Write it as {example}, with any of "
        f"@ : / ? # [ ] % in the password percent-encoded, or unset {name}."
    )


def _need_extra(name: str, *modules: str) -> None:
    """Refuse a variable whose libraries are not installed."""
    if not all(map(find_spec, modules)):
        raise SettingError(
            f"{name} needs the cluster extra, which is not installed. In a checkout, run "
            "`make install-cluster`. Elsewhere, install again with [cluster] after the path, "
            f"as docs/hosting.md shows. Or unset {name}."
        )
