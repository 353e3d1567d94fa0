#!/usr/bin/env python3
"""Run a management command from a checkout."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

LOCAL_ENVIRONMENT = Path(__file__).resolve().parent / ".venv"

if __name__ == "__main__":
    # After `make run`, a plain `python manage.py` should work without activating anything.
    local_python = LOCAL_ENVIRONMENT / "bin" / "python"
    outside = Path(sys.prefix).resolve() != LOCAL_ENVIRONMENT.resolve()
    if not find_spec("servestatic"):
        if outside and local_python.exists():
            os.execv(local_python, [str(local_python), *sys.argv])
        sys.exit("The dependencies are not installed. Run `make install` first.")

    from blackjack_site.command import main

    main()
