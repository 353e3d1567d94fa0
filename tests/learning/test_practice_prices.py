"""How the practice table judges an error, and what it says that the error costs."""

from concurrent.futures import Future
from dataclasses import replace
from unittest.mock import patch

import pytest

from tables.coach.counts import full_shoe, without
from tables.coach.own_system import IndexEdits
from tables.coach.ramps import Ramp, starter_ramp
from tables.coach.solver import advise
from tables.coach.systems import HI_LO, HI_OPT_II, KO
from tables.coach.typed import typed_situation
from tables.engine.inputs import Move
from tables.engine.rules import STRIP
from tables.learning.counting.study import Study
from tables.learning.practice.judge import Judge, betting_counts, playing_counts
from tables.learning.practice.setup import IndicesPlayed, TableSetup
from tables.strategy.solver_client import CoachUnavailableError
from tests.learning.practising import SETTINGS, Visit, points
from tests.solved import chart_for, indices_for

pytestmark = pytest.mark.django_db


def judge_of(system=HI_LO, ramp="", edits="", **setup):
    ramp = Ramp.parse(ramp) if ramp else starter_ramp()
    study = Study(STRIP, system, ramp, IndexEdits.parse(edits))
    return Judge(study, TableSetup(**setup), chart_for(STRIP), indices_for(STRIP, system))


def costs(report):
    return {str(part.part): part.cost for part in report.parts}


def play_to(visit, is_wanted):
    while not is_wanted(visit.frame["you"]):
        visit.send(**visit.counter.command(visit.frame))
    return visit


def has_hard_twenty(you):
    return points(you.get("hand", "")) == [10, 10] and points(you["up"])[0] in (7, 8, 9)


def test_a_wrong_play_costs_the_solvers_difference_times_the_stake(client):
    visit = play_to(Visit(client, STRIP, HI_LO, "0:5"), has_hard_twenty)
    you = visit.frame["you"]
    faced = typed_situation(STRIP, hand=you["hand"], dealer=you["up"])
    values = advise(replace(faced, unseen=visit.counter.unseen)).values
    told = visit.send(type="hit")["practice"]["remark"]["text"]
    assert ": stand. You chose hit." in told
    report, cost = visit.report(), 50 * (values[Move.STAND] - values[Move.HIT])
    assert costs(report) == {"counts": 0, "bets": 0, "plays": pytest.approx(cost)}
    assert report.hourly == pytest.approx(cost / report.rounds * 110)
    assert f"${report.hourly:.2f} an hour</b>, at 110" in client.get(f"{SETTINGS}report/").text


def test_needless_insurance_costs_its_own_stake_times_its_edge(client):
    visit = Visit(client, STRIP, HI_LO, "0:10")
    play_to(visit, lambda you: "insure" in you["commands"] and visit.counter.count() < 1)
    unseen = visit.counter.unseen
    visit.send(type="insure", amount="20")
    assert visit.report().cost == pytest.approx(20 * (1 - 3 * unseen[9] / sum(unseen)))


@pytest.mark.parametrize(
    ("is_hot", "amount", "difference"),
    [(False, "100", 10 - 100), (True, "10", 80 - 10), (True, "40", 80 - 40), (True, "500", 0)],
    ids=["overbet", "underbet", "a-box-short", "overbet-with-the-edge"],
)
def test_a_wrong_bet_costs_the_edge_times_the_difference(client, is_hot, amount, difference):
    visit = Visit(client, STRIP, HI_LO, "0:1,2:4x2", others=5)
    counter = visit.counter
    play_to(visit, lambda you: "bet" in you["commands"] and (counter.count() >= 3) == is_hot)
    edge = indices_for(STRIP, HI_LO).edge.at(float(counter.running) * 52 / sum(counter.unseen))
    assert (edge > 0) == is_hot
    assert (
        f"You bet ${amount}." in visit.send(type="bet", amount=amount)["practice"]["remark"]["text"]
    )
    report = visit.report()
    assert (report.errors, costs(report)["bets"]) == (1, pytest.approx(edge * difference))


def test_errors_that_follow_from_a_wrong_count_are_charged_to_it_alone(client):
    visit = Visit(client, others=4, ask=6, correct="shoe")
    visit.counter.slip = 25
    report = visit.play().report()
    followers = [miss for miss in report.misses if miss.part != "counts"]
    assert len(followers) > 5
    assert all(miss.follows_count for miss in followers)
    total = sum(miss.cost for miss in followers)
    assert costs(report) == {"counts": pytest.approx(total), "bets": 0, "plays": 0}
    assert report.cost == pytest.approx(total) != 0
    review = visit.frame["practice"]["review"]
    assert all(said in review for said in ("That explains", "the same slip", "From your count"))


def test_a_wrong_count_is_not_blamed_for_an_error_that_it_does_not_explain(client):
    visit = Visit(client, ask=1)
    visit.send(type="bet", amount="80")
    visit.play(until="count").send(type="count", amount=int(visit.counter.running) - 1)
    report = visit.report()
    assert (report.errors, costs(report)["counts"], costs(report)["bets"] > 0) == (2, 0, True)


def test_the_aces_are_asked_after_the_count_and_marked_apart(client):
    visit = Visit(client, STRIP, HI_OPT_II._replace(counts_aces=True), ask=1).play(until="count")
    assert visit.send(**visit.counter.command(visit.frame))["practice"]["field"] == "Aces dealt"
    assert "how many aces" in visit.send(type="count", amount="-1")["text"]
    assert (
        "been dealt, not 9." in visit.send(type="count", amount="9")["practice"]["remark"]["text"]
    )
    assert visit.report().parts[0].score[1:3] == (1, 2)


@pytest.mark.parametrize("is_refused", [True, False], ids=["full", "slow"])
def test_a_busy_solver_stops_nothing_and_the_price_comes_later(client, is_refused):
    visit, answer = play_to(Visit(client), has_hard_twenty), Future()
    if is_refused:
        answer.set_exception(CoachUnavailableError("Too busy."))
    with (
        patch("tables.learning.practice.misses.PAGES.advice", return_value=answer),
        patch("tables.learning.practice.views.REVIEW_PATIENCE", 0),
    ):
        assert visit.send(type="hit")["practice"]["remark"]["text"].endswith("You chose hit.")
        assert "has not priced 1 of" in client.get(f"{SETTINGS}report/").text
    report = visit.report()
    assert (report.errors, report.unpriced, report.cost > 10) == (1, 0, True)


def test_a_balanced_count_is_judged_by_eye_and_an_unbalanced_one_exactly():
    unseen = without(full_shoe(6), [2, 3, 4, 5, 6, 10, 10, 10, 10, 1] * 12 + [8, 9] * 12 + [2] * 12)
    assert sum(unseen) == 156
    assert set(betting_counts(judge_of().study, unseen)) == {3, 4}
    assert set(betting_counts(judge_of(KO).study, unseen)) == {-20 + 12}
    assert set(playing_counts(judge_of(KO).study, unseen)) == {-20 + 12}


def test_a_side_count_changes_the_bets_and_never_the_plays():
    unseen = without(full_shoe(6), [8, 9] * 24 + [2, 3, 6, 7, 10, 10] * 16)
    plain = judge_of(HI_OPT_II).study
    with_aces = plain._replace(system=HI_OPT_II._replace(counts_aces=True))
    assert playing_counts(plain, unseen) == playing_counts(with_aces, unseen) == [0]
    # All 24 aces are left in 168 cards, which is 11 too many, at 2 points each.
    assert (betting_counts(plain, unseen)[0], betting_counts(with_aces, unseen)[0]) == (0, 6)


def test_a_small_bet_on_a_shoe_that_is_rich_in_aces_costs_a_side_counter():
    unseen = without(full_shoe(6), [8, 9] * 24 + [2, 3, 6, 7, 10, 10] * 16)
    study = Study(STRIP, HI_OPT_II._replace(counts_aces=True), Ramp.parse("0:1,6:4"))
    indices = indices_for(STRIP, HI_OPT_II)
    judge = Judge(study, TableSetup(), chart_for(STRIP), indices)
    edge = indices.edge.at(2 * (24 - 168 / 13) * 52 / 168)
    assert judge.bet_cost(unseen, (10,)) == pytest.approx(30 * edge)
    assert edge > 0 > indices.edge.at(0)


@pytest.mark.parametrize(
    ("played", "edits", "right"),
    [
        (IndicesPlayed.TOP, "", {Move.STAND}),
        (IndicesPlayed.NONE, "", {Move.HIT, Move.STAND}),
        (IndicesPlayed.NONE, "hard-12-3-stand:1", {Move.STAND}),
        (IndicesPlayed.ALL, "hard-12-3-stand:9", {Move.HIT}),
        (IndicesPlayed.ALL, "hard-12-3-stand:off", {Move.HIT}),
    ],
)
def test_a_play_is_judged_by_the_indices_chosen_and_edited(played, edits, right):
    faced = typed_situation(STRIP, hand="10 2", dealer="3", seen="4 5 6 " * 8)
    assert set(judge_of(edits=edits, indices=played).right_moves(faced)) == right


def test_turning_an_index_off_makes_no_other_required():
    last = indices_for(STRIP, HI_LO).ranked[-1].key
    required = judge_of(edits=f"hard-12-3-stand:off,{last}:1").required.ranked
    assert (len(required), required[-1].key) == (18, last)
