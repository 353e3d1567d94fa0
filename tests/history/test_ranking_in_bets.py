"""Mistakes are ranked by what they cost in bets, whatever the currency and the stake."""

import csv
import json

import pytest

from tables.engine.rules import CLASSIC, VEGAS
from tables.history.models.grades import GradedPlay
from tables.history.queries import coaching
from tables.history.queries import plays as history
from tables.history.rebuild import rebuild
from tables.management.commands.audit import audit
from tables.strategy.charts import CHARTS
from tests.coach.recount import report_on
from tests.helpers.playing import Game, grade_waiting
from tests.history.test_history import follow, lines_of, rounds_on
from tests.solved import chart_for

HISTORY, MISTAKES = "/players/ann/history", {"show": "mistakes"}
HIT_20, STAND_ON_11 = ("10 10 10 6 10", "hit"), ("5 10 6 6 4", "stand")
STAND_ON_12, STAND_ON_15 = ("10 10 2 7 4", "stand"), ("10 10 5 7 4", "stand")


@pytest.fixture
def worst_first(client, charts, ann):
    """Rounds whose order in money is the opposite of their order in bets."""
    CHARTS.store(chart_for(VEGAS))
    second = Game(ann).round(*STAND_ON_11, bet=10)
    fourth = Game(ann, rules=VEGAS).round(*STAND_ON_15, bet=500)
    first = Game(ann, rules=CLASSIC).round(*HIT_20, bet=1)
    third = Game(ann).round(*STAND_ON_12, bet=100)
    grade_waiting()
    client.force_login(ann)
    return [record.pk for record in (first, second, third, fourth)]


def test_the_history_and_its_exports_rank_mistakes_in_bets(client, worst_first, monkeypatch):
    monkeypatch.setattr(history, "PAGE_SIZE", 2)
    page = client.get(f"{HISTORY}/", MISTAKES)
    later = follow(client, page, "Cheaper")
    assert rounds_on(page) + rounds_on(later) == worst_first
    assert rounds_on(follow(client, later, "Costlier")) == worst_first[:2]
    graded = GradedPlay.objects.get(play__round=worst_first[1])
    assert f"costing ${graded.cost:.2f} on average, or {graded.cost / 10:.2f} bets" in page.text
    rows = csv.DictReader(lines_of(client.get(f"{HISTORY}.csv", MISTAKES)))
    assert [int(row["round"]) for row in rows] == worst_first
    lines = lines_of(client.get(f"{HISTORY}.jsonl", MISTAKES))
    assert [json.loads(line)["round"] for line in lines] == worst_first


def test_next_mistake_follows_that_order_from_one_currency_to_another(ann, worst_first):
    following = [history.next_costliest(ann, ann.plays.get(round=pk)) for pk in worst_first]
    assert [play and play.round_id for play in following] == [*worst_first[1:], None]


@pytest.mark.parametrize("most_read", [500, 1])
def test_the_costliest_mistakes_are_in_that_order_too(ann, worst_first, monkeypatch, most_read):
    monkeypatch.setattr(coaching, "MOST_ROUNDS_READ", most_read)
    assert [blunder.round_id for blunder in report_on(ann).blunders] == worst_first[1:3]
    monkeypatch.setattr(coaching, "MOST_BLUNDERS", 1)
    assert [blunder.round_id for blunder in report_on(ann).blunders] == worst_first[1:2]


@pytest.mark.parametrize("column", ["cost_in_bets", "worst"])
def test_a_wrong_cost_in_bets_is_found_by_the_audit_and_rebuilt(worst_first, column):
    GradedPlay.objects.filter(play__round=worst_first[0]).update(**{column: 9})
    [finding] = audit(shoes=False)
    assert "its grades do not match" in finding
    assert (rebuild(), audit(shoes=False)) == ([], [])
