"""What a managed pupil may do at tables, and how that follows the teacher's settings."""

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tables.engine.errors import RefusalError
from tables.engine.rules import STRIP
from tables.management.commands.audit import audit
from tables.play.chat import services as chat
from tables.play.models.tables import Table, TableKind
from tables.play.services import host_controls, moves, seating
from tests.clubs.serving import post
from tests.helpers.frames import frame_of
from tests.helpers.playing import Game
from tests.helpers.sockets import Socket, handshake, log_in, session_of

SWITCHES = {"allows_chat": True, "allows_public_tables": True, "allows_side_bets": True}


@pytest.fixture
def pupil(room, ann):
    ann.managed_by = room
    ann.save()
    return ann


@pytest.fixture
def switch(room, django_capture_on_commit_callbacks):
    def change(**switches):
        for name, value in switches.items():
            setattr(room, name, value)
        with django_capture_on_commit_callbacks(execute=True):
            room.save(update_fields=switches)

    return change


def test_a_pupil_can_neither_open_nor_sit_at_nor_watch_a_public_table(pupil, bob):
    game, browser = Game(bob, kind=TableKind.PUBLIC), log_in(pupil)
    for answer in (
        browser.get(f"/tables/{game.code}/"),
        browser.post(f"/tables/{game.code}/join/"),
    ):
        assert (answer.status_code, "turned public tables off" in answer.text) == (403, True)
    assert 'value="public"' not in browser.get("/tables/new/").text
    opening = browser.post("/tables/new/", {"kind": "public", "rules": "strip"})
    assert "turned public tables off" in opening.text
    with pytest.raises(RefusalError, match="turned public tables off"):
        seating.sit_down(code=game.code, player=pupil)
    with pytest.raises(RefusalError, match="turned public tables off"):
        Game(pupil, kind=TableKind.PUBLIC)
    assert Table.objects.count() == 1
    assert browser.post("/tables/new/", {"kind": "link", "rules": "strip"}).status_code == 302


def test_turning_public_tables_off_stands_and_pays_and_play_now_leads_elsewhere(pupil, bob, switch):
    switch(allows_public_tables=True)
    game = Game(bob, pupil, kind=TableKind.PUBLIC).stack("10 10 10 10 10 7").bet().bet(player=pupil)
    switch(allows_public_tables=False)
    assert game.code not in log_in(pupil).post("/play/", {"now": "yes"}).url
    assert frame_of(game.move("stand"))["players"] == ["bob"]
    assert (game.balance(pupil), audit(shoes=False)) == (STRIP.currency.opening + 10, [])


def test_side_bets_are_returned_refused_and_not_offered_until_they_are_allowed(pupil, bob, switch):
    switch(allows_side_bets=True)
    game = Game(pupil, bob).stack("10 10 10 9 9 8").bet_boxes("20 pairs 10").bet(player=bob)
    before = game.run_to_the_end().balance()
    game.bet_boxes("20 pairs 10")
    switch(allows_side_bets=False)
    you = frame_of(game)["you"]
    assert (game.balance(), you["news_code"], you["side_bets"]) == (before, "side_bets_off", [])
    assert you["default_boxes"] == [{"amount": 20, "pairs": 0, "three_card": 0}]
    assert frame_of(game, bob)["you"]["side_bets"] == ["pairs", "three_card"]
    with pytest.raises(RefusalError, match="turned side bets off"):
        moves.place_bet(**game.command(), seed="seed")
    with pytest.raises(RefusalError, match="turned side bets off"):
        game.bet_boxes("20 / 20 21+3 10")
    assert audit(shoes=False) == []
    switch(allows_side_bets=True)
    assert game.bet_boxes("20 pairs 10").balance() == before - 30


def test_the_page_offers_a_pupil_no_chat_and_teaches_no_side_bet(pupil, bob):
    game = Game(bob, pupil)
    page = log_in(pupil).get(f"/tables/{game.code}/").text
    assert '<div id="chat-on" hidden>' in page
    assert "Pairs, on or off" not in page
    assert "Pairs, on or off" in log_in(bob).get(f"/tables/{game.code}/").text
    with pytest.raises(RefusalError, match="turned chat off"):
        chat.say(code=game.code, player_id=pupil.pk, text="Hello")


def test_a_removals_reason_is_no_way_to_chat_with_a_pupil(pupil, bob):
    for host, other in [(bob, pupil), (pupil, bob)]:
        game = Game(host, other)
        host_controls.remove_player(
            code=game.code, player_id=host.pk, name=other.username, reason="Write to me"
        )
        assert game.table.sittings.values_list("ending", "removal_reason").get(player=other) == (
            "removed",
            "",
        )


def test_the_lobby_lists_no_public_table_for_a_pupil(server, pupil, bob):
    code = Game(bob, kind=TableKind.PUBLIC).code
    for player, is_listed in [(pupil, False), (bob, True)]:
        with connect(**handshake(server.url, "/ws/lobby/", session_of(player))) as lobby:
            assert (code in lobby.recv(20)) == is_listed
        assert (code in log_in(player).get("/").text) == is_listed


def test_open_sockets_follow_the_teachers_settings(start_server, room, olga, pupil, bob):
    game, public, server = Game(bob, pupil), Game(bob, kind=TableKind.PUBLIC), start_server()
    chat.say(code=game.code, player_id=bob.pk, text="First secret")
    turned_away = Socket(server, public.code, pupil)
    assert "turned public tables off" in turned_away.expect("refusal", "table")["text"]

    friend, socket = Socket(server, game.code, bob), Socket(server, game.code, pupil)
    assert socket.expect("chat")["off"] == "Your teacher has turned chat off."
    assert "turned chat off" in socket.refused("chat", text="Hello")
    assert "turned side bets off" in socket.refused("typed", text="d 20 pairs 10")
    assert "turned side bets off" in socket.refused("bet", boxes=[{"amount": 20, "pairs": 10}])
    assert socket.send("pay_table").expect("pay_table")["side_bets"] == []
    assert "secret" not in "".join(socket.received)

    def save_settings(**switches):
        fields = {"name": room.name} | dict.fromkeys(switches, "on")
        post(server, session_of(olga), f"{room.get_absolute_url()}settings/", **fields)

    save_settings(**SWITCHES)
    socket.until(lambda table: table["you"]["side_bets"])
    assert "First secret" in socket.expect("chat")["html"]
    watcher = Socket(server, public.code, pupil).sync()

    save_settings()
    assert socket.expect("chat")["html"] == ""
    friend.send("chat", text="Second secret").expect("chat", where=lambda m: "Second" in m["html"])
    socket.send("me").expect("me")
    assert "Second" not in "".join(socket.received)
    assert "turned public tables off" in watcher.expect("refusal")["text"]
    with pytest.raises(ConnectionClosed):
        watcher.expect("nothing")
