import random
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.template import Context, Template
from hypothesis import given
from hypothesis import strategies as st

from tables.accounts.models import Player
from tables.engine.rules import CASINO, CLASSIC, STRIP
from tables.history.models import periods
from tables.history.models.plays import Play
from tables.history.queries import leaderboards
from tables.play.models.rounds import RoundRecord
from tests.coach.recount import assert_recounts, report_on
from tests.helpers.playing import Game, grade_waiting

RIGHT, WRONG = ("10 10 10 9", "stand"), ("5 10 6 6 4", "stand")
FIRST_DAY = datetime(2025, 3, 1, tzinfo=UTC)


def section(player, reader):
    template = Template('{% load history %}{% coach_report player "" "dollars" None None %}')
    return template.render(Context({"player": player, "user": reader}))


@given(st.integers(0, 3_000_000), st.integers(0, 200_000))
def test_periods_cover_any_range_exactly_and_are_few(start, length):
    reached = start
    covering = periods.cover(range(start, start + length))
    for period in covering:
        level, place = divmod(period, periods.LEVEL_SIZE)
        assert place * periods.SPANS[level] == reached
        reached += periods.SPANS[level]
    assert reached == start + length
    assert len(covering) < 2 * periods.DAY + 35


def test_the_report_matches_a_recount_for_any_dates_in_any_zone(charts, ann):
    rng = random.Random(3)
    for rules, rounds in ((STRIP, 70), (CASINO, 50), (CLASSIC, 10)):
        game = Game(ann, rules=rules)
        for _ in range(rounds):
            game.random_round(rng)
    days = [0, 1, 2, 29, 30, 31, 200, 700]
    for play in Play.objects.all():
        ago = timedelta(days=rng.choice(days), minutes=rng.randrange(24 * 60))
        Play.objects.filter(pk=play.pk).update(ended_at=FIRST_DAY + ago)
    grade_waiting()

    assert report_on(ann).habits
    assert len(report_on(ann).trend) > 2
    assert_recounts(report_on(ann, currency="credits"), list(ann.plays.filter(currency="credits")))
    dollars = list(ann.plays.filter(currency="dollars").select_related("round"))
    assert_recounts(report_on(ann), dollars)
    for zone in ("Asia/Kathmandu", "Europe/London", "America/St_Johns", "Pacific/Kiritimati") * 4:
        midnight = FIRST_DAY.replace(tzinfo=ZoneInfo(zone))
        start, end = (midnight + timedelta(days=day) for day in sorted(rng.sample(days, 2)))
        key = rng.choice(["", "strip", "casino"])
        chosen = [p for p in dollars if start <= p.ended_at < end and key in ("", p.rules_key)]
        assert_recounts(report_on(ann, key, start=start, end=end), chosen)
    ages = {"start": datetime(1, 1, 2, tzinfo=UTC), "end": datetime(9999, 12, 30, tzinfo=UTC)}
    assert_recounts(report_on(ann, **ages), dollars)
    assert_recounts(report_on(ann, start=ages["end"], end=ages["start"]), [])


def test_the_section_says_what_waits_and_links_examples_only_for_those_who_may_open_them(
    charts, ann, bob
):
    assert "No graded rounds here yet" in section(ann, ann)
    game = Game(ann)
    game.round(*WRONG)
    latest = game.round(*WRONG)
    assert "2 rounds are still being graded" in section(ann, ann)
    grade_waiting()
    own, others = section(ann, ann), section(ann, bob)
    assert "Hard 11 against 6" in own
    assert "/drill/?rules=strip&amp;cell=hard-11-6" in own
    assert f"/rounds/{latest.pk}/" in own
    assert "/rounds/" not in others
    assert "being graded" not in own


@pytest.fixture
def board(charts, monkeypatch):
    monkeypatch.setattr(leaderboards, "FEWEST_DECISIONS", 2)

    def read(rules_key="strip", week=None):
        grade_waiting()
        return list(map(tuple, leaderboards.accuracy_board(rules_key=rules_key, week=week)))

    return read


def play_rounds(player, *rounds, rules=STRIP):
    game = Game(player, rules=rules)
    return [game.round(*each) for each in rounds]


def test_the_board_ranks_by_accuracy_and_equal_players_share_a_rank(board, ann, bob, cat):
    play_rounds(ann, RIGHT, WRONG)
    play_rounds(bob, RIGHT, RIGHT)
    play_rounds(cat, RIGHT, WRONG, RIGHT, WRONG)
    assert board() == [(1, "bob", 2, 0), (2, "cat", 4, 2), (2, "ann", 2, 1)]
    Player.objects.filter(pk=bob.pk).update(is_private=True)
    Player.objects.filter(pk=cat.pk).update(is_active=False)
    assert board() == [(1, "ann", 2, 1)]


def test_hints_custom_rules_and_too_few_decisions_earn_no_place(board, ann, bob):
    _, hinted = play_rounds(ann, RIGHT, RIGHT)
    RoundRecord.objects.filter(pk=hinted.pk).update(log=hinted.log.replace("player:0", "player:1"))
    play_rounds(bob, RIGHT, RIGHT, rules=STRIP.adjusted(max_bet=500))
    assert board() == board("custom") == []
    assert (report_on(ann).total.decisions, report_on(ann).total.hinted) == (2, 1)


def test_a_week_begins_on_monday_in_utc(board, ann):
    sunday, *_ = play_rounds(ann, WRONG, RIGHT, RIGHT)
    monday = datetime(2025, 3, 3, tzinfo=UTC)
    Play.objects.update(ended_at=monday)
    sunday.plays.update(ended_at=monday - timedelta(seconds=1))
    assert board(week=date(2025, 3, 3)) == [(1, "ann", 2, 0)]
    assert board() == [(1, "ann", 3, 1)]
