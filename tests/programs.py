"""Private PostgreSQL and Redis servers on free loopback ports.

`python -m tests.programs COMMAND...` runs a command with DATABASE_URL and REDIS_URL set to a pair.
"""

import os
import pwd
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.server import free_port, is_listening, wait_until


def find_program(name):
    """A program's path. Without the program, the test is skipped."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    folders = [os.environ["PATH"], "/usr/sbin", *map(str, debian)]
    path = shutil.which(name, path=os.pathsep.join(folders))
    return path or pytest.skip(f"{name} is not installed, so the tests that need it can't run.")


def certificate_in(folder):
    """The paths of a new certificate for 127.0.0.1, and of its key."""
    request = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    names = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    command = [find_program("openssl"), *request.split(), *names.split()]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "fullchain.pem", folder / "privkey.pem"


class Program:
    """A server with a port and a folder of its own, which it keeps through restarts."""

    stop_signal = signal.SIGTERM
    user = None

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="blackjack-program-"))
        self.process = None

    def give_up_root(self):
        """For a program that refuses to run as root."""
        if os.geteuid() == 0:
            self.user = pwd.getpwnam("nobody")
            os.chown(self.folder, self.user.pw_uid, self.user.pw_gid)

    def launch(self, *command):
        owner = {"user": self.user.pw_uid, "group": self.user.pw_gid} if self.user else {}
        with (self.folder / "log").open("ab") as log:
            return subprocess.Popen(
                list(map(str, command)), cwd=self.folder, stdout=log, stderr=log, **owner
            )

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def answers(self):
        return is_listening(self.port)

    def start(self):
        self.process = self.launch(*self.command())
        wait_until(lambda: self.process.poll() is not None or self.answers(), 60)
        assert self.process.poll() is None, self.log
        return self

    def stop(self, how=None):
        if self.process and self.process.poll() is None:
            self.process.send_signal(how or self.stop_signal)
            self.process.wait(60)

    def restart(self, how=None):
        self.stop(how)
        return self.start()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)


class Postgres(Program):
    """PostgreSQL. Stopping it with `CRASH` makes it recover from its log when it next starts."""

    stop_signal = signal.SIGINT
    CRASH = signal.SIGQUIT

    def __init__(self, *settings):
        self.programs = Path(find_program("initdb")).resolve().parent
        super().__init__()
        self.settings = ["listen_addresses=127.0.0.1", *settings]
        self.settings.append(f"unix_socket_directories={self.folder}")
        self.url = f"postgres://blackjack@127.0.0.1:{self.port}/postgres"
        self.databases = 0
        self.give_up_root()
        options = ["--username=blackjack", "--auth=trust", "--encoding=UTF8", "--no-locale"]
        made = self.launch(self.programs / "initdb", "--no-sync", *options, "data").wait()
        assert made == 0, self.log

    def command(self):
        settings = [f"--{setting}" for setting in self.settings]
        return [self.programs / "postgres", "-D", "data", "-p", self.port, *settings]

    def answers(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True

    def new_database(self):
        """The URL of an empty database."""
        self.databases += 1
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE site{self.databases}")
        return self.url.removesuffix("postgres") + f"site{self.databases}"


class PgBouncer(Program):
    """PgBouncer before one database, with its own defaults, which include session mode."""

    def __init__(self, database_url):
        self.program = find_program("pgbouncer")
        super().__init__()
        self.give_up_root()
        self.url = f"postgres://blackjack@127.0.0.1:{self.port}/site"
        behind = urlsplit(database_url)
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\nsite = host=127.0.0.1 port={behind.port} dbname={behind.path[1:]}"
            f" user=blackjack\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\n"
            "auth_type = any\nunix_socket_dir =\n"
        )

    def command(self):
        return [self.program, "pgbouncer.ini"]


class Redis(Program):
    def __init__(self):
        self.program = find_program("redis-server")
        super().__init__()
        self.url = self.database(0)

    def database(self, number):
        return f"redis://127.0.0.1:{self.port}/{number}"

    def command(self):
        return [self.program, "--bind", "127.0.0.1", "--port", self.port, "--save", ""]


def run_on_cluster(command):
    # Tests of durability start servers of their own, so this one need not wait for the disk.
    with Postgres("fsync=off") as postgres, Redis() as redis:
        urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        return subprocess.call(command, env={**os.environ, **urls})


if __name__ == "__main__":
    try:
        sys.exit(run_on_cluster(sys.argv[1:]))
    except pytest.skip.Exception as missing:
        sys.exit(missing.msg)
