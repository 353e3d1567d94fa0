"""Pages wait in lanes and within limits. The pages here compute or wait until they are let go."""

import asyncio
import sys
import threading
from urllib.parse import urlencode

import pytest
from asgiref.sync import sync_to_async

from blackjack_site.backends import PAGES_AT_ONCE
from blackjack_site.hosting import page_queue, page_turns
from blackjack_site.hosting.page_queue import PageQueue
from tables.accounts import hashing
from tables.play.admission.places import PLACES
from tables.realtime.table_thread import in_database
from tests.helpers.forms import FormReader

# The table thread, to which pages give way, checks its connection.
pytestmark = pytest.mark.django_db(transaction=True)
needs_thread_clocks = pytest.mark.skipif(sys.platform != "linux", reason="No clock for a thread.")


class Visit:
    def __init__(self, site, path, form=None):
        self.inbox, self.sent = asyncio.Queue(), []
        self.inbox.put_nowait({"type": "http.request", "body": urlencode(form or []).encode()})
        scope = {
            "type": "http",
            "method": "POST" if form else "GET",
            "path": path.partition("?")[0],
            "query_string": path.partition("?")[2].encode(),
            "client": ["127.0.0.1", 1],
            "headers": [(b"content-type", b"application/x-www-form-urlencoded")],
        }
        self.task = asyncio.create_task(site.queue(scope, self.inbox.get, self.send))

    async def send(self, message):
        self.sent.append(message)

    async def status(self):
        await self.task
        return self.sent[0]["status"]


class Site:
    """The lobby answers at once, and /fairness/ fails."""

    def __init__(self, *, computes):
        self.queue, self.computes = PageQueue(self.answer), computes
        self.begun, self.let_go = [], threading.Event()

    async def answer(self, scope, receive, send):
        self.begun.append(scope["path"])
        assert scope["path"] != "/fairness/"
        await sync_to_async(self.work)(scope["path"])
        await send({"type": "http.response.start", "status": 200})

    def work(self, path):
        while path != "/" and not self.let_go.wait(0 if self.computes else None):
            sum(range(1000))

    async def settled(self, count):
        """Wait until so many pages have begun, and see that no other does."""
        while len(self.begun) < count:
            await asyncio.sleep(0.01)
        await asyncio.sleep(3 * page_turns.LOOK_SECONDS)
        assert len(self.begun) == count

    def run(self, story):
        async def tell():
            try:
                await asyncio.wait_for(story(self), 60)
            finally:
                self.let_go.set()
                await self.queue.threads.close(20)

        asyncio.run(tell())


@pytest.fixture(autouse=True)
def any_cpu_counts(monkeypatch):
    """On a loaded machine, a thread that computes may get little of a core."""
    monkeypatch.setattr(page_turns, "LOOK_SECONDS", 0.2)
    monkeypatch.setattr(page_turns, "IDLE_SHARE", 0.002)


@needs_thread_clocks
def test_a_crowd_at_a_heavy_page_computes_one_at_a_time_and_the_lobby_goes_past():
    async def story(site):
        crowd = [Visit(site, f"/tables/code{number}/") for number in range(30)]
        await site.settled(1)
        assert await Visit(site, "/").status() == 200
        crowd += [Visit(site, path) for path in ("/leaderboard/", "/rules/")]
        await site.settled(1 + page_turns.COMPUTING_AT_ONCE)
        site.let_go.set()
        assert [await visit.status() for visit in crowd] == [200] * 32
        assert site.begun.index("/rules/") < 6

    Site(computes=True).run(story)


def test_pages_that_only_wait_block_nobody_until_the_connections_run_out():
    async def story(site):
        crowd = [Visit(site, "/strategy/") for _ in range(20)]
        await site.settled(page_turns.OPEN_IN_A_LANE)
        assert await Visit(site, "/").status() == 200
        crowd += [Visit(site, "/rules/") for _ in range(20)]
        await site.settled(1 + PAGES_AT_ONCE)
        site.let_go.set()
        assert [await visit.status() for visit in crowd] == [200] * 40

    Site(computes=False).run(story)


def test_a_form_from_the_waiting_page_goes_past_the_newcomers():
    async def story(site):
        form = {"now": "yes"}
        crowd = [Visit(site, "/play/", form) for _ in range(20)]
        await site.settled(page_turns.OPEN_IN_A_LANE)
        crowd.append(Visit(site, "/play/?admitted", form))
        await site.settled(page_turns.OPEN_IN_A_LANE + 1)
        site.let_go.set()
        assert {await visit.status() for visit in crowd} == {200}

    Site(computes=False).run(story)


def test_few_passwords_are_under_way_and_nothing_is_done_for_a_client_that_has_gone():
    async def story(site):
        paths = ["/accounts/signup/", "/accounts/login/"] * 5
        crowd = [Visit(site, path, {"password": "x"}) for path in paths]
        await site.settled(hashing.AT_ONCE)
        for visit in crowd[hashing.AT_ONCE : -1]:
            visit.inbox.put_nowait({"type": "http.disconnect"})
            await visit.task
        site.let_go.set()
        assert await crowd[-1].status() == 200
        assert len(site.begun) == hashing.AT_ONCE + 1

    Site(computes=False).run(story)


def test_on_a_full_site_the_next_page_waits_for_the_moves_before_it(monkeypatch):
    async def story(site):
        move = in_database(site.let_go.wait)
        crowd = [Visit(site, "/") for _ in range(2)]
        await site.settled(1)
        site.let_go.set()
        await move
        assert [await visit.status() for visit in crowd] == [200, 200]

    monkeypatch.setattr(page_turns, "LONGEST_REST_SECONDS", 600)
    PLACES.join_line(1)
    Site(computes=False).run(story)


def test_a_page_that_fails_gives_up_its_turn_and_its_room(monkeypatch):
    async def story(site):
        for _ in range(PAGES_AT_ONCE):
            with pytest.raises(AssertionError):
                await Visit(site, "/fairness/").task
        assert await Visit(site, "/").status() == 200

    monkeypatch.setattr(page_queue, "MOST_IN_ALL", 1)
    Site(computes=False).run(story)


@pytest.mark.parametrize(
    ("limit", "value"),
    [
        ("MOST_IN_A_LANE", hashing.AT_ONCE),
        ("MOST_IN_ALL", hashing.AT_ONCE),
        ("LONGEST_WAIT_SECONDS", 0.01),
    ],
)
def test_past_a_limit_a_form_is_handed_back_whole(monkeypatch, limit, value):
    async def story(site):
        crowd = [Visit(site, "/accounts/signup/", form) for _ in range(hashing.AT_ONCE)]
        await site.settled(len(crowd))
        monkeypatch.setattr(page_queue, limit, value)
        refused = Visit(site, "/accounts/signup/", form)
        assert await refused.status() == 503
        assert int(dict(refused.sent[0]["headers"])[b"Retry-After"]) > 0
        reader = FormReader(None, "/accounts/signup/")
        reader.feed(refused.sent[1]["body"].decode())
        assert reader.forms[0].values == {"once": ["token"], "name": ['"><b>é', "two\r\nlines"]}
        site.let_go.set()
        assert {await visit.status() for visit in crowd} == {200}
        assert len(site.begun) == len(crowd)

    form = [("once", "token"), ("name", '"><b>é'), ("name", "two\r\nlines")]
    Site(computes=False).run(story)


def test_a_page_that_is_refused_asks_again_by_itself_and_a_probe_is_never_refused(monkeypatch):
    async def story(site):
        site.let_go.set()
        refused = Visit(site, "/")
        assert (await refused.status(), await Visit(site, "/healthz").status()) == (503, 200)
        headers = dict(refused.sent[0]["headers"])
        assert headers[b"Refresh"] == headers[b"Retry-After"]
        assert b"The site is busy" in refused.sent[1]["body"]

    monkeypatch.setattr(page_queue, "MOST_IN_ALL", 0)
    Site(computes=False).run(story)
