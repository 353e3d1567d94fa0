"""A site that the released code made and served is taken over by today's, in mid-round."""

import io
import subprocess
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from secrets import token_hex
from urllib.parse import quote

import pytest
from django.core.management import call_command

from tests.helpers.sockets import Socket
from tests.hosting.sites import CLEAN, fetch, play_as_guest, post, session_in, sign_up
from tests.programs import find_program
from tests.server import ROOT
from tests.tournaments.sockets import TournamentSocket

RELEASE_1, RELEASE_2 = "e6b3fb9", "0624a60"
APPLIED = "SELECT app, name FROM django_migrations ORDER BY id"
KEPT = [
    "SELECT id, username, password FROM tables_player ORDER BY id",
    "SELECT id, balance, hands_played FROM tables_bankroll ORDER BY id",
    "SELECT id, kind, amount, balance FROM tables_ledgerentry ORDER BY id",
    "SELECT id, status, log FROM tables_roundrecord ORDER BY id",
    "SELECT id, round_id, net FROM tables_play ORDER BY id",
]
KEPT_SINCE_RELEASE_2 = [
    *KEPT,
    "SELECT id, username FROM tables_player WHERE is_guest",
    "SELECT id, code, stage, hand, server_seed FROM tournaments_tournament WHERE day IS NULL"
    " ORDER BY id",
    "SELECT id, player_id, typed_name, hand, stack, place FROM tournaments_entry ORDER BY id",
    "SELECT id, entry_id, bet, log, net FROM tournaments_playedhand ORDER BY id",
]
# The cards are random, and a blackjack leaves no decision to stop at. These are enough to find one.
HANDS = 7
LIVE = {"stack": 1000, "smallest_bet": 10, "largest_bet": 50}
NO_HURRY = {"bet_seconds": 300, "decision_seconds": 300}


def checkout(commit, folder):
    archive = subprocess.run(
        [find_program("git"), "archive", commit], cwd=ROOT, capture_output=True
    )
    if archive.returncode:
        pytest.xfail("A shallow clone lacks the commits of the releases.")
    folder.mkdir()
    subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
    return folder


def reach_a_decision(table):
    while "stand" not in table.sync().you["commands"]:
        table.play(next(c for c in ("decline", "bet", "start_again") if c in table.you["commands"]))


def open_tournament(server, organiser, guest, kind, **fields):
    """Open a tournament by its form, have a guest join it as Mia, and return its code."""
    fields |= {"name": "Quiz night", "hands": HANDS, "rules": "strip", "once": token_hex()}
    opened = post(server, f"/tournaments/new/?kind={kind}", fields, organiser)
    assert opened.status == 302, opened.text
    address = opened.headers["Location"]
    assert post(server, address, {"name": "Mia", "once": token_hex()}, guest).status == 302
    return Path(address).name


class Room:
    """A guest's socket on a tournament, and the organiser's big screen if it is live."""

    def __init__(self, server, code, guest, organiser=None):
        self.sockets = ExitStack()
        self.guest = self.open(TournamentSocket(server, code, session=guest))
        if organiser:
            self.screen = self.open(TournamentSocket(server, code, session=organiser, screen=True))

    def open(self, socket):
        return self.sockets.enter_context(closing(socket)).sync()

    def start(self):
        self.screen.say("start")
        self.guest.reach("betting")
        return self

    def play(self, until=lambda frame: False):
        """Stand on each hand, up to a frame that meets a condition or else to the end."""
        guest = self.guest
        while not until(frame := guest.table) and not frame["tournament"].get("over"):
            offered, hand = frame["you"]["commands"], frame["tournament"]["hand"]
            if wanted := [c for c in ("bet", "decline", "stand", "next_hand") if c in offered]:
                guest.play(wanted[0])
            elif frame["tournament"]["stage"] == "result":
                self.screen.say("next_hand", hand=hand)
                guest.until(lambda frame: frame["tournament"]["stage"] != "result")
            else:
                guest.expect("table")
        return frame

    def close(self):
        self.sockets.close()


def is_in_a_later_hand(frame):
    return frame["tournament"]["hand"] > 1 and "stand" in frame["you"]["commands"]


def page(server, path, session):
    response = fetch(server, path, Cookie=f"sessionid={session}")
    assert response.status == 200, path
    return response.text


def verify(receipt, folder):
    (path := folder / "receipt.json").write_text(receipt)
    call_command("verify", path, stdout=(printed := io.StringIO()))
    assert "The receipt holds" in printed.getvalue()


def check_results(server, code, guest, organiser, folder):
    address = f"/tournaments/{code}/"
    assert "Mia" in page(server, f"{address}results/", guest)
    assert page(server, f"{address}results.csv", organiser).count("Mia") == HANDS
    verify(page(server, f"{address}receipt.json", guest), folder)


def test_a_round_begun_on_release_1_is_finished_on_this_one(either_site, tmp_path):
    site, released_code = either_site, checkout(RELEASE_1, tmp_path / "release")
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
    with closing(Socket(new, player.code, session=player.session).sync()) as table:
        for field in ("version", "round", "cards", "shoe"):
            assert table.table[field] == before[field]
        assert table.you["turn"] == before["you"]["turn"]
        assert "result" in table.play("stand").you
    own = [f"/players/{player.name}/{end}" for end in ("", "history/", "history.csv")]
    for path in [*own, f"/rounds/{before['round']}/", "/accounts/data.json", "/leaderboard/"]:
        page(new, path, player.session)

    post(new, "/play/", {"now": "yes", "guest": "yes"})
    assert site.query(KEPT[0]) == stored[0], "a site with closed sign-ups admitted a guest"
    site.do("shell", "-c", "SiteSettings.objects.update(signups_open=True)")
    # Release 1 had no guests and no tournaments.
    guest, _ = play_as_guest(new)
    code = open_tournament(new, player.session, guest, "live", **LIVE, **NO_HURRY)
    with closing(Room(new, code, guest, player.session)) as room:
        room.start().play()
    check_results(new, code, guest, player.session, tmp_path)
    assert CLEAN in site.do("audit")

    if not site.env["DATABASE_URL"]:
        new.stop()
        site.code = released_code
        [backup] = site.folder.glob("before-upgrade-*")
        site.do("restore", backup)
        assert [site.query(sql) for sql in KEPT] == stored, "going back loses nothing"


def test_a_guest_of_release_2_finishes_a_round_a_tournament_and_homework(either_site, tmp_path):
    site = either_site
    site.env["TEST_DECISION_SECONDS"] = "300"
    site.code = checkout(RELEASE_2, tmp_path / "release")
    with site.server() as old, ExitStack() as sockets:
        organiser, (guest, table_code) = session_in(sign_up(old, "olga")), play_as_guest(old)
        closes = f"{datetime.now(UTC) + timedelta(days=2):%Y-%m-%dT%H:%M}"
        live = open_tournament(old, organiser, guest, "live", **LIVE, **NO_HURRY)
        homework = open_tournament(old, organiser, guest, "homework", closes=closes)
        table = sockets.enter_context(closing(Socket(old, table_code, session=guest)))
        reach_a_decision(table)
        reach_a_decision(table.play("stand"))
        before = {
            code: sockets.enter_context(closing(room)).play(is_in_a_later_hand)
            for code, room in [
                (live, Room(old, live, guest, organiser).start()),
                (homework, Room(old, homework, guest)),
            ]
        }
    stored = [site.query(sql) for sql in KEPT_SINCE_RELEASE_2]
    assert all(stored)

    site.code = ROOT
    new = site.server().start()
    assert [site.query(sql) for sql in KEPT_SINCE_RELEASE_2] == stored
    for path in [f"/tables/{table_code}/", f"/tournaments/{live}/", f"/tournaments/{homework}/"]:
        page(new, path, guest)
    with closing(Socket(new, table_code, session=guest).sync()) as resumed:
        for field in ("version", "round", "cards", "shoe"):
            assert resumed.table[field] == table.table[field]
        assert "result" in resumed.play("stand").you
        resumed.play("shuffle")
    for code, leader in [(live, organiser), (homework, None)]:
        with closing(Room(new, code, guest, leader)) as room:
            assert room.guest.table["cards"] == before[code]["cards"]
            assert room.guest.you["commands"] == before[code]["you"]["commands"]
            room.play()
    assert post(new, f"/tournaments/{homework}/end/", {"once": "end"}, organiser).status == 302

    for code in (live, homework):
        check_results(new, code, guest, organiser, tmp_path)
    [(shoe,)] = site.query("SELECT DISTINCT shoe_id FROM tables_roundrecord WHERE log != ''")
    verify(page(new, f"/shoes/{shoe}/receipt.json", guest), tmp_path)
    [(_, name)] = site.query(KEPT_SINCE_RELEASE_2[len(KEPT)])
    own = [f"/players/{quote(name)}/{end}" for end in ("", "history/", "history.csv")]
    for path in [*own, "/", f"/rounds/{table.table['round']}/", "/accounts/data.json"]:
        page(new, path, guest)
    assert CLEAN in site.do("audit")
