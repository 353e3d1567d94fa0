"""A token on a real server's sockets."""

import json
from contextlib import suppress
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tables.accounts.models import Player, SiteSettings
from tables.bots.models import BotToken
from tables.play.chat import services as chat
from tables.realtime import limits
from tests.helpers.bots import new_bot
from tests.helpers.playing import Game
from tests.helpers.sockets import Socket, bearer, handshake, session_of


def ending(socket):
    """The code of the `logged_out` message, and the close code that follows it."""
    code = socket.expect("logged_out")["code"]
    with pytest.raises(ConnectionClosed) as closed:
        socket.expect("nothing")
    return code, closed.value.rcvd.code


def test_a_bot_plays_with_no_cookie_or_origin_and_is_sent_no_chat(server, ann):
    bot = new_bot(ann)
    game = Game(bot, ann).stack("10S 10H 9C 9S 10D 8C").bet(player=ann)
    chat.say(code=game.code, player_id=ann.pk, text="Just between us")
    socket = Socket(server, game.code, bot).play("bet")
    assert (socket.you["hand"], socket.send("me").expect("me")["bot"]) == ("10S 9S", True)
    assert socket.refused("chat", text="Hello") == "Bots can't chat."
    assert "between us" not in "".join(socket.received)

    # A browser behind a proxy that adds a token of its own is still its player.
    opening = handshake(server.url, f"/ws/tables/{game.code}/", session_of(ann))
    opening["additional_headers"] |= bearer("the.proxys.own")
    with connect(**opening) as browser:
        assert json.loads(browser.recv(20))["you"]["seat"] == 1


def test_a_token_opens_only_games_and_reaches_no_log(server, ann):
    bot = new_bot(ann)
    code, secret = Game(bot).code, bot.secret
    for path in ("/ws/lobby/", "/ws/clubs/", "/ws/waiting/", "/ws/tv/bcdfghjk/"):
        assert ending(Socket(server, "", bot, path=path)) == ("not_allowed", 4401)
    with pytest.raises(InvalidStatus, match="403"):
        Socket(server, "", path=f"/ws/tables/{code}/?token={secret}")
    for path in (f"/{secret}", f"/api/history/?token={secret}", f"/api/{secret}/"):
        with pytest.raises(HTTPError):
            build_opener(ProxyHandler({})).open(Request(server.url + path, headers=bearer(secret)))
    bot.secret += "0"
    assert ending(Socket(server, code, bot)) == ("logged_out", 4401)
    server.stop()
    assert "404" in server.log
    assert secret[6:16] not in server.log


def test_no_command_is_taken_once_a_token_has_stopped_unannounced(server, ann, bob, cat):
    bots = [new_bot(owner, f"Robby {n}") for n, owner in enumerate((ann, ann, bob, cat))]
    game = Game(*bots)
    sockets = [Socket(server, game.code, bot).sync() for bot in bots]
    changes = [
        lambda: BotToken.objects.filter(bot=bots[0]).delete(),
        lambda: Player.objects.filter(pk=bots[1].pk).update(is_active=False),
        lambda: Player.objects.filter(pk=bob.pk).update(is_active=False),
        lambda: SiteSettings.objects.bulk_create([SiteSettings(bots_allowed=False)]),
    ]
    codes = []
    for socket, change in zip(sockets, changes, strict=True):
        change()
        # A heartbeat may have closed it already.
        with suppress(ConnectionClosed):
            socket.send("bet")
        codes.append(ending(socket)[0])
    assert codes == ["logged_out", "suspended", "suspended", "not_allowed"]
    assert not game.live.bettors


def test_a_quick_bot_is_slowed_in_order_and_only_a_flood_is_cut_off(server, ann):
    quick, flooder = new_bot(ann), new_bot(ann, "Flooder")
    socket = Socket(server, Game(quick).code, quick)
    names = [f"nonsense{n}" for n in range(limits.BURST + 10)]
    for name in names:
        socket.send(name)
    answers = [socket.expect("refusal") for _ in names]
    assert [(it["command"], it["code"]) for it in answers] == [
        (n, "unknown_command") for n in names
    ]

    socket = Socket(server, Game(flooder).code, flooder)
    with suppress(ConnectionClosed):
        for _ in range(10 * limits.BURST):
            socket.send("nonsense")
    with pytest.raises(ConnectionClosed) as closed:
        socket.expect("nothing")
    assert closed.value.rcvd.code == 4429


def test_a_message_past_the_burst_is_due_when_the_rate_allows(monkeypatch):
    monkeypatch.setattr(limits.time, "monotonic", lambda: 100.0)
    limit = limits.RateLimit(rate=10)
    due = [(limit.spend(), limit.free_at)[1] for _ in range(limits.BURST + 2)]
    assert due[-3:] == pytest.approx([100, 100.1, 100.2])


def test_a_bot_has_few_sockets(server, ann):
    bot = new_bot(ann)
    code = Game(bot).code
    held = [Socket(server, code, bot).sync() for _ in range(limits.SOCKETS_A_BOT)]
    assert Socket(server, code, bot).expect("refusal")["code"] == "too_many_open"
    assert held[0].play("bet").table["round"]
