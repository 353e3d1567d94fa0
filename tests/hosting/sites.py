"""A whole site apart from the test database, run only through its commands, as an operator does."""

import gzip
import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from pathlib import Path
from secrets import token_hex
from typing import NamedTuple
from urllib.parse import urlencode

import psycopg

from tests.server import ROOT, Server

CLEAN = "The audit is clean"
PASSWORD = "green felt 21"


class Seated(NamedTuple):
    """A seated player, logged in."""

    name: str
    session: str
    code: str


class Site:
    """A data folder, and the variables that the site runs with."""

    def __init__(self, folder, pattern=None, **env):
        self.pattern, self.is_prepared = pattern, False
        self.folder, self.code = folder, ROOT
        self.database = folder / "blackjack.sqlite3"
        self.env = {
            "DJANGO_SETTINGS_MODULE": "tests.server_settings",
            "BLACKJACK_DATA_DIR": str(folder),
            "DATABASE_URL": "",
            "REDIS_URL": "",
            **env,
        }
        self.servers = []

    def run(self, *words, **env):
        command = [sys.executable, "manage.py", *map(str, words)]
        env = {**os.environ, **self.env, **env}
        return subprocess.run(
            command, cwd=self.code, env=env, capture_output=True, text=True, timeout=300, input=""
        )

    def do(self, *words, **env):
        """What a command prints. It must succeed."""
        result = self.run(*words, **env)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    def refusal(self, *words, **env):
        """The message of a command that must fail, in one plain paragraph."""
        result = self.run(*words, **env)
        assert result.returncode == 1, result.stdout + result.stderr
        assert len(result.stderr.splitlines()) == 1, result.stderr
        return result.stderr

    def call(self, function, *arguments):
        """Run a function of tests/hosting/inside.py in this site, and return its result."""
        code = f"from tests.hosting import inside; inside.answer({function!r}, *{arguments!r})"
        return json.loads(self.do("shell", "--no-imports", "-c", code))

    def prepare(self):
        """Skip the seconds that a first start takes, by copying a site that has had one."""
        if self.is_prepared or self.code != ROOT:
            return self
        self.is_prepared = True
        if not self.pattern:
            self.call("prepare")
        elif url := self.env["DATABASE_URL"]:
            address, name = url.rsplit("/", 1)
            pattern = self.pattern.prepare().env["DATABASE_URL"].rsplit("/", 1)[1]
            with psycopg.connect(f"{address}/postgres", autocommit=True) as connection:
                connection.execute(f"DROP DATABASE {name}")
                connection.execute(f"CREATE DATABASE {name} TEMPLATE {pattern}")
        else:
            self.folder.mkdir(mode=0o700, exist_ok=True)
            with self.pattern.prepare().connect() as pattern, self.connect() as copy:
                pattern.backup(copy)
        return self

    def seat(self, *tables, rounds=0):
        """Open tables, each given as a rule set and a number of players, and return the players."""
        return [Seated(*player) for player in self.prepare().call("seat", tables, rounds)]

    def server(self, **options):
        self.servers.append(Server(**{**self.env, **options}))
        self.servers[-1].folder = self.code
        return self.servers[-1]

    def connect(self):
        if self.env["DATABASE_URL"]:
            return closing(psycopg.connect(self.env["DATABASE_URL"], autocommit=True))
        return closing(sqlite3.connect(self.database, isolation_level=None, timeout=20))

    def query(self, sql):
        with self.connect() as connection:
            return connection.execute(sql).fetchall()

    def close(self):
        for server in self.servers:
            server.stop()
        for server in self.servers:
            assert "Traceback" not in server.log, server.log


def fetch(server, path, *, method="GET", body=None, **headers):
    """The response of a server, or over a connection, with its `text`. No redirect is followed."""
    given = isinstance(server, HTTPConnection)
    with closing(server if given else HTTPConnection("127.0.0.1", server.port, 30)) as connection:
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, path, body, headers)
        response = connection.getresponse()
        body = response.read()
        is_zipped = response.headers["Content-Encoding"] == "gzip"
        response.text = (gzip.decompress(body) if is_zipped else body).decode()
        return response


def post(server, path, fields, session=None):
    """Send a form, with a token of its own making, as a browser's first form has."""
    token = "t" * 32
    return fetch(
        server,
        path,
        method="POST",
        body=urlencode({**fields, "csrfmiddlewaretoken": token}),
        Cookie=f"csrftoken={token}" + (f"; sessionid={session}" if session else ""),
        Content_Type="application/x-www-form-urlencoded",
    )


def session_in(response):
    return SimpleCookie("; ".join(response.headers.get_all("Set-Cookie")))["sessionid"].value


def play_as_guest(server):
    """Press Play now as a visitor, and return the guest's login and their table's code."""
    reply = post(server, "/play/", {"now": "yes", "guest": "yes", "once": token_hex()})
    assert reply.status == 302, reply.text
    return session_in(reply), Path(reply.headers["Location"]).name


def sign_up(server, name):
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return post(server, "/accounts/signup/", fields)
