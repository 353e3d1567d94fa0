"""The database, the channel layer and the mail server, each named by a URL."""

from email.utils import parseaddr
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

from environ import Env

from blackjack_site.environment import SettingError, variable

LOCK_SECONDS = 5
CONNECT_SECONDS = 3
MOST_CONNECTIONS = 20
# Each page holds a connection on a thread of its own. The rest are kept for moves and clocks.
PAGES_AT_ONCE = MOST_CONNECTIONS - 6


def database(folder: Path) -> dict[str, Any]:
    """PostgreSQL if DATABASE_URL is set, else SQLite in the data folder."""
    example = "postgres://user:password@host:5432/name"
    if not _url("DATABASE_URL", example, "postgres", "postgresql"):
        return sqlite(folder / "blackjack.sqlite3")
    _need_extra("DATABASE_URL", "psycopg", "psycopg_pool")
    config: dict[str, Any] = Env.db_url_config(variable("DATABASE_URL"))
    if not config.get("NAME"):
        raise SettingError(f"DATABASE_URL names no database. Write it as {example}.")
    given = config.get("OPTIONS", {})
    # Both ends probe a silent peer, so that a lost machine soon gives up its locks.
    server_options = (
        f"-c lock_timeout={LOCK_SECONDS}s -c tcp_keepalives_idle=10 "
        f"-c tcp_keepalives_interval=5 -c tcp_keepalives_count=3 {given.get('options', '')}"
    )
    options = {
        "application_name": "blackjack",
        "connect_timeout": CONNECT_SECONDS,
        "keepalives_idle": 10,
        "tcp_user_timeout": 20_000,
        # Only the statements of a move are prepared. The ORM binds its values in the client.
        "prepare_threshold": 2,
        **given,
        "options": server_options.strip(),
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


def sqlite(path: Path) -> dict[str, Any]:
    """An SQLite file whose commits survive a power cut."""
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": LOCK_SECONDS,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def channel_layer() -> dict[str, Any]:
    """Redis if REDIS_URL is set, else this process's memory."""
    url = _url("REDIS_URL", "redis://host:6379/0", "redis", "rediss", "unix")
    if not url:
        return {"BACKEND": "channels.layers.InMemoryChannelLayer"}
    _need_extra("REDIS_URL", "channels_redis")
    host = {
        "address": variable("REDIS_URL"),
        "socket_connect_timeout": CONNECT_SECONDS,
        "socket_timeout": CONNECT_SECONDS,
    }
    # Redis publishes across all its numbered databases, so the number must keep sites apart here.
    prefix = f"blackjack{url.path.strip('/') or 0}."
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
    usual_port = {"smtp": 25, "smtp+ssl": 465}.get(url.scheme, 587)
    return {**Env.email_url_config(variable("EMAIL_URL")), "EMAIL_PORT": url.port or usual_port}


def mail_sender(host: str) -> str:
    """Whom the site's mail is from."""
    sender = variable("BLACKJACK_MAIL_FROM") or f"Blackjack <blackjack@{host}>"
    if "@" not in parseaddr(sender)[1] or "\n" in sender:
        raise SettingError(
            f"BLACKJACK_MAIL_FROM is {sender!r}. Set it to an address, such as club@example.org."
        )
    return sender


def _url(name: str, example: str, *schemes: str) -> SplitResult | None:
    """A variable's URL, if it is set. A refusal never quotes it, as it may hold a password."""
    if not variable(name):
        return None
    refusal = SettingError(
        f"{name} is not a URL that the site can use. Write it as {example}, with any of "
        f"@ : / ? # [ ] % in the password percent-encoded, or unset {name}."
    )
    try:
        url = urlsplit(variable(name))
        usable = url.scheme in schemes and url.port != 0 and not url.fragment
    except ValueError:
        raise refusal from None
    if not usable or "@" in url.path or "://" not in variable(name):
        raise refusal
    return url


def _need_extra(name: str, *modules: str) -> None:
    """Refuse a variable whose libraries are not installed."""
    if not all(map(find_spec, modules)):
        raise SettingError(
            f"{name} needs the cluster extra, which is not installed. In a checkout, run "
            "`make install-cluster`. Elsewhere, install again with [cluster] after the path, "
            f"as docs/hosting.md shows. Or unset {name}."
        )
