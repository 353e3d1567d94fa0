import random

import pytest

from tables.coach.cells import INSURANCE, Cell, Section
from tables.coach.counts import full_shoe, without
from tables.coach.grade import Verdict
from tables.coach.verdicts import grade_round
from tables.engine.cards import DECK
from tables.engine.inputs import Bet, Decider, Decision, Move, ShoeEvent
from tables.engine.round import Round
from tables.engine.rules import CASINO, CLASSIC, STRIP, RunOut
from tables.engine.shoe import Shoe
from tables.engine.view import CardNeed
from tests.coach import play
from tests.solved import chart_for


def grades(played, *, before=None, seat=0, **changes):
    rules = played.rules
    log = [step._replace(**changes) if isinstance(step, Decision) else step for step in played.log]
    return grade_round(
        rules=rules,
        bets=played.bets.values(),
        log=log,
        before=before or full_shoe(rules.decks),
        chart=chart_for(rules),
        seat=seat,
    )


def test_a_mistake_costs_its_shortfall_in_money():
    (grade,) = grades(play(STRIP, "6S 10H 5D 9C stand", bet=50), hinted=True)
    values = grade.advice.values
    assert grade.verdict is Verdict.MISTAKE
    assert (grade.step, grade.cell, grade.chart_move) == (4, Cell(Section.HARD, 11, 9), Move.DOUBLE)
    assert grade.cost == pytest.approx(50 * (values[Move.DOUBLE] - values[Move.STAND]))
    assert grade.hinted
    assert grade.counts


@pytest.mark.parametrize("move", ["stand", "hit"])
def test_both_the_charts_move_and_the_exact_best_are_right(move):
    rich = without(full_shoe(2), [3, 4, 5] * 6)
    (grade,) = grades(play(CLASSIC, f"10S 10H 6D KC {move}"), before=rich)
    assert (grade.chart_move, grade.advice.best) == (Move.HIT, Move.STAND)
    assert (grade.verdict, grade.cost) == (Verdict.RIGHT, 0)


@pytest.mark.parametrize(("funds", "verdict"), [(9, Verdict.RIGHT), (10, Verdict.MISTAKE)])
def test_a_double_is_expected_only_of_a_player_who_can_afford_it(funds, verdict):
    assert grades(play(STRIP, "6S 10H 5D 6C hit", funds=funds))[0].verdict is verdict


def test_bad_insurance_costs_in_step_with_its_stake():
    (grade,) = grades(play(CASINO, "10S 10H 9D AC insure", bet=100), amount=20)
    assert (grade.cell, grade.verdict) == (INSURANCE, Verdict.MISTAKE)
    assert grade.cost == pytest.approx(20 * (1 - 3 * 15 / 49))


def test_the_clocks_move_does_not_count():
    (grade,) = grades(play(STRIP, "6S 10H 5D 9C stand"), by=Decider.CLOCK)
    assert (grade.by, grade.counts) == (Decider.CLOCK, False)


def test_only_the_seat_asked_about_is_graded():
    played = play(STRIP, "10S 9S 10H KD 9D 7C stand stand", seats=2)
    assert [grade.seat for grade in grades(played, seat=1)] == [1]
    assert [grade.seat for grade in grades(played, seat=None)] == [0, 1]


def random_round(rules, chance):
    """Three seats play at random from a part-used shoe, which may well run out."""
    cards = list(DECK * rules.decks)
    shoe = Shoe(chance.sample(cards, chance.randint(0, 52)))
    before = shoe.counts()
    played = Round(rules, [Bet(seat, 10, 30) for seat in range(3)])
    while need := played.need:
        if not isinstance(need, CardNeed):
            seat, funds = need.seats[0], chance.choice([5, 10, 30])
            played.apply(Decision(seat, chance.choice(played.moves(seat, funds)), funds, 3))
        elif shoe.cards_left:
            played.apply(shoe.draw())
        elif rules.run_out is RunOut.RESHUFFLE:
            shoe = Shoe(chance.sample(cards, len(cards)))
            played.apply(ShoeEvent.RESHUFFLE)
        else:
            played.apply(ShoeEvent.RUN_OUT)
    return played, before


@pytest.mark.parametrize("rules", [CLASSIC, CASINO, STRIP], ids=lambda rules: rules.key)
def test_every_decision_in_random_play_is_graded(rules):
    chance = random.Random(21)
    verdicts = set()
    for _ in range(150):
        played, before = random_round(rules, chance)
        graded = grades(played, before=before, seat=None)
        decisions = [entry for entry in played.log if isinstance(entry, Decision)]
        assert [played.log[grade.step] for grade in graded] == decisions
        assert all((grade.cost > 0) == (grade.verdict is Verdict.MISTAKE) for grade in graded)
        verdicts |= {grade.verdict for grade in graded}
    assert verdicts == set(Verdict)
