"""What must be so before the site can serve. Each refusal says what to change."""

import errno
import socket

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection

from blackjack_site.backends import CONNECT_SECONDS
from blackjack_site.environment import SettingError, variable
from blackjack_site.hosting.claims import Claim, new_claim
from blackjack_site.hosting.migrating import migrate, safe_to_migrate
from blackjack_site.hosting.outages import one_line, outage_behind


def check_address(host: str, port: int) -> None:
    """Refuse an address that can't be listened on, before any slow work is done."""
    if not 0 <= port < 2**16:
        raise SettingError(f"There is no port {port}. Give --port a number up to 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except (OSError, TypeError) as error:
        raise cannot_listen(host, port, error) from None


def cannot_listen(host: str, port: int, error: BaseException) -> SettingError:
    """The refusal of an address."""
    another = "Choose another with --port (or `make run PORT=...`)"
    code = getattr(error, "errno", None)
    if code == errno.EADDRINUSE:
        return SettingError(f"Port {port} is in use. {another}, or stop the program that has it.")
    if code == errno.EACCES:
        return SettingError(f"This user may not listen on port {port}. {another}, from 1024 up.")
    return SettingError(
        f"{host!r} is not an address of this machine. "
        "Give --host 127.0.0.1 for this machine alone, or 0.0.0.0 for its whole network."
    )


def check_redis() -> None:
    """Refuse a Redis that does not take messages."""
    if not variable("REDIS_URL"):
        return
    from redis import Redis, RedisError

    patience = {"socket_connect_timeout": CONNECT_SECONDS, "socket_timeout": CONNECT_SECONDS}
    try:
        with Redis.from_url(variable("REDIS_URL"), **patience) as redis:
            redis.publish("blackjack.starting", "")
    except (RedisError, TypeError, ValueError) as error:
        raise SettingError(
            f"Redis can't be used ({one_line(error)}). Start it, and check the host, port and "
            "password in REDIS_URL. A single server needs no Redis: unset REDIS_URL."
        ) from None


def claim_database() -> Claim:
    """Bring the database up to date, and join its servers if they and this one can work as one."""
    claim = new_claim()
    # In one turn, so that no other version can migrate in between.
    with claim.migrating():
        bring_up_to_date(claim)
        is_taken = claim.take(alone=not variable("REDIS_URL"))
    if not is_taken:
        raise SettingError(
            "Another server is using this database, and without Redis neither would see the "
            "other's moves. Stop it, or set the same REDIS_URL for every server. For a separate "
            "site, set another BLACKJACK_DATA_DIR or DATABASE_URL."
        )
    if claim.has_rival_key():
        raise SettingError(
            "Another server on this database has a different secret key, so each would log the "
            "other's players out. Set the same BLACKJACK_SECRET_KEY for every server."
        )
    return claim


def bring_up_to_date(claim: Claim) -> None:
    """Migrate, in a turn that the caller has taken with `claim.migrating`."""
    try:
        with safe_to_migrate(claim):
            migrate(DEFAULT_DB_ALIAS)
    except DatabaseError as error:
        raise unusable_database(error) from None
    finally:
        connection.close()


def unusable_database(error: DatabaseError) -> SettingError:
    """The refusal of a database that gave an error."""
    if outage := outage_behind(error):
        advice = f"{outage.value} Mend that, and try again."
    elif variable("DATABASE_URL"):
        advice = "Check that the user in DATABASE_URL owns the database, and run `migrate`."
    else:
        advice = "If it is new, run `migrate`. If it is damaged, run `restore` with a backup."
    where = "in DATABASE_URL" if variable("DATABASE_URL") else settings.DATABASES["default"]["NAME"]
    return SettingError(f"The database {where} can't be used ({one_line(error)}). {advice}")
