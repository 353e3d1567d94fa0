"""The site's own commands, as processes on the test's database."""

import os
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

from django.db import connection

from tests.server import ROOT


def site_environment():
    env = {**os.environ, "DJANGO_SETTINGS_MODULE": "tests.server_settings"}
    if connection.vendor == "postgresql":
        url = urlsplit(env["DATABASE_URL"])
        env["DATABASE_URL"] = url._replace(path=connection.settings_dict["NAME"]).geturl()
    return env


@contextmanager
def grader(*flags):
    command = [sys.executable, "manage.py", "grade", *flags]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=ROOT, env=site_environment(), text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()
