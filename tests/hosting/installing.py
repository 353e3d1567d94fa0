"""Installing as the manual says, far from the checkout. `make test-install` runs this."""

import os
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.helpers.sockets import Socket
from tests.hosting.sites import CLEAN, fetch, post, session_in, sign_up
from tests.server import ROOT, Server

PAGES = ("/", "/drill/", "/rules/", "/strategy/", "/leaderboard/", "/players/ann/", "/admin/login/")
WITH_WHEELS = (
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
)
AGENT = """
import gymnasium
from gymnasium.utils.env_checker import check_env

env = gymnasium.make("tables.agents:Blackjack-v0", rules="strip", cards_seen=True)
check_env(env.unwrapped, skip_render_check=True)
gymnasium.wrappers.FlattenObservation(env).reset()

from tables.agents import Action, Observation, evaluate

def policy(seen):
    return Action.DECLINE if Action.DECLINE in seen.actions else int(seen.total < 17)

print(round(evaluate(policy, "strip", takes=Observation).value, 3))
"""


class Installed(Server):
    """`blackjack serve`, in an environment of its own, for a user with a new home folder."""

    def __init__(self, folder, requirements):
        super().__init__()
        self.folder, self.home = folder, folder / "home"
        self.program = folder / "environment" / "bin" / "blackjack"
        self.env = {"HOME": str(self.home), "PATH": os.defpath}
        subprocess.run([sys.executable, "-m", "venv", folder / "environment"], check=True)
        pip = [self.program.with_name("pip"), "install", "--quiet", *requirements]
        subprocess.run(pip, cwd=folder, check=True)

    def command(self):
        return [self.program, "serve", "--port", str(self.port)]

    def run(self, *words, **env):
        options = {"cwd": self.folder, "env": {**self.env, **env}, "text": True, "timeout": 120}
        result = subprocess.run([self.program, *words], capture_output=True, **options)
        return result.stdout + result.stderr


def from_wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)
    return [next(folder.glob("*.whl"))]


def from_git(folder):
    # Older pips want a host in the URL.
    return [f"blackjack-site[cluster] @ git+{ROOT.as_uri().replace('://', '://localhost')}"]


def at_lowest_versions(folder):
    """The lowest version that pyproject.toml allows of each dependency, and no numba."""
    pins = folder / "lowest.txt"
    options = "--resolution lowest-direct --extra cluster --no-emit-package numba --no-config"
    uv("compile", ROOT / "pyproject.toml", *options.split(), "--only-binary", ":all:", "-o", pins)
    assert {"daphne==4.2.2", "redis==8.2.1"} <= set(pins.read_text().split())
    return ["--no-deps", "-r", pins, ROOT]


def uv(*words):
    subprocess.run(
        [sys.executable, "-m", "uv", "pip", "--quiet", "--native-tls", *words], check=True
    )


@pytest.mark.parametrize("python", ["3.11", "3.14"])
@pytest.mark.parametrize("platform", WITH_WHEELS)
def test_the_lock_needs_no_compiler(platform, python, tmp_path):
    locks = ["run", "cluster"] + ["simulator"] * (platform != "x86_64-apple-darwin")
    for lock in locks:
        uv(
            *("install", "--dry-run", "--no-config", "--no-deps", "--require-hashes"),
            *("--only-binary", ":all:", "--python-platform", platform, "--python-version", python),
            *("--target", tmp_path, "-r", ROOT / "requirements" / f"{lock}.txt"),
        )


def test_a_wheel_with_the_extra_for_agents_has_the_environment_and_the_judge(tmp_path):
    [wheel] = from_wheel(tmp_path)
    python = Installed(tmp_path, [f"{wheel}[agents]"]).program.with_name("python")
    agent = [python, "-W", "error", "-c", AGENT]
    assert subprocess.check_output(agent, cwd=tmp_path) == b"-0.057\n"
    # The lowest version that pyproject.toml allows.
    subprocess.run([python, "-m", "pip", "install", "--quiet", "gymnasium==1.1.0"], check=True)
    assert subprocess.check_output(agent, cwd=tmp_path) == b"-0.057\n"


@pytest.mark.parametrize("source", [from_wheel, from_git, at_lowest_versions])
def test_an_installed_copy_serves_the_whole_site(source, tmp_path):
    with Installed(tmp_path, source(tmp_path)) as server:
        session = session_in(sign_up(server, "ann"))
        address = post(server, "/play/", {"rules": "strip"}, session).headers["Location"]

        files = set()
        for path in (*PAGES, address, "/healthz"):
            page = fetch(server, path, Cookie=f"sessionid={session}")
            assert page.status == 200, path
            files.update(re.findall(r'"(/static/[^"#]+)', page.text))
        assert len(files) > 3
        ours = ROOT / "tables" / "static"
        files.update(f"/static/{path.relative_to(ours)}" for path in ours.rglob("*.*"))
        statuses = {path: fetch(server, path, method="HEAD").status for path in files}
        assert statuses == dict.fromkeys(files, 200)

        with closing(Socket(server, Path(address).name, session=session).sync()) as table:
            while "stand" not in table.you["commands"]:
                table.play("bet" if "bet" in table.you["commands"] else "decline")
            assert table.send("hint").expect("hint")["options"]
            assert "result" in table.play("stand").you

    assert "Traceback" not in server.log
    assert "WARNING" not in server.log
    assert CLEAN in server.run("audit")
    [database] = tmp_path.rglob("blackjack.sqlite3")
    assert database.is_relative_to(server.home)
    refusal = server.run("serve", "--port", "0", REDIS_URL=f"unix://{tmp_path}/no-redis")
    assert ("cluster extra" if source is from_wheel else "Redis can't be used") in refusal
