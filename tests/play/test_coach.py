"""The coach, the sitting and the farewell, over real sockets."""

import json

from tables.engine.rules import STRIP
from tests.helpers.playing import Game, last_play, with_chart
from tests.helpers.sockets import Socket
from tests.server import wait_until


def line(socket):
    """The coach's next message that has a line on the round now on the felt."""
    return socket.expect(
        "coach", where=lambda m: m["line"] and m["line"]["round"] == socket.table["round"]
    )


def test_the_coach_speaks_after_each_round_and_the_sitting_outlasts_a_reload(server, ann, bob):
    with_chart(STRIP)
    game = Game(ann)
    socket, watcher = Socket(server, game.code, ann), Socket(server, game.code, bob)

    game.stack("5 10 2 K")
    told = line(socket.play("bet", amount=20).play("stand"))
    first = socket.table["round"]
    assert told["line"] == {
        "code": "mistake",
        "round": first,
        "text": "Standing on 7 cost $4.44 on average. "
        "Hit: you can't bust, and 7 is too weak to stand on.",
        "tone": "mistake",
        "url": f"/rounds/{first}/?step=4",
    }
    game.stack("10 10 9 K")
    told = line(socket.play("bet", amount=10).play("stand"))
    assert told["line"]["text"] == "Well played. The right play lost this time."
    game.stack("5 10 4 6 10")
    told = line(socket.play("bet").play("stand"))
    assert told["line"]["text"].startswith("You won, but standing on 9 cost $")
    assert told["sitting"]["trail"] == [0, -20, -30, -20]
    assert (told["sitting"]["decisions"], told["sitting"]["mistakes"]) == (3, 2)
    assert Socket(server, game.code, ann).expect("coach") == told
    wait_until(lambda: not ann.plays.filter(is_graded=False).exists())
    assert [play.graded.mistakes for play in ann.plays.order_by("pk")] == [1, 0, 1]

    assert socket.send("coaching", level="off").expect("coach")["line"] is None
    assert "off, after, warn" in socket.refused("coaching", level="loud")

    farewell = socket.send("leave").expect("farewell")
    assert Socket(server, game.code, ann).expect("farewell") == farewell
    recap = farewell["recap"]
    assert (farewell["text"], recap["rounds"], recap["net_text"]) == (
        "You left the table.",
        3,
        "-$20",
    )
    assert recap["worst"][1] == {
        "text": "Hard 7 against 10: Stand cost $4.44 on average. Best: Hit.",
        "url": f"/rounds/{first}/?step=4",
    }
    assert recap["drill_url"].endswith("cells=hard-9-6%2Chard-7-10")
    assert socket.send("sit").expect("coach")["sitting"]["rounds"] == 0

    watcher.sync(game.table.version)
    assert not {json.loads(text)["type"] for text in watcher.received} & {"coach", "farewell"}


def test_a_warning_stops_only_a_mistake_and_counts_as_a_hint(server, ann):
    with_chart(STRIP)
    game = Game(ann).stack("5 10 2 K 3 2 10 9 10 K")
    socket = Socket(server, game.code, ann).play("bet").play("hit", check=True)
    warning = socket.send("typed", text="s", check=True).expect("warning")
    assert (warning["move"], warning["best"]) == ("stand", "hit")
    assert warning["text"].startswith("Standing on 10 would cost $")
    assert "two cards" in socket.refused("double", check=True)
    hint = socket.send("hint").expect("hint")
    assert (hint["move"], hint["text"]) == ("hit", "You can't bust.")
    socket.play("stand")
    assert [move.hinted for move in last_play(ann).moves] == [False, True]

    game.stack("5 10 2 K")
    socket.send("allow_hints", on=False).until(lambda table: not table["hints"])
    assert socket.play("bet").play("stand", check=True).table["phase"] == "betting"


def test_a_move_that_only_the_cards_left_make_right_gets_no_warning(server, ann):
    with_chart(STRIP)
    game = Game(ann).stack("4 10 4 K 4 4")
    socket = Socket(server, game.code, ann).play("bet").play("hit").play("hit")
    assert line(socket.play("stand", check=True))["line"]["tone"] == "good"


def test_a_removed_player_is_told_why_until_the_host_lets_them_back(server, ann, bob):
    game = Game(ann, bob)
    host, guest = Socket(server, game.code, ann), Socket(server, game.code, bob)
    guest.expect("coach")
    for _ in range(2):
        assert host.send("remove", name="bob", reason=" too\nslow").expect("barred")["names"] == [
            "bob"
        ]
    for socket in (guest, Socket(server, game.code, bob)):
        farewell = socket.expect("farewell")
        assert farewell["barred"]
        assert farewell["text"].endswith("The reason given: “too slow”")
    assert "removed you" in guest.refused("sit")
    assert "Only the host" in guest.refused("let_back", name="bob")
    assert "Only the host" in guest.refused("barred")

    assert host.send("let_back", name="BOB").expect("barred")["names"] == []
    assert not guest.expect("farewell")["barred"]
    guest.send("typed", text="sit").until(lambda table: table["you"]["seat"] == 1)
