"""Commands that wait together on the table thread share a commit, and nothing else."""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import OperationalError, connection, connections

from tables.engine.errors import RefusalError
from tables.play.services import moves
from tables.play.services.change import changing
from tables.realtime.hub import hub
from tables.realtime.table_thread import in_database, in_shared_commit
from tests.helpers.playing import Game

pytestmark = pytest.mark.django_db(transaction=True)


def together(*jobs):
    """The results or errors of jobs that are all waiting before the first one starts."""

    async def run():
        gate = threading.Event()
        waiting = [in_database(gate.wait), *map(in_shared_commit, jobs)]
        gate.set()
        results = await asyncio.gather(*waiting, return_exceptions=True)
        await in_database(connections.close_all)
        return results[1:]

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, run()).result()


def bet(game, player, amount):
    return partial(moves.place_bet, **game.command(player), amount=amount, seed="seed")


def fail_after_writing(game, error):
    with changing(game.code) as live:
        live.table.notice = "Half done."
        live.rows.flush()
        raise error


def test_a_refusal_undoes_only_its_own_command_and_frames_follow_the_commit(
    ann, bob, cat, monkeypatch
):
    game, pictures = Game(ann, bob, cat), []

    def publish(room, message):
        places = json.loads(message["picture"].public)["places"]
        pictures.append(([place["bet"] for place in places], connection.in_atomic_block))

    monkeypatch.setattr(hub, "may_reach", lambda room: True)
    monkeypatch.setattr(hub, "publish", publish)
    refusal = RefusalError("No.")
    jobs = bet(game, ann, 10), partial(fail_after_writing, game, refusal), bet(game, bob, 20)
    assert together(*jobs) == [None, refusal, None]
    assert (game.balance(ann), game.balance(bob), game.table.notice) == (990, 980, "")
    assert pictures[-1] == ([10, 20, 0], False)
    assert len(pictures) == (1 if connection.vendor == "sqlite" else 2)


def test_when_the_database_fails_each_answer_agrees_with_what_was_saved(ann, bob, cat):
    game, error = Game(ann, bob, cat), OperationalError("database or disk is full")
    first, _, last = together(
        bet(game, ann, 10), partial(fail_after_writing, game, error), bet(game, bob, 20)
    )
    assert (first is None) == (game.balance(ann) == 990) == (connection.vendor != "sqlite")
    assert (last is None) == (game.balance(bob) == 980)
    assert game.table.notice == ""
