from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import IntegrityError, OperationalError, connection, connections, transaction

from blackjack_site.hosting.outages import Outage, outage_behind
from blackjack_site.sqlite.base import _queues
from tables.accounts.models import Player
from tables.play.models.tables import Seat
from tests.server import wait_until

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.sqlite_only,
    pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL locks rows, not files."),
]


def on_own_connection(job, *, writes_first=False):
    connections["default"].writes_first = writes_first
    try:
        return job()
    finally:
        connections["default"].close()


def test_the_tables_pass_pages_that_wait_and_no_write_is_lost(ann):
    order, waiting = [], []

    def write(who):
        waiting.append(connections["default"])
        with transaction.atomic():
            order.append(who)
            Player.objects.create(username=f"{who}{len(order)}")

    with ThreadPoolExecutor(5) as pool:
        with transaction.atomic():
            pages = [pool.submit(on_own_connection, lambda: write("page")) for _ in range(4)]
            wait_until(lambda: len(waiting) == 4)
            # This page keeps the others back, but lets go of the file.
            connection.cursor().execute("COMMIT")
            connection._held.pop().release()
            pool.submit(on_own_connection, lambda: write("move"), writes_first=True).result()
        for page in pages:
            page.result()
    assert order == ["move"] + ["page"] * 4
    assert Player.objects.count() == 6


def test_a_page_gets_its_turn_however_busy_the_tables_are(ann, monkeypatch):
    monkeypatch.setattr(connections["default"], "writes_first", True)
    with ThreadPoolExecutor(1) as pool:
        with transaction.atomic():
            pool.submit(on_own_connection, lambda: Player.objects.update(is_private=True))
            wait_until(_queues[str(connection.settings_dict["NAME"])].next_in_line.locked)
        with transaction.atomic():
            assert Player.objects.get().is_private


def test_a_writer_that_fails_in_any_way_lets_the_next_one_in(ann):
    with pytest.raises(IntegrityError):
        Player.objects.bulk_create([Player(username="ANN")])
    with pytest.raises(IntegrityError):
        Player.objects.filter(pk=ann.pk).update(username=None)
    # A missing table is noticed only by the commit.
    with pytest.raises(IntegrityError), transaction.atomic():
        Seat.objects.create(table_id=9, player=ann, bankroll_id=9, number=0, turn=0, last_bet=1)
    with ThreadPoolExecutor(1) as pool:
        write = pool.submit(on_own_connection, lambda: Player.objects.update(is_private=True))
        assert write.result() == 1


def test_waiting_too_long_in_the_queue_is_reported_as_a_locked_database(ann, monkeypatch):
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 0.05)
    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        write = pool.submit(on_own_connection, lambda: Player.objects.update(is_private=True))
        assert isinstance(write.exception(), OperationalError)
        assert outage_behind(write.exception()) is Outage.LOCKED
