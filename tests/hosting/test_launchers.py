"""The host that `make run` and the systemd unit give to `serve`."""

import os
import re
import subprocess
from string import Template

from tests.programs import find_program
from tests.server import ROOT


def make_run(*words, **exported):
    command = [find_program("make"), "--dry-run", "--assume-old=install", "run", *words]
    env = {"PATH": os.environ["PATH"], **exported}
    return subprocess.check_output(command, cwd=ROOT, env=env, text=True)


def test_only_makes_own_command_line_opens_the_site_to_the_network():
    assert "--host 127.0.0.1 --port 8000" in make_run(HOST="0.0.0.0")
    assert "--host 0.0.0.0 --port 8001" in make_run("HOST=0.0.0.0", "PORT=8001", HOST="laptop")


def test_the_unit_is_local_until_its_settings_name_a_host():
    unit = (ROOT / "docs" / "blackjack@.service").read_text()
    defaults = dict(re.findall(r"^Environment=(\w+)=(.*)", unit, re.MULTILINE))
    start = Template(re.search(r"^ExecStart=(.*)", unit, re.MULTILINE)[1])
    assert "serve --host 127.0.0.1 " in start.substitute(defaults)
    assert "serve --host 0.0.0.0 " in start.substitute(defaults, BLACKJACK_HOST="0.0.0.0")
