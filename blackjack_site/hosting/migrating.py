"""Migrating the site's database: by one process, with no server running, after a backup."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

from django.apps import apps
from django.core.management import call_command
from django.core.management.commands.migrate import Command as DjangoMigrate
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import pre_migrate

from blackjack_site.environment import SettingError
from blackjack_site.hosting.backups import BackupError, back_up_before_migrating
from blackjack_site.hosting.claims import Claim


@contextmanager
def safe_to_migrate(claim: Claim) -> Iterator[None]:
    """Make any migration within this safe. The caller holds `claim.migrating`."""

    def prepare(plan: Sequence[Any], using: str, **details: Any) -> None:
        """Keep servers out, and take the backup."""
        if not plan or using != DEFAULT_DB_ALIAS:
            return
        if not held.enter_context(claim.excluding_servers()):
            raise SettingError(
                "This version has to migrate the database, and a server of another version is "
                "still using it. Nothing was changed. Stop every server, and try again."
            )
        try:
            backup = back_up_before_migrating()
        except BackupError as error:
            raise SettingError(
                f"The database was not migrated, because it could not be backed up first. {error}"
            ) from None
        if backup:
            print(f"Migrating the database. It is backed up in {backup}", file=sys.stderr)

    # Django sends the signal once for each app.
    sender = apps.get_app_config("tables")
    with ExitStack() as held:
        pre_migrate.connect(prepare, sender)
        held.callback(pre_migrate.disconnect, prepare, sender)
        yield


def migrate(alias: str) -> None:
    """Apply what migrations a database lacks, and refuse one from a later version."""
    executor = MigrationExecutor(connections[alias])
    loader = executor.loader
    known = {*loader.disk_migrations}
    known.update(old for new in loader.disk_migrations.values() for old in new.replaces)
    ours = {app.label for app in apps.get_app_configs() if app.name.startswith("tables")}
    if any(step[0] in ours and step not in known for step in loader.applied_migrations):
        raise SettingError(
            "The data was written by a later version of Blackjack. Upgrade this copy, or restore "
            "a backup from before the upgrade, such as a before-upgrade file in the data folder."
        )
    if executor.migration_plan(loader.graph.leaf_nodes()):
        call_command(DjangoMigrate(), database=alias, verbosity=0, skip_checks=True)
