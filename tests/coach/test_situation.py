import subprocess
import sys
from pathlib import Path

import pytest

from tables.coach.counts import full_shoe, unseen_cards, without
from tables.coach.situation import seat_situation
from tables.coach.solver import advise
from tables.coach.systems import HI_LO
from tables.engine.errors import RefusalError
from tables.engine.inputs import Move
from tables.engine.rules import CASINO, STRIP
from tests.coach import play

DECK = full_shoe(1)


def asked(rules, script, *, before=None, seat=0, **table):
    played = play(rules, script, **table)
    funds = table.get("funds", 1000)
    before = before or full_shoe(rules.decks)
    situation = seat_situation(rules, played.view(), before, seat=seat, funds=funds)
    assert set(situation.moves) == set(played.moves(seat, funds))
    return situation


def test_face_down_cards_make_no_difference():
    one = asked(CASINO, "5S 10S 2C 6S 6H 9D double KD", seats=2, seat=1)
    other = asked(CASINO, "5S 10S 7C 6S 6H 9D double 3D", seats=2, seat=1)
    assert one == other
    assert one.unseen == without(DECK, [5, 10, 6, 6, 9])
    assert one.cards_left == 52 - 7


def test_a_split_hand_knows_of_the_hands_beside_it():
    situation = asked(STRIP, "8S 10H 8D 9C split 8H", funds=25)
    assert (situation.hands, situation.waiting, situation.spare_bets) == (2, 1, 2)
    assert Move.SURRENDER not in situation.moves
    assert situation.unseen == without(full_shoe(6), [8, 8, 8, 9])


def test_moves_beyond_the_players_money_are_left_out():
    assert asked(STRIP, "8S 10H 8D 9C", funds=9).moves == (Move.HIT, Move.STAND, Move.SURRENDER)


def test_insurance_is_valued_at_what_the_player_can_stake():
    advice = advise(asked(CASINO, "8S 10H 8D AC", funds=2))
    assert advice.values[Move.INSURE] == pytest.approx(0.2 * (3 * 16 / 49 - 1))


def test_surrendering_an_odd_bet_is_rounded_as_the_table_rounds_it():
    situation = asked(STRIP.adjusted(min_bet=1, bet_step=1), "10S 10H 6D KC", bet=5)
    assert advise(situation).values[Move.SURRENDER] == pytest.approx(-0.6)


def test_after_a_reshuffle_the_old_shoes_hole_card_is_not_given_away():
    before = (0, 1, 1, 0, 0, 0, 0, 0, 1, 1)
    situation = asked(CASINO, "2S 10H 3D 9C hit reshuffle 4H", before=before)
    assert situation.unseen == without(DECK, [4])
    assert (situation.cards_left, advise(situation).approximate) == (51, True)


def test_a_reshuffle_before_the_hole_card_leaves_the_values_exact():
    situation = asked(CASINO, "2S reshuffle 10H 3D 9C", before=(0, 1, *[0] * 8))
    assert situation.unseen == without(DECK, [3, 9])
    assert (situation.cards_left, advise(situation).approximate) == (49, False)


@pytest.mark.parametrize(("script", "seat"), [("2S 3S", 0), ("2S 3S 4S 5S 6S 7S", 1)])
def test_a_seat_with_nothing_to_decide_is_refused(script, seat):
    with pytest.raises(RefusalError, match="no decision"):
        asked(CASINO, script, seats=2, seat=seat)


def count(unseen):
    return HI_LO.running(unseen), HI_LO.true(unseen)


def test_the_count_takes_in_the_hole_card_only_once_it_is_shown():
    playing, settled = play(CASINO, "2S KH 3D 9C"), play(CASINO, "2S KH 3D 9C stand")
    assert count(unseen_cards(CASINO, playing.view(), DECK)) == (2, pytest.approx(2 * 52 / 49))
    assert count(unseen_cards(CASINO, settled.view(), DECK)) == count(without(DECK, [2, 10, 3, 9]))
    assert count(without(DECK, [2, 10, 3, 9]))[0] == 1


def test_the_count_starts_again_with_a_new_shoe():
    view = play(CASINO, "2S 10H 3D 9C hit reshuffle AH").view()
    assert count(unseen_cards(CASINO, view, (0, 1, 1, 0, 0, 0, 0, 0, 1, 1)))[0] == -1
    assert count(full_shoe(6)) == count((0,) * 10) == (0, 0)


def test_asking_questions_loads_neither_numpy_nor_django():
    names = ("advice", "cells", "chart", "counts", "grade", "systems", "situation", "typed")
    imports = ", ".join(f"tables.coach.{name}" for name in names)
    code = f"import sys, {imports}; assert not {{'numpy', 'django'}} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2], check=True)
