"""What is too large is refused before the server takes it in."""

import socket
import struct
from contextlib import closing
from http.client import HTTPResponse

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from blackjack_site.hosting.body_limit import BODY_BYTES
from tests.helpers.sockets import Socket
from tests.hosting.sites import Site, fetch

HUGE = 500_000_000
POST = "POST /my-game/ HTTP/1.1\r\nHost: localhost\r\n"


@pytest.fixture(scope="module")
def running(tmp_path_factory, sqlite_pattern):
    with closing(Site(tmp_path_factory.mktemp("limits"), sqlite_pattern)) as site:
        [player] = site.seat(("strip", 1))
        yield site.server().start(), player


def chunks(*sizes):
    return b"".join(b"%x\r\n%s\r\n" % (size, b"a" * size) for size in sizes)


@pytest.mark.parametrize(
    ("headers", "body"),
    [
        (f"Content-Length: {HUGE}", b""),
        (f"Content-Length: {BODY_BYTES + 1}\r\nExpect: 100-continue", b""),
        (f"Content-Length: {HUGE}\r\nUpgrade: websocket", b""),
        ("Transfer-Encoding: chunked", chunks(BODY_BYTES, 1)),
        ("Transfer-Encoding: chunked", chunks(BODY_BYTES, 1, 1, 0)),
        ("Transfer-Encoding: chunked", b"%x\r\n" % HUGE + b"a" * (BODY_BYTES + 1)),
    ],
    ids=["stated", "expecting", "upgrading", "chunks", "last chunks", "one chunk"],
)
def test_a_large_body_gets_413_without_being_waited_for(running, headers, body):
    server, _ = running
    with socket.create_connection(("127.0.0.1", server.port), 20) as client:
        client.sendall(f"{POST}{headers}\r\n\r\n".encode() + body)
        assert client.recv(12, socket.MSG_PEEK | socket.MSG_WAITALL) == b"HTTP/1.1 413"
        response = HTTPResponse(client)
        response.begin()
        assert "at most 1.0\xa0MB" in response.read().decode()
        assert client.recv(1) == b""
    assert fetch(server, "/healthz").status == 200


def test_a_client_that_sends_everything_first_still_reads_the_413(running):
    server, _ = running
    fetch(server, "/my-game/", method="POST", body=b"a" * (BODY_BYTES + 1))
    memory = psutil.Process(server.process.pid).memory_info
    before = memory().rss
    assert fetch(server, "/my-game/", method="POST", body=b"a" * 100 * BODY_BYTES).status == 413
    assert memory().rss - before < 50 * BODY_BYTES


def test_a_body_at_the_limit_reaches_the_site(running):
    server, _ = running
    for body in (b"a" * BODY_BYTES, iter([b"a" * (BODY_BYTES - 1), b"a"])):
        assert fetch(server, "/accounts/login/", method="POST", body=body).status == 403


@pytest.mark.parametrize("is_fragmented", [False, True])
def test_a_socket_is_closed_as_soon_as_a_message_is_known_to_be_large(running, is_fragmented):
    def frame_header(opcode, length):
        return struct.pack("!BBQ4x", opcode, 0xFF, length)

    server, player = running
    start = frame_header(0x81, HUGE)
    if is_fragmented:
        start = frame_header(0x01, 600_000) + b"a" * 600_000 + frame_header(0x00, 600_000)
    with closing(Socket(server, player.code, session=player.session).sync()) as table:
        table.connection.socket.sendall(start)
        with pytest.raises(ConnectionClosed):
            table.expect("nothing")
