"""All that follows from a settled round is written later, in batches, and exactly once."""

import json
import random

import pytest
from asgiref.sync import async_to_sync
from django.db import OperationalError

from tables.accounts import services as accounts
from tables.engine.inputs import Move
from tables.engine.rules import STRIP
from tables.history.models.plays import Play
from tables.history.models.summaries import Block
from tables.management.commands.audit import audit
from tables.play.bookkeeping import services as books
from tables.play.bookkeeping.notes import read_notes
from tables.play.bookkeeping.results import read_batch
from tables.play.models.pending import PendingPlay
from tables.play.models.rounds import RoundRecord
from tables.play.models.sittings import Sitting
from tables.play.models.tables import TableKind
from tables.play.services import moves, seating
from tables.play.sockets.commands import carry_out
from tables.realtime.messages import Command
from tests.helpers import playing
from tests.helpers.playing import Game, with_chart
from tests.helpers.sockets import Socket, log_in
from tests.helpers.statements import counted_statements

WIN, LOSS = "10 10 10 9", "10 10 9 10"


@pytest.fixture(autouse=True)
def no_bookkeeper(db, monkeypatch):
    """Games leave their plays pending, as they are until a server's next batch."""
    monkeypatch.setattr(playing, "catch_up", lambda: None)
    with_chart(STRIP)


async def lines_of(response):
    return [chunk.decode() async for chunk in response]


def note(game, player):
    found = read_notes(game.table.pk, [player.pk])
    return json.loads(found[str(player.pk)].text) if found else None


def test_one_batch_writes_plays_counters_sittings_and_grades_in_order(ann):
    game = Game(ann)
    game.round(WIN, "stand"), game.round(LOSS, "stand", bet=30)
    assert (game.balance(), Play.objects.count()) == (980, 0)

    assert not books.keep_books()
    plays = ann.plays.order_by("pk").values_list("number", "net", "balance", "graded__decisions")
    assert list(plays) == [(0, 10, 1010, 1), (1, -30, 980, 1)]
    assert ann.bankrolls.get(currency="dollars").tally[:4] == (2, 1, 0, 1)
    told = note(game, ann)
    assert (told["sitting"]["trail"], told["line"]["code"]) == ([0, 10, -20], "unlucky")


def test_the_audit_is_clean_at_every_stage_of_a_backlog(ann, bob):
    game, rng = Game(ann, bob), random.Random(3)
    for _ in range(45):
        game.random_round(rng)
    assert audit() == []
    assert books.keep_books()
    assert audit() == []
    books.catch_up()
    assert (audit(), Play.objects.count(), Block.objects.count()) == ([], 90, 4)


def test_the_audit_checks_a_pending_play_against_the_ledger(ann, bob):
    Game(ann).round(WIN, "stand")
    PendingPlay.objects.update(balance=5)
    assert "left 5, but its payout left 1010" in audit(shoes=False)[0]
    PendingPlay.objects.all().delete()
    assert "has no stored result" in audit(shoes=False)[0]


def test_a_batch_takes_no_more_statements_for_more_players(ann, bob, cat):
    def statements_after(*games):
        for game in games:
            game.round(WIN, "stand")
        with counted_statements() as statements:
            books.keep_books()
        return len(statements)

    assert statements_after(Game(ann)) == statements_after(Game(bob), Game(cat)) <= 15


def test_a_batch_that_fails_at_its_end_is_done_whole_the_next_time(ann):
    def fail(**_):
        raise OperationalError

    game = Game(ann)
    game.round(WIN, "stand")
    books.keeping_books.connect(fail)
    with pytest.raises(OperationalError):
        books.keep_books()
    books.keeping_books.disconnect(fail)
    assert (Play.objects.count(), note(game, ann)["sitting"]["rounds"]) == (0, 0)
    books.keep_books()
    assert (audit(shoes=False), note(game, ann)["sitting"]["rounds"]) == ([], 1)


def test_two_bookkeepers_with_the_same_plays_count_them_once(ann):
    game = Game(ann)
    game.round(WIN, "stand")
    first = read_batch(books.BATCH, [], leaving_out=[])
    game.round(WIN, "stand")
    second = read_batch(books.BATCH, [], leaving_out=[])
    for batch in (first, second, first):
        books._write(batch)
    assert (audit(shoes=False), ann.plays.count()) == ([], 2)
    assert note(game, ann)["sitting"]["rounds"] == 2


def test_a_damaged_round_holds_up_no_other(ann, bob, caplog):
    damaged = Game(ann).round(WIN, "stand")
    Game(bob).round(WIN, "stand")
    RoundRecord.objects.filter(pk=damaged.pk).update(log="10C")
    books.catch_up()
    assert (ann.plays.count(), bob.plays.count(), PendingPlay.objects.count()) == (0, 1, 0)
    assert f"{damaged} is damaged" in caplog.text


def test_a_player_with_a_damaged_row_holds_up_nobody_and_loses_nothing(ann, bob, monkeypatch):
    monkeypatch.setattr(books, "_put_off", {})
    game = Game(ann, bob).stack("10 10 10 10 10 9").bet().bet(player=bob).run_to_the_end()
    Sitting.objects.filter(player=ann).update(figures_json="{")
    books.catch_up()
    assert (ann.plays.count(), bob.plays.count(), audit(shoes=False)) == (0, 1, [])
    assert log_in(ann).get("/").status_code == 200
    Sitting.objects.filter(player=ann).update(figures_json="")
    books._put_off.clear()
    books.catch_up()
    assert (ann.plays.count(), note(game, ann)["sitting"]["net"]) == (1, 10)


@pytest.mark.parametrize(
    "path", ["/players/ann/history/", "/players/ann/history.csv", "/players/ann/history.jsonl"]
)
def test_a_players_page_or_export_has_the_round_that_they_just_finished(ann, path):
    Game(ann).round(WIN, "stand", bet=730)
    page = log_in(ann).get(path)
    assert "730" in ("".join(async_to_sync(lines_of)(page)) if page.streaming else page.text)
    assert ann.plays.get().net == 730


def test_the_replay_names_everyone_in_a_round_that_has_just_ended(ann, bob):
    game = Game(ann, bob).stack("10 10 10 10 10 9").bet().bet(player=bob).run_to_the_end()
    page = log_in(ann).get(game.live.record.get_absolute_url())
    assert (page.status_code, bob.plays.count()) == (200, 1)


def test_a_page_leaves_the_rounds_of_others_to_the_bookkeeper(ann, bob):
    Game(ann).round(WIN, "stand")
    log_in(bob).get("/")
    assert PendingPlay.objects.count() == 1


@pytest.mark.parametrize("kind", [TableKind.LINK, TableKind.DEMO])
def test_the_report_counts_the_last_round(ann, kind):
    game = Game(ann, kind=kind)
    if kind == TableKind.DEMO:
        carry_out(Command(game.code, ann.pk, "cards", {**game.command(), "cards": WIN}))
    game.stack(WIN).bet()
    moves.decide(**game.command(), move=Move.STAND)
    report = carry_out(Command(game.code, ann.pk, "report", {}))
    assert "<dt>Hands won</dt><dd>1</dd>" in report["html"]
    assert Play.objects.count() == (kind == TableKind.LINK)


def test_the_farewell_waits_for_the_last_round(ann):
    game = Game(ann).stack(WIN).bet()
    seating.leave(code=game.code, player_id=ann.pk)
    assert note(game, ann) is None
    books.keep_books()
    assert note(game, ann)["recap"]["net"] == 10


def test_a_round_does_not_count_in_a_sitting_that_began_after_it(ann, bob):
    game = Game(ann)
    game.round(WIN, "stand")
    seating.leave(code=game.code, player_id=ann.pk)
    seating.sit_down(code=game.code, player=ann)
    books.keep_books()
    assert (note(game, ann)["sitting"]["rounds"], ann.plays.count()) == (0, 1)


def test_a_deleted_players_last_round_stays_on_record(ann):
    Game(ann).stack(WIN).bet()
    accounts.delete(ann)
    assert (Play.objects.get().player, audit(shoes=False)) == (None, [])


def test_a_server_keeps_the_books_that_a_dead_one_left(start_server, ann):
    game = Game(ann)
    game.round(WIN, "stand")
    socket = Socket(start_server(), game.code, ann)
    told = socket.expect("coach", where=lambda message: message["sitting"]["rounds"])
    assert (told["sitting"]["net"], Sitting.objects.count(), ann.plays.count()) == (10, 1, 1)
