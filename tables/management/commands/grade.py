"""`manage.py grade`: grade the decisions in settled rounds."""

import logging
import os
import signal
import time
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import Error, connection, reset_queries

from tables.common.child_processes import exit_when_input_closes
from tables.common.job_threads import JobThread
from tables.history.grading.grader import HEAD_START, Grader
from tables.management.commands.audit import need_current_tables
from tables.play.bookkeeping.services import catch_up
from tables.strategy.solver_client import CoachUnavailableError

logger = logging.getLogger(__name__)

REST_SECONDS = 1.0
TRIES = 10


class Command(BaseCommand):
    """Work through the plays that are waiting. A server does so by itself."""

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
    grader, failures, has_more = Grader(), 0, True
    while has_more:
        reset_queries()
        try:
            catch_up()
            has_more, failures = grader.work(), 0
        except (Error, CoachUnavailableError) as error:
            if (failures := failures + 1) == TRIES:
                raise CommandError("Grading keeps failing. What was graded is stored.") from error
            logger.warning("Grading waits: %s", error)
            with suppress(Error):
                connection.close()
            time.sleep(REST_SECONDS)
    return grader.stored


def _watch() -> None:
    """Grade for as long as the process is wanted."""
    # Dying at any moment is safe, so Ctrl-C needs no clean-up and no traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    exit_when_input_closes()
    parent, grading = os.getppid(), JobThread("Grading", Grader(head_start=HEAD_START).take_turn)
    while os.getppid() == parent:
        grading.wake()
        time.sleep(REST_SECONDS)
