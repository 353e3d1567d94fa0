import asyncio

import pytest
from django.test import RequestFactory

from tables.accounts.hashing import AT_ONCE, queue_passwords
from tables.common import middleware as crowds


def most_at_once(middleware, request, pause):
    """How many of ten requests ran together. The first of them fails."""
    running, counts = set(), []

    async def page(request):
        running.add(task := asyncio.current_task())
        counts.append(len(running))
        is_first = len(counts) == 1
        await pause(counts)
        running.remove(task)
        return 1 / (not is_first)

    async def crowd():
        answer = middleware(page)
        return await asyncio.gather(*(answer(request) for _ in range(10)), return_exceptions=True)

    assert asyncio.run(asyncio.wait_for(crowd(), 30)).count(1) == 9
    return max(counts)


async def briefly(counts):
    await asyncio.sleep(0.001)


async def until_all_have_begun(counts):
    while len(counts) < 10:
        await asyncio.sleep(0.001)


@pytest.mark.parametrize(
    ("head_start", "pause", "together"), [(60, briefly, 1), (0.002, until_all_have_begun, 10)]
)
def test_quick_pages_run_in_turn_and_a_slow_one_blocks_nobody(
    monkeypatch, head_start, pause, together
):
    monkeypatch.setattr(crowds, "HEAD_START_SECONDS", head_start)
    assert most_at_once(crowds.page_throttle, RequestFactory().get("/"), pause) == together


def test_only_requests_with_a_password_wait_for_the_hasher():
    sent, opened = RequestFactory().post("/accounts/signup/"), RequestFactory().get("/")
    assert most_at_once(queue_passwords, sent, briefly) == AT_ONCE
    assert most_at_once(queue_passwords, opened, briefly) == 10
