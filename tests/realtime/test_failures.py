"""One failure stays where it happened: a closing socket, an outage, a table or the solver."""

import asyncio
import gc
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import pytest
from autobahn.exception import Disconnected
from django.db import connections
from django.utils import timezone

from tables.coach.chart import chart_key
from tables.engine.inputs import Move
from tables.play.coach import services as coaching
from tables.play.coach import sockets as coach
from tables.play.frames.picture import Picture
from tables.play.models.tables import Table
from tables.play.services import dealer
from tables.play.services.timeouts import TABLE_CLOCKS
from tables.play.sockets.table import TableSocket
from tables.realtime import outages
from tables.realtime.logins import Login
from tables.realtime.table_thread import in_database
from tables.strategy.charts import CHARTS
from tables.strategy.solver_client import CoachUnavailableError
from tables.tournaments.models import Tournament
from tables.tournaments.services.dealer import TOURNAMENT_CLOCKS
from tests.helpers.playing import Game, new_player
from tests.helpers.sockets import Socket
from tests.tournaments.playing import ACE, Event, live


def run(coroutine):
    """On a thread of its own, since Playwright may have left a loop running on this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def test_a_socket_that_is_closing_keeps_no_frame_from_the_others():
    sent = []

    async def closing(event):
        raise Disconnected

    async def working(event):
        sent.append(event["text"])

    sockets = [TableSocket() for _ in range(3)]
    for socket, send in zip(sockets, (working, closing, working), strict=True):
        socket.base_send, socket.is_open, socket.login = send, True, Login(1, "", "")
    message = {"type": "picture", "picture": Picture(1, '{"version":1}', {}, "{}")}
    run(TableSocket.deliver(sockets, message))
    assert sent == ['{"version":1,"you":{}}'] * 2
    assert [socket.is_open for socket in sockets] == [True, False, True]


def test_a_clock_that_ran_out_while_the_server_was_down_starts_afresh(start_server, ann, bob):
    game = Game(ann, bob).stack("10 10 9 6 6 9").bet().bet(player=bob)
    game.bring_the_deadline()
    socket = Socket(start_server(), game.code, ann).until(lambda table: table["clock"] > 0)
    assert "hit" in socket.you["commands"]
    game.bring_the_deadline()
    socket.until(lambda table: "hit" not in table["you"]["commands"])
    assert game.live.sitter(ann.pk).seat.timeouts == 1


def test_no_clock_runs_out_on_a_sweep_that_was_held_up(ann, bob, monkeypatch):
    game = Game(ann, bob).stack("10 10 9 6 6 9").bet().bet(player=bob)
    held_up_since = timezone.now() - timedelta(seconds=40)
    monkeypatch.setattr(outages, "_watch", outages._Watch(held_up_since, held_up_since))
    assert game.run_out_the_clock().view.need.seats == (0,)
    assert game.table.deadline > held_up_since + timedelta(seconds=69)


@pytest.mark.django_db(transaction=True)
def test_after_an_outage_one_sweep_renews_the_players_clocks_and_no_others(ann, bob, monkeypatch):
    betting, idle = Game(ann, bob).bet(), Game(ann)
    event = Event(live(ACE), new_player("olga"), ann, bob).organise("start")
    soon = timezone.now() + timedelta(seconds=10)
    for model in (Table, Tournament):
        model.objects.update(deadline=soon)
    monkeypatch.setattr(outages, "_watch", outages._Watch())
    outages.note_failure()

    async def sweep(clocks):
        for each in clocks:
            await each.sweep()
        await in_database(connections.close_all)

    def deadlines():
        return betting.table.deadline, event.tournament.deadline, idle.table.deadline

    clocks = [replace(TABLE_CLOCKS), replace(TOURNAMENT_CLOCKS)]
    run(sweep(clocks))
    renewed = deadlines()
    assert [deadline > soon for deadline in renewed] == [True, True, False]
    run(sweep(clocks))
    assert deadlines() == renewed


@pytest.mark.parametrize("outage_ended", [None, timezone.now()], ids=["expiry", "renewal"])
def test_a_fault_at_one_table_is_logged_and_put_off_so_the_sweep_goes_on(
    ann, bob, outage_ended, monkeypatch, caplog
):
    game = Game(ann, bob).bet()
    game.bring_the_deadline()
    monkeypatch.setattr(dealer, "advance", lambda live: 1 / 0)
    monkeypatch.setattr(outages, "_watch", outages._Watch(None, outage_ended))
    TABLE_CLOCKS.expire(game.code)
    assert "The clock of a table failed" in caplog.text
    assert TABLE_CLOCKS.overdue() == []


@pytest.mark.parametrize("error", [None, CoachUnavailableError("Busy.")], ids=["late", "busy"])
def test_a_coach_that_cannot_judge_a_move_says_so(ann, error, monkeypatch):
    game, chart = Game(ann).stack("5 10 2 K").bet(), Future()
    faced = coaching.move_to_check(**game.command(), move=Move.STAND)
    if error:
        chart.set_exception(error)
    monkeypatch.setattr(CHARTS, "known", lambda rules: None)
    monkeypatch.setattr(CHARTS, "fetch", lambda rules: chart)
    monkeypatch.setattr(coach, "WARNING_SECONDS", 0.01)
    with pytest.raises(CoachUnavailableError, match="could not check"):
        run(coach.warning_message(faced, 1))


def test_a_chart_that_fails_after_its_player_stopped_waiting_logs_nothing(ann, monkeypatch, caplog):
    game, charts = Game(ann).stack("5 10 2 K").bet(), []
    faced = coaching.move_to_check(**game.command(), move=Move.STAND)
    CHARTS.memory.get(chart_key(faced.situation.rules), charts.append)
    monkeypatch.setattr(coach, "WARNING_SECONDS", 0.01)

    async def give_up_and_stop():
        with pytest.raises(CoachUnavailableError, match="could not check"):
            await coach.warning_message(faced, 1)
        charts.pop().set_exception(CoachUnavailableError("The site is stopping."))
        await asyncio.sleep(0.01)

    run(give_up_and_stop())
    # asyncio reports a failure that nobody heard as it frees the future.
    gc.collect()
    assert "never retrieved" not in caplog.text
