"""A download that fails or crawls harms nobody else."""

import socket
from contextlib import closing
from http.client import HTTPConnection, IncompleteRead

import pytest

from tests.hosting.sites import fetch
from tests.server import wait_until

PROBES = {"DJANGO_SETTINGS_MODULE": "tests.hosting.probes"}


def figure(server, name):
    return int(fetch(server, f"/probe/{name}").text)


def begin(server, path, **headers):
    """A reply of which only the head has been read, by a client with a small buffer."""
    connection = HTTPConnection("127.0.0.1", server.port, 30)
    connection.connect()
    connection.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**16)
    connection.request("GET", path, headers=headers)
    return connection, connection.getresponse()


def test_an_outage_in_a_download_ends_it_and_connections_are_still_cleared(cluster):
    [guest] = cluster.seat(("strip", 1))
    server = cluster.server(**PROBES).start()
    with cluster.connect() as other, other.transaction():
        other.execute("LOCK TABLE tables_ledgerentry")
        early = fetch(server, "/accounts/data.json", Cookie=f"sessionid={guest.session}")
        assert early.status == 503
        assert "locked" in early.text
        connection, late = begin(server, "/probe/ledger_last")
        assert late.status == 200
        with closing(connection), pytest.raises((IncompleteRead, ConnectionResetError)):
            late.read()
    for _ in range(5):
        assert (
            fetch(server, "/accounts/data.json", Cookie=f"sessionid={guest.session}").status == 200
        )
    # Only the probe's own connection is left.
    wait_until(lambda: figure(server, "connections") == 1, pause=1.2)
    assert figure(server, "borrowed") <= 1, "the table thread may hold one"
    assert "The database is locked" in server.log


def test_a_file_is_made_no_faster_than_it_is_read(site):
    server = site.prepare().server(**PROBES).start()
    connection, reply = begin(server, "/probe/long")
    with closing(connection):
        counts = [-1]
        wait_until(
            lambda: counts.append(figure(server, "made")) or counts[-1] == counts[-2], pause=0.5
        )
        # Nearly all of that lies in the kernel's buffers, and not in the server.
        assert 0 < counts[-1] < 16_000_000
        assert len(reply.read()) == figure(server, "made") == 64_000_000
