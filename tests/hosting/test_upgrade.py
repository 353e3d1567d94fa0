"""A site that the released code made and served is taken over by today's, in mid-round."""

import subprocess
from contextlib import closing

import pytest

from tests.helpers.sockets import Socket
from tests.hosting.sites import CLEAN, fetch, play_as_guest, post
from tests.programs import find_program
from tests.server import ROOT

RELEASE_1 = "e6b3fb9"
APPLIED = "SELECT app, name FROM django_migrations ORDER BY id"
KEPT = [
    "SELECT id, username, password FROM tables_player ORDER BY id",
    "SELECT id, balance, hands_played FROM tables_bankroll ORDER BY id",
    "SELECT id, kind, amount, balance FROM tables_ledgerentry ORDER BY id",
    "SELECT id, status, log FROM tables_roundrecord ORDER BY id",
    "SELECT id, round_id, net FROM tables_play ORDER BY id",
]


@pytest.fixture(scope="module")
def released_code(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    archive = subprocess.run(
        [find_program("git"), "archive", RELEASE_1], cwd=ROOT, capture_output=True
    )
    if archive.returncode:
        pytest.xfail("A shallow clone lacks the commit of release 1.")
    subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
    return folder


def reach_a_decision(table):
    while "stand" not in table.sync().you["commands"]:
        table.play(next(c for c in ("decline", "bet", "start_again") if c in table.you["commands"]))


def test_a_round_begun_on_release_1_is_finished_on_this_one(either_site, released_code):
    site = either_site
    site.code = released_code
    *_, player = site.seat(("casino", 3), ("classic", 1), ("strip", 1), rounds=8)
    site.call("grade_and_waste_an_id")
    with site.server() as old, closing(Socket(old, player.code, session=player.session)) as table:
        reach_a_decision(table)
        before = table.table
        site.code = ROOT
        applied = site.query(APPLIED)
        for command in ("createsuperuser", "migrate -v0", "serve --port 0"):
            assert "Stop every server" in site.refusal(*command.split())
        assert site.query(APPLIED) == applied
        site.code = released_code
    site.do("shell", "-c", "SiteSettings(pk=1, signups_open=False).save()")
    stored = [site.query(sql) for sql in KEPT]

    site.code = ROOT
    new = site.server().start()
    assert [site.query(sql) for sql in KEPT] == stored
    assert CLEAN in site.do("audit")
    with closing(Socket(new, player.code, session=player.session).sync()) as table:
        for field in ("version", "round", "cards", "shoe"):
            assert table.table[field] == before[field]
        assert table.you["turn"] == before["you"]["turn"]
        assert "result" in table.play("stand").you
    pages = [f"/players/{player.name}/{page}" for page in ("", "history/", "history.csv")]
    for page in [*pages, f"/rounds/{before['round']}/", "/accounts/data.json", "/leaderboard/"]:
        assert fetch(new, page, Cookie=f"sessionid={player.session}").status == 200, page
    assert CLEAN in site.do("audit")

    post(new, "/play/", {"now": "yes", "guest": "yes"})
    assert site.query(KEPT[0]) == stored[0], "a site with closed sign-ups admitted a guest"
    site.do("shell", "-c", "SiteSettings.objects.update(signups_open=True)")
    play_as_guest(new)

    if not site.env["DATABASE_URL"]:
        new.stop()
        site.code = released_code
        [backup] = site.folder.glob("before-upgrade-*")
        site.do("restore", backup)
        assert [site.query(sql) for sql in KEPT] == stored, "going back loses nothing"
