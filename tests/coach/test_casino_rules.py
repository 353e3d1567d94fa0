"""Questions, charts and grades in real rounds under the rules of real casinos."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tables.coach.cells import Cell, Section
from tables.coach.counts import count_points, full_shoe
from tables.coach.grade import Verdict
from tables.coach.situation import seat_situation
from tables.coach.verdicts import grade_round
from tables.engine import LONDON, STRIP, VEGAS, DecisionNeed, Move, vary
from tests.coach import play
from tests.engine.test_random_play import CARDS, random_round
from tests.solved import chart_for

EARLY = vary(STRIP, ["early_surrender=any"])
VARIED = [VEGAS, LONDON, EARLY, vary(STRIP, ["hole_card=no", "early_surrender=not_ace"])]


def graded(rules, script):
    game = play(rules, script)
    bets, before = game.bets.values(), full_shoe(6)
    return grade_round(rules=rules, bets=bets, log=game.log, before=before, chart=chart_for(rules))


@settings(max_examples=80)
@given(st.sampled_from(VARIED), st.integers())
def test_the_coach_is_asked_just_the_moves_on_offer_and_the_chart_picks_one(rules, seed):
    def ask(game, funds):
        for seat in game.need.seats if isinstance(game.need, DecisionNeed) else ():
            before = count_points(card.points for card in CARDS)
            left = funds[game.bets[seat].owner]
            asked = seat_situation(rules, game.view(), before, seat=seat, funds=left)
            assert set(asked.moves) == set(game.moves(seat, left))
            assert chart_for(rules).move(asked) in asked.moves

    random_round(rules, Random(seed), ask)


def test_playing_on_with_a_hand_to_surrender_early_is_a_mistake_in_the_hands_own_cell():
    early, _, hit = graded(EARLY, "10S 9H 4D AC play_on decline hit")
    assert (early.cell, early.chart_move) == (Cell(Section.HARD, 14, 1), Move.SURRENDER)
    assert early.verdict is Verdict.MISTAKE
    assert early.cost == pytest.approx(1.1, abs=0.1)
    assert (hit.chart_move, hit.verdict) == (Move.HIT, Verdict.RIGHT)


def test_the_early_question_gives_no_sign_of_the_hole_card():
    assert graded(EARLY, "10S KH 10D AC play_on") == graded(EARLY, "10S 2H 10D AC play_on")


@pytest.mark.parametrize(
    ("rules", "cell", "move"),
    [
        (LONDON, "hard-11-10", Move.HIT),
        (LONDON, "pair-8-10", Move.HIT),
        (LONDON, "pair-1-1", Move.HIT),
        (LONDON, "pair-1-10", Move.SPLIT),
        (VEGAS, "hard-11-1", Move.DOUBLE),
        (VEGAS, "hard-17-1", Move.SURRENDER),
        (EARLY, "hard-5-1", Move.SURRENDER),
        (EARLY, "hard-8-1", Move.HIT),
        (EARLY, "pair-8-10", Move.SURRENDER),
    ],
)
def test_the_charts_differ_from_strips_in_the_well_known_places(rules, cell, move):
    assert chart_for(rules).plays[Cell.from_key(cell)].move is move


def test_a_split_ace_that_pairs_again_is_resplit():
    assert graded(VEGAS, "AS 9H AD 6C split AH stand")[1].chart_move is Move.SPLIT
