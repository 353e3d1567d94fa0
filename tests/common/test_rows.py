"""`Rows` against the ORM, on whichever database the tests use."""

from datetime import UTC, datetime

import pytest
from django.db import IntegrityError, transaction

from tables.bank.models import Bankroll, LedgerEntry
from tables.common.rows import Rows
from tables.history.models.plays import Play
from tables.play.models.rounds import RoundRecord
from tables.play.models.shoes import ShoeRecord
from tables.play.models.tables import Seat, Table
from tables.strategy.models import StoredChart
from tests.helpers.playing import Game

MOMENT = datetime(2024, 2, 29, 23, 59, 58, 123456, UTC)


def stored(row):
    values = [getattr(row, field.attname) for field in row._meta.concrete_fields]
    return [(value, type(value)) for value in values]


@pytest.fixture
def game(ann):
    game = Game(ann)
    game.round("10 9 9 9", "stand")
    return game


@pytest.mark.parametrize(
    "model", [Table, Seat, Bankroll, ShoeRecord, RoundRecord, LedgerEntry, Play]
)
def test_rows_read_what_the_orm_reads(game, model):
    expected = [stored(row) for row in model.objects.order_by("pk")]
    assert expected
    assert [stored(row) for row in Rows().select(model, "id > %s ORDER BY id", [0])] == expected


def test_the_orm_reads_what_rows_write(game):
    rows = Rows()
    [table] = rows.select(Table, "code = %s", [game.code], lock=True)
    table.deadline, table.round_id, table.allows_hints = MOMENT, None, False
    table.notice, table.version = "100%s 李雷 O'Brien ?", 2**62
    chart = rows.create(StoredChart(key="made", house_edge=0.1, chart={"a": [1, "é"]}))
    rows.add(StoredChart(key="added", house_edge=-1e-300, chart="text"))
    rows.flush()
    assert stored(game.table) == stored(table)
    assert stored(StoredChart.objects.get(key="made")) == stored(chart)
    assert StoredChart.objects.values_list("house_edge", "chart").get(key="added") == (
        -1e-300,
        "text",
    )
    assert rows.select(Table, "deadline = %s", [rows.moment(MOMENT)]) == [table]


def test_only_the_columns_that_changed_are_written(game):
    rows = Rows()
    [table] = rows.select(Table, "code = %s", [game.code])
    Table.objects.update(chat_version=9)
    table.notice = "Hello."
    rows.flush()
    assert (game.table.chat_version, game.table.notice) == (9, "Hello.")


def test_json_changed_in_place_goes_unnoticed(db):
    rows = Rows()
    chart = rows.create(StoredChart(key="made", house_edge=0.1, chart={"a": 1}))
    chart.chart["a"] = 2
    rows.flush()
    assert StoredChart.objects.get(key="made").chart == {"a": 1}
    chart.chart = {"a": 3}
    rows.flush()
    assert StoredChart.objects.get(key="made").chart == {"a": 3}


def test_a_broken_constraint_raises_djangos_error(game):
    rows = Rows()
    rows.select(Bankroll, "id > %s", [0])[0].balance = -1
    with pytest.raises(IntegrityError), transaction.atomic():
        rows.flush()
