"""The bot in the manual, run as its reader would run it, against a real server."""

import os
import subprocess
import sys

import pytest

from tables.bots import tokens
from tables.play.models.tables import Table
from tables.play.services import seating
from tests.helpers.bots import call, new_bot
from tests.helpers.manual import example
from tests.helpers.playing import Game
from tests.tournaments.bots import admitting
from tests.tournaments.playing import Event, homework


@pytest.fixture
def run(tmp_path, server):
    (tmp_path / "bot.py").write_text(example("agents.md", "import aiohttp"))

    def start(bot, *arguments):
        return subprocess.Popen(
            [sys.executable, "bot.py", server.url, *arguments],
            cwd=tmp_path,
            env=os.environ | {"TOKEN": bot.secret},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    return start


def said(process):
    try:
        return process.communicate(timeout=120)[0]
    finally:
        process.kill()


def test_the_manuals_bot_plays_ten_rounds_at_its_own_table_and_leaves(run, ann):
    bot = new_bot(ann)
    output = said(run(bot))
    assert output.splitlines()[1:] == ["You left the table."]
    rounds = call(bot, "/api/history/").json()["rounds"]
    assert (len(rounds), bot.seats.count()) == (10, 0)
    assert {move["by"] for row in rounds for move in row["decisions"]} == {"player"}
    tokens.revoke(bot)
    assert "mistyped or was revoked" in said(run(bot))


def test_the_manuals_bot_plays_homework_by_its_code_and_can_read_its_result(run, ann, bob):
    work, bot = Event(admitting(homework(hands=5)), bob), new_bot(ann)
    output = said(run(bot, work.code.upper()))
    [entry] = call(bot, f"/api/history/tournaments/?code={work.code}").json()["entries"]
    assert (entry["over"], entry["hands_played"]) == (True, 5)
    assert output.splitlines()[1:] == [f"Over. Mistakes cost {entry['cost_in_bets']:.3f} bets."]


def test_the_manuals_bot_sits_down_by_a_tables_code_after_an_earlier_sitting(run, ann, bob):
    bot, game = new_bot(ann), Game(new_bot(bob, "Opener"))
    seating.sit_down(code=game.code, player=bot)
    for player in (bot, game.host):
        seating.leave(code=game.code, player_id=player.pk)
    # An empty table would close in a minute.
    Table.objects.update(deadline=None)
    assert said(run(bot, game.code)).splitlines() == ["You left the table."]
    assert len(call(bot, "/api/history/").json()["rounds"]) == 10
