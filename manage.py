#!/usr/bin/env python3
"""Run a management command from a checkout."""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent
LOCAL_ENVIRONMENT = CHECKOUT / ".venv"


def move_to_local_environment() -> None:
    """Run this command again in the environment that `make run` uses, set up if need be."""
    install = ["make", "--silent", "install", f"PYTHON={sys.executable}"]
    if (
        Path(sys.prefix).resolve() == LOCAL_ENVIRONMENT.resolve()
        or not shutil.which("make")
        or subprocess.call(install, cwd=CHECKOUT, stdin=subprocess.DEVNULL, stdout=sys.stderr)
    ):
        sys.exit("The dependencies are not installed. Run `pip install -r requirements/run.txt`.")
    python = str(LOCAL_ENVIRONMENT / "bin" / "python")
    os.execv(python, [python, *sys.argv])


if __name__ == "__main__":
    if not find_spec("axes"):
        move_to_local_environment()

    from blackjack_site.command import main

    main()
