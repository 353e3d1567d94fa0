"""Guests on real servers, whose session is lost to a new machine or to a neighbouring site."""

import sqlite3
from contextlib import closing
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from django.core import signing

from tables.accounts.models import key_digest
from tests.cases import CASES
from tests.helpers.sockets import Socket
from tests.hosting.sites import Site, fetch

OLD = "z" * 32


class Browser:
    """Keeps cookies by host and not by port, as every browser does."""

    def __init__(self):
        self.jar = CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.jar))

    def open(self, url, **fields):
        return self.opener.open(url, urlencode(fields).encode() or None, timeout=30)

    def cookie(self, name):
        return next(cookie.value for cookie in self.jar if cookie.name == name)

    def play_now(self, server):
        self.open(server.url)
        token = self.cookie("csrftoken")
        return self.open(f"{server.url}/play/", now=1, guest=1, csrfmiddlewaretoken=token).url

    def is_seated(self, server, table):
        code = table.split("/")[-2]
        self.open(f"{server.url}/tables/{code}/")
        with closing(Socket(server, code, session=self.cookie("sessionid"))) as socket:
            return socket.sync().you["seat"] is not None


def test_a_guest_outlasts_a_second_site_on_the_host_and_a_restore_on_a_new_machine(site, tmp_path):
    browser, backup = Browser(), tmp_path / "site.backup"
    with closing(Site(tmp_path / "other", site.pattern)) as other:
        first, second = (each.prepare().server().start() for each in (site, other))
        tables = {server: browser.play_now(server) for server in (first, second)}
        assert all(browser.is_seated(server, table) for server, table in tables.items())
        site.do("backup", backup)
        second.stop()
        other.do("restore", backup)
        assert browser.is_seated(second.start(), tables[first])
        assert other.query("SELECT count(*) FROM tables_player") == [(1,)]


def test_a_guest_of_release_2_is_known_on_a_new_machine_by_their_old_session(either_site, tmp_path):
    backup = tmp_path / "release 2.backup"
    with closing(sqlite3.connect(backup)) as released:
        released.executescript((CASES / "release_2.sql").read_text(encoding="utf-8"))
        stored = signing.dumps({"_auth_user_id": "5"}, key="the old machine's", compress=True)
        released.execute("INSERT INTO django_session VALUES (?, ?, '2999-01-01')", [OLD, stored])
        released.execute("UPDATE tournaments_entry SET typed_name = 'Mia' WHERE id = 1")
        released.commit()
        [(accounts,)] = released.execute("SELECT min(session_key) FROM django_session")
    either_site.do("restore", backup)
    assert either_site.query("SELECT typed_key FROM tournaments_entry WHERE id = 1") == [("mia",)]
    [(closes,)] = either_site.query("SELECT deadline FROM tournaments_tournament WHERE id = 3")
    assert str(closes).startswith("2026-12-27 12:00")
    server = either_site.server().start()
    page = fetch(server, "/", Cookie=f"sessionid={OLD}")
    assert "Guest 5410" in page.text
    assert "guest_" in str(page.headers.get_all("Set-Cookie"))
    assert "Log in" in fetch(server, "/", Cookie=f"sessionid={accounts}").text


def test_a_guest_of_release_2_outlasts_a_second_site_that_they_open_first(site, tmp_path):
    browser = Browser()
    with closing(Site(tmp_path / "other", site.pattern)) as other:
        first, second = (each.prepare().server().start() for each in (site, other))
        table = browser.play_now(first)
        # As the upgrade leaves them: the browser holds only a session, whose key is the guest's.
        digest = key_digest(browser.cookie("sessionid"))
        site.query(f"UPDATE tables_guestkey SET digest = '{digest}'")
        site.query("DELETE FROM django_session")
        [key] = [cookie for cookie in browser.jar if cookie.name.startswith("guest_")]
        browser.jar.clear(key.domain, key.path, key.name)
        browser.play_now(second)
        assert browser.is_seated(first, table)
