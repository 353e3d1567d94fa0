"""The coach's figures worked out again from the stored rounds, with none of the stored sums."""

from collections import defaultdict

import pytest

from tables.coach.verdicts import grade_round
from tables.engine.log import read_log
from tables.history.queries.coaching import coach_report
from tests.solved import chart_for


def regrade(play):
    record = play.round
    return grade_round(
        rules=record.rules,
        bets=record.bets,
        log=read_log(record.log),
        before=record.counts,
        chart=chart_for(record.rules),
        seat=play.seat,
    )


def report_on(player, rules_key="", currency="dollars", start=None, end=None):
    return coach_report(player=player, rules_key=rules_key, currency=currency, start=start, end=end)


def assert_recounts(report, plays):
    own = [
        (play, grade)
        for play in plays
        for grade in regrade(play)
        if grade.by == "player" and grade.verdict != "approximate"
    ]
    wrong = defaultdict(list)
    for play, grade in own:
        if grade.verdict == "mistake":
            wrong[grade.cell, grade.move, grade.chart_move].append((grade.cost, play.round_id))
    costs = {key: sum(cost for cost, _ in times) for key, times in wrong.items()}
    good_play = -sum(play.bet * chart_for(play.round.rules).house_edge for play in plays)

    total = report.total
    assert (total.rounds, total.decisions) == (len(plays), len(own))
    assert total.mistakes == sum(map(len, wrong.values()))
    assert float(report.parts.good_play) == pytest.approx(good_play, abs=0.00501)
    assert float(report.parts.mistakes) == pytest.approx(-sum(costs.values()), abs=0.00501)
    assert sum(report.parts) == total.net == sum(play.net for play in plays)
    assert sum(stretch.decisions for stretch in report.trend) == len(own)
    assert sum(stretch.mistakes for stretch in report.trend) == total.mistakes

    recurring = sorted((costs[key] for key in wrong if len(wrong[key]) > 1), reverse=True)
    assert [habit.cost for habit in report.habits] == pytest.approx(recurring[:5])
    for habit in report.habits:
        times = wrong[habit.cell, habit.move, habit.chart_move]
        assert (habit.times, habit.round_id) == (len(times), max(pk for _, pk in times))
