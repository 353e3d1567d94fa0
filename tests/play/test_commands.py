"""Commands over real sockets to a real server."""

import json

import pytest
from django.test import override_settings
from django.utils import timezone

from tables.accounts.models import Player
from tables.engine.rules import CLASSIC
from tables.play.models.tables import TableKind
from tests.helpers.playing import Game
from tests.helpers.sockets import Socket
from tests.server import wait_until

LOST = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}


def test_wrong_and_malformed_messages_get_their_cause_and_change_nothing(server, ann):
    game = Game(ann)
    socket = Socket(server, game.code, ann).sync()
    turn, version = socket.you["turn"], game.table.version
    bet = {"type": "bet", "turn": turn, "seed": "a"}
    causes = {
        "{": "not valid JSON",
        "[" * 5000: "not valid JSON",
        "9" * 5000: "not valid JSON",
        "[]": 'object with a "type"',
        "x" * 100_000: "too long",
        b"\x00": "not binary",
        json.dumps({"type": "cheat"}): '"cheat" is not a command',
        json.dumps({"type": "hit"}): 'needs "turn"',
        json.dumps({"type": "hit", "turn": turn}): "No round is in play",
        json.dumps({"type": "chat", "text": 5}): 'needs "text"',
        json.dumps({"type": "show_count"}): 'needs "on"',
        json.dumps({"type": "cards", "turn": turn, "cards": "AS"}): "Only a demo table",
        json.dumps({**bet, "amount": "ten"}): '"ten" is not an amount',
        json.dumps({**bet, "amount": -10}): "negative",
        json.dumps({**bet, "amount": 10.5}): "not a whole number",
        json.dumps({**bet, "amount": [10]}): "not an amount",
        json.dumps({**bet, "amount": 15}): "not a multiple of $10",
        json.dumps({**bet, "seed": "a,b"}): "A seed is 1 to 64",
    }
    codes = []
    for message, cause in causes.items():
        socket.connection.send(message)
        refusal = socket.expect("refusal")
        assert cause in refusal["text"]
        codes.append(refusal["code"])
    assert codes[3:7] == ["bad_message", "too_long", "bad_message", "unknown_command"]
    assert codes[8] == "not_your_turn"
    assert codes[-6:] == ["bad_amount"] * 5 + ["bad_seed"]
    assert (game.table.version, game.balance()) == (version, 1000)


def test_two_tabs_that_send_the_same_command_act_once(server, ann):
    game = Game(ann).stack("2 10 3 7 2 2").bet()
    tabs = [Socket(server, game.code, ann).sync() for _ in range(2)]
    turn = tabs[0].you["turn"]
    tabs[0].play("hit")
    tabs[1].send("hit", turn=turn).expect("stale")
    assert tabs[1].expect("table")["you"]["hand"].count(" ") == 2
    assert len(game.view.seat(0).hands[0].cards) == 3


def test_each_command_is_for_those_whose_place_it_is(server, ann, bob, cat):
    game = Game(ann, bob).stack("10 10 9 9 9 9")
    host, guest, watcher = (Socket(server, game.code, player) for player in (ann, bob, cat))
    seated_only = "bet take_back sit_out hit stand double split insure decline surrender"
    for command in f"{seated_only} shuffle start_again hint draw clear_cards report leave".split():
        assert "no seat" in watcher.refused(command)
    assert "no seat" in watcher.refused("cards", cards="AS")
    assert "no seat" in watcher.refused("show_count", on=True)
    for outsider in (guest, watcher):
        assert "Only the host" in outsider.refused("remove", name="ann")
        assert "Only the host" in outsider.refused("allow_hints", on=False)
    assert "Only the host" in guest.refused("shuffle")

    host.play("bet")
    guest.play("bet")
    assert "not your turn" in guest.refused("hit")
    assert "no decision" in guest.refused("hint")
    assert watcher.until(lambda table: table["phase"] == "playing").you == {
        "seat": None,
        "commands": ["sit"],
        "letters": "sit, ?",
        "status_code": "watching",
        "status": "Waiting for ann.",
        "farewell": "",
    }
    assert watcher.table["cards"] == {"dealer": ["XX 9S"], "0": ["10C 9D"], "1": ["10D 9H"]}
    watcher.send("chat", text="<b>hi</b>")
    assert "&lt;b&gt;hi" in host.expect("chat", where=lambda chat: chat["html"].strip())["html"]
    version = game.table.version
    host.send("remove", name="cat").sync(version + 1)
    assert "removed you" in watcher.refused("chat", text="hi again")


def test_typed_letters_follow_the_phase(server, ann):
    game = Game(ann, rules=CLASSIC)
    socket = Socket(server, game.code, ann).sync()
    assert socket.you["letters"] == "d [bet], s [decks], i, q, ?"
    assert socket.play("typed", text=" S 4\r\n").table["notice"] == "Shuffling 4 decks."
    assert "Type one of: d [bet], s [decks], i, q, ?" in socket.refused("typed", text="h")
    game.stack("8 10 8 9 3 K 10")
    assert socket.play("typed", text="d $20").you["letters"] == "h, s, p, ?"
    assert "no surrender" in socket.refused("typed", text="q")
    assert "takes nothing after it" in socket.refused("typed", text="h 2")
    assert "Split a pair" in socket.send("typed", text="?").expect("help")["html"]
    socket.play("typed", text="p").play("typed", text="d")
    last_turn = socket.you["turn"]
    assert socket.play("typed", text="s").you["balance"] == 520
    socket.send("typed", text="q", turn=last_turn).expect("stale")
    report = socket.send("typed", text="i").expect("report")["html"]
    assert "<dt>Hands played</dt><dd>2</dd>" in report
    assert "<dt>Cards left in shoe</dt><dd>201</dd>" in report
    socket.send("typed", text="q").until(lambda table: table["you"]["seat"] is None)
    assert socket.you["farewell"] == "You left the table. You have 520 credits."


def test_a_demo_table_asks_for_each_card_by_name(server, ann):
    socket = Socket(server, Game(ann, kind=TableKind.DEMO).code, ann).play("bet")
    asked = []
    for card in ("q", "6♥", "TS"):
        asked.append(socket.you["status"])
        socket.play("typed", text=card)
    assert asked == ["Card for you", "Card for the dealer (hole card, face down)", "Card for you"]
    assert socket.play("cards", cards="9d, 2c").you["cards_ahead"] == "2C"


def test_a_hint_gives_each_value_marks_the_decision_and_can_be_turned_off(server, ann):
    game = Game(ann).stack("10 7 6 10 2").bet()
    socket = Socket(server, game.code, ann)
    options = socket.send("hint").expect("hint")["options"]
    assert [option["move"] for option in options] == ["surrender", "hit", "stand", "double"]
    assert options[1]["value"] == pytest.approx(-0.5347, abs=1e-4)
    socket.send("show_count", on=True).until(lambda table: "count" in table["you"])
    assert socket.you["count"]["running"] == -1
    socket.play("hit").send("allow_hints", on=False).until(lambda table: not table["hints"])
    assert "turned hints off" in socket.refused("hint")
    assert "count" not in socket.you
    socket.play("stand")
    assert [entry.hinted for entry in game.live.game.log if hasattr(entry, "by")] == [True, False]


def test_a_round_ends_and_pays_with_nobody_connected_and_across_a_kill(start_server, ann, bob):
    game = Game(ann, bob).stack("10 10 9 K K 9")
    server = start_server(TEST_DECISION_SECONDS="1")
    sockets = [Socket(server, game.code, player).play("bet") for player in (ann, bob)]
    server.kill()
    for socket in sockets:
        socket.close()
    assert game.live.in_play
    server.start()
    wait_until(lambda: not game.live.in_play)
    assert (game.balance(ann), game.balance(bob)) == (1010, 1010)


def test_the_heartbeat_makes_up_for_a_lost_frame(server, ann):
    game = Game(ann).stack("10 10 9 9")
    socket = Socket(server, game.code, ann).sync()
    with override_settings(CHANNEL_LAYERS=LOST):
        game.bet()
    socket.expect("heartbeat")
    assert socket.expect("table")["phase"] == "playing"
    assert wait_until(Player.objects.filter(online_until__gt=timezone.now()).first) == ann


def test_the_command_box_starts_again_and_has_words_for_one_who_has_left(server, ann):
    game = Game(ann)
    game.round("10 10 9 10", "stand", bet=1000)
    socket = Socket(server, game.code, ann)
    assert "a (start again)" in socket.refused("typed", text="")
    assert socket.play("typed", text=" Start  Again").you["balance"] == 1000
    socket.play("typed", text="q").connection.send('{"type": "typed", "text": "d"}')
    assert (
        socket.expect("refusal")["text"] == "You have no seat at this table. Type sit to take one."
    )
    socket.connection.send('{"type": "ping"}')
    assert socket.expect("pong")
