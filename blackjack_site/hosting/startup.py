"""What must be so before the site can serve. Each refusal says what to change."""

import errno
import socket

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections
from django.db.migrations.executor import MigrationExecutor

from blackjack_site.backends import CONNECT_SECONDS
from blackjack_site.environment import SettingError, variable
from blackjack_site.hosting.claims import Claim, new_claim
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
    """Join the servers on this database, if they and this one can work together."""
    claim = new_claim()
    if not claim.take(alone=not variable("REDIS_URL")):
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
    """Migrate, taking turns with any other server that is starting."""
    connection = connections[DEFAULT_DB_ALIAS]
    try:
        with claim.migrating():
            migrate(DEFAULT_DB_ALIAS)
    except DatabaseError as error:
        raise unusable_database(error) from None
    finally:
        connection.close()


def migrate(alias: str) -> None:
    """Apply what migrations a database lacks, and refuse one from a later version."""
    executor = MigrationExecutor(connections[alias])
    loader = executor.loader
    known = {*loader.disk_migrations}
    known.update(old for new in loader.disk_migrations.values() for old in new.replaces)
    ours = {app.label for app in apps.get_app_configs() if app.name.startswith("tables")}
    if any(step[0] in ours and step not in known for step in loader.applied_migrations):
        raise SettingError(
            "The data was written by a later version of Blackjack. Upgrade this copy, "
            "or restore a backup from before the upgrade."
        )
    if executor.migration_plan(loader.graph.leaf_nodes()):
        call_command("migrate", database=alias, verbosity=0, skip_checks=True)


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
