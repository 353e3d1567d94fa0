"""`manage.py rebuild`: work out every summary and grade again from the rounds."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError
from django.template.defaultfilters import pluralize
from tqdm import tqdm

from tables.history.models.plays import Play
from tables.history.rebuild import PASSES, rebuild
from tables.management.commands.audit import need_current_tables
from tables.play.bookkeeping.services import catch_up
from tables.strategy.solver_client import CoachUnavailableError


class Command(BaseCommand):
    """Shows a progress bar on a terminal, and exits 1 if something was too damaged to rebuild."""

    help = (
        "Work out every summary, standing, counter and grade again from the rounds. "
        "It changes no money, is safe on a running site, and may be stopped and run again."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        """Run the rebuild."""
        try:
            need_current_tables()
            catch_up()
            plays = Play.objects.count()
            with tqdm(
                desc="Rebuilding",
                total=PASSES * plays,
                bar_format="{l_bar}{bar}| {elapsed}, {remaining} left",
                disable=None if options["verbosity"] else True,
            ) as bar:
                faults = rebuild(bar.update)
        except DatabaseError as error:
            raise CommandError(f"The database failed: {error}. Run `rebuild` again.") from error
        except CoachUnavailableError as error:
            raise CommandError("The solver gave no answer. Run `rebuild` again.") from error
        except KeyboardInterrupt:
            raise CommandError("Stopped. Run `rebuild` again to finish.") from None
        for fault in faults:
            self.stdout.write(fault)
        if faults:
            count = f"{len(faults)} damaged record{pluralize(faults)}"
            raise CommandError(f"All was rebuilt but for {count}.")
        if options["verbosity"]:
            self.stdout.write(
                f"Rebuilt the summaries and grades of {plays:,} play{pluralize(plays)}."
            )
