"""Who may hold a socket, and how much they may ask."""

import asyncio
from contextlib import suppress
from socket import SO_ERROR, SOL_SOCKET

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tables.realtime import limits
from tests.helpers.playing import Game
from tests.helpers.sockets import Socket, handshake, log_in, session_of


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.expect("nothing")
    return closed.value.rcvd.code


def test_a_socket_needs_a_login_and_our_whole_origin(server, ann):
    code = Game(ann).code
    origins = ["null", f"http://127.0.0.1:{server.port + 1}", server.url.replace("http", "https")]
    attempts = [{}, {"session": "made-up"}, *({"player": ann, "origin": o} for o in origins)]
    for attempt in attempts:
        with pytest.raises(InvalidStatus, match="403"):
            Socket(server, code, **attempt)
    assert close_code(Socket(server, "nosuchcode", ann)) == 4404
    assert Socket(server, code, ann).sync().you["seat"] == 0


def test_no_command_is_taken_once_a_login_has_ended_unannounced(server, ann, bob, cat):
    game = Game(ann, bob, cat)
    client = log_in(ann)
    sockets = [
        Socket(server, game.code, session=client.cookies["sessionid"].value).sync(),
        Socket(server, game.code, bob).sync(),
        Socket(server, game.code, cat).sync(),
    ]
    players = type(ann).objects
    client.session.model.objects.filter(pk=client.session.session_key)._raw_delete("default")
    players.filter(pk=bob.pk).update(password="changed")
    players.filter(pk=cat.pk).update(is_active=False)
    assert [close_code(socket.send("bet")) for socket in sockets] == [4401] * 3
    assert not game.live.bettors
    assert "suspended" in sockets[2].received[-1]


def test_an_expired_login_is_told_so_and_takes_no_command(server, ann):
    game = Game(ann)
    socket = Socket(server, game.code, ann).sync()
    Session.objects.update(expire_date=timezone.now())
    ended = socket.send("bet").expect("logged_out")
    assert "logged out" in ended["text"]
    assert ended["code"] == "logged_out"
    assert close_code(socket) == 4401
    assert game.table.round_id is None


def test_a_slow_client_has_time_to_read_why_it_was_closed(server, ann):
    game, session = Game(ann), session_of(ann)

    def expire():
        Session.objects.update(expire_date=timezone.now())
        connection.close()

    async def read_late():
        async with connect(**handshake(server.url, f"/ws/tables/{game.code}/", session)) as client:
            await client.recv()
            await asyncio.to_thread(expire)
            client.transport.pause_reading()
            await client.send('{"type": "bet", "turn": 0}')
            await asyncio.sleep(2)
            line = client.transport.get_extra_info("socket")
            assert line.getsockopt(SOL_SOCKET, SO_ERROR) == 0, "the server reset the connection"
            client.transport.resume_reading()
            with suppress(ConnectionClosed):
                while True:
                    last = await client.recv()
            assert "logged out" in last
            assert client.close_code == 4401

    asyncio.run(read_late())


def test_a_flood_is_refused_then_cut_off_while_others_play_on(server, ann, bob):
    flooder, other = Socket(server, Game(ann).code, ann), Socket(server, Game(bob).code, bob)
    for _ in range(4 * limits.BURST):
        try:
            flooder.send("nonsense")
        except ConnectionClosed:
            break
    assert close_code(flooder) == 4429
    assert any("Too many messages" in message for message in flooder.received)
    assert other.play("bet").table["round"]


def test_one_socket_too_many_is_told_why(server, ann):
    code = Game(ann).code
    sockets = [Socket(server, code, ann).sync() for _ in range(limits.SOCKETS_A_PLAYER)]
    extra = Socket(server, code, ann)
    assert "Close one" in extra.expect("refusal")["text"]
    assert close_code(extra) == 4429
    assert sockets[0].play("bet").table["round"]
