"""The `blackjack` command, which `manage.py` runs too."""

import atexit
import gc
import os
import signal
import sys
from collections.abc import Callable
from importlib import import_module

import django
from django.conf import settings
from django.core.management import execute_from_command_line, load_command_class

from blackjack_site import __version__

# These run with no settings, so they never touch a database or the data folder.
OFFLINE_COMMANDS = ("advise", "play", "simulate", "verify")
# Either may be the first thing run in a new installation.
MIGRATING_COMMANDS = ("createsuperuser", "runserver")
HUNG_UP, INTERRUPTED = 129, 130
# Objects to make before garbage is looked for. Loading the site, or NumPy and numba, makes
# fewer. Python's own 700 would take a third of a command's start-up. A server sets its own.
GARBAGE_THRESHOLD = 500_000


def main() -> None:
    """Run the management command named on the command line."""
    name = sys.argv[1] if len(sys.argv) > 1 else "help"
    if name in ("--version", "version"):
        print(f"Blackjack {__version__} (Django {django.get_version()})")
        return
    gc.set_threshold(GARBAGE_THRESHOLD)
    # Otherwise Python would sift all that was imported for garbage as it exits.
    atexit.register(gc.freeze)
    if name in OFFLINE_COMMANDS:
        _run_offline(name)
        return
    from blackjack_site.environment import SettingError, data_path
    from blackjack_site.hosting.ownership import check_root_named_the_site, keeping_owner

    # Leaving this way closes the database, and removes a half-made backup.
    on_hangup(lambda: sys.exit(HUNG_UP))
    try:
        check_root_named_the_site(name)
        with keeping_owner(data_path()):
            _run_on_site(name)
    except SettingError as refusal:
        if "--traceback" in sys.argv:
            raise
        sys.exit(str(refusal))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def on_hangup(stop: Callable[[], object]) -> None:
    """Have SIGHUP call `stop`, unless `nohup` has asked for it to be ignored."""
    terminals = [output for output in (1, 2) if os.isatty(output)]

    def hang_up(*details: object) -> None:
        """Stop once. The shell and the kernel each send a signal."""
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        # Writing to a closed terminal fails, and Python would then exit with an error.
        for output in terminals:
            os.dup2(os.open(os.devnull, os.O_WRONLY), output)
        stop()

    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, hang_up)


def _run_offline(name: str) -> None:
    """Run a command that needs no settings. Most are over in moments, so start-up matters."""
    # No array here is large enough for NumPy's own threads, which spin as they start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    settings.configure()
    load_command_class("tables", name).run_from_argv(sys.argv)


def _run_on_site(name: str) -> None:
    """Run a command that needs the site's settings."""
    from django.db import DatabaseError
    from django.utils.autoreload import DJANGO_AUTORELOAD_ENV

    from blackjack_site.hosting.heap import share_one_heap

    if name == "serve":
        share_one_heap()
    if name == "runserver":
        os.environ.setdefault("BLACKJACK_DEBUG", "true")
        # Django's own handler lets a browser guess that its copy of an edited file is still good.
        sys.argv += [] if "--nostatic" in sys.argv else ["--nostatic"]
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blackjack_site.settings")
    chosen_elsewhere = any(word.startswith("--settings") for word in sys.argv)
    if not chosen_elsewhere:
        # Django would swallow a refusal, and then fail for want of the settings.
        import_module(os.environ["DJANGO_SETTINGS_MODULE"])
    from blackjack_site.hosting import claims, startup

    reloading = DJANGO_AUTORELOAD_ENV in os.environ
    if name in MIGRATING_COMMANDS and not chosen_elsewhere and not reloading:
        django.setup()
        claim = claims.new_claim()
        with claim.migrating():
            startup.bring_up_to_date(claim)
    try:
        execute_from_command_line(sys.argv)
    except DatabaseError as error:
        raise startup.unusable_database(error) from error
