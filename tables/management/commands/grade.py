"""`manage.py grade`: grade the decisions in settled rounds."""

import logging
import os
import signal
import sys
import threading
import time
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import Error, connection, reset_queries
from filelock import FileLock, Timeout

from tables.history.grading.grader import BATCH
from tables.history.grading.rebuild import UpgradingGrader
from tables.management.commands.audit import need_current_tables

logger = logging.getLogger(__name__)

REST_SECONDS = 1.0
# Between the batches of a backlog, so that tables waiting for SQLite's lock get their turn.
BREATH_SECONDS = 0.02
TRIES = 10


class Command(BaseCommand):
    """Work through the plays that are waiting. `serve` keeps one of these running."""

    help = "Grade the decisions in every settled round that has no grades yet."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        """Declare the flag."""
        parser.add_argument(
            "--watch",
            action="store_true",
            help="Keep grading new rounds, until standard input closes or the parent process ends.",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        """Grade what is waiting, or go on doing so."""
        # A database that is down is waited for below.
        with suppress(Error):
            need_current_tables()
        if options["watch"]:
            _watch()
        elif options["verbosity"]:
            self.stdout.write(f"Plays graded: {_grade_all()}.")
        else:
            _grade_all()


def _grade_all() -> int:
    """Grade until nothing waits, giving a locked or restarting database time to come back."""
    grader = UpgradingGrader()
    total = failures = 0
    while (graded := _try_batch(grader)) != 0 or grader.is_upgrading:
        total += graded or 0
        failures = failures + 1 if graded is None else 0
        if failures == TRIES:
            raise CommandError("The database keeps failing. What was graded so far is stored.")
    return total


def _watch() -> None:
    """Grade for as long as the process is wanted."""
    # Dying at any moment is safe, so Ctrl-C needs no clean-up and no traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_end_with_input, daemon=True).start()
    parent, grader = os.getppid(), UpgradingGrader()
    # Graders that share a data folder take turns, or each would compute the same batch.
    turn = FileLock(settings.DATA_DIR / "grader.lock", timeout=0)
    while os.getppid() == parent:
        graded = None
        with suppress(Timeout), turn:
            graded = _try_batch(grader)
        is_busy = graded == BATCH or (graded is not None and grader.is_upgrading)
        time.sleep(BREATH_SECONDS if is_busy else REST_SECONDS)


def _try_batch(grader: UpgradingGrader) -> int | None:
    """Grade a batch. If the database fails, rest, and leave the next try a new connection."""
    reset_queries()
    try:
        grader.upgrade_batch()
        return grader.grade_batch()
    except Error as error:
        logger.warning("Grading waits for the database: %s", error)
        with suppress(Error):
            connection.close()
        time.sleep(REST_SECONDS)
        return None


def _end_with_input() -> None:
    """End the process when its input does. The database rolls back a batch that is half stored."""
    with suppress(AttributeError, OSError, ValueError):
        while os.read(sys.stdin.fileno(), 4096):
            pass
    os._exit(0)
