import json
import pickle
import re
from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tables.coach.advice import Advice
from tables.coach.counts import blackjack_partner, count_points, total_of
from tables.coach.explanations import short_reason
from tables.coach.situation import Situation
from tables.coach.solver import advise, dealer_endings
from tables.coach.typed import typed_situation
from tables.engine.inputs import EARLY_SURRENDER_MOVES, INSURANCE_MOVES, Move
from tables.engine.rules import CASINO, CLASSIC, STRIP, DoubleOn, EarlySurrender, RunOut
from tests.coach.brute_force import BruteForce

PLAYS = (Move.STAND, Move.HIT, Move.DOUBLE)
points = st.integers(1, 10)
hands = st.one_of(st.tuples(points, points), points.map(lambda card: (card, card))).filter(
    lambda hand: total_of(hand).points < 21
)
any_rules = st.builds(
    CLASSIC.adjusted,
    run_out=st.sampled_from(RunOut),
    double_on=st.sampled_from(DoubleOn),
    max_hands=st.sampled_from([2, 3, 4, None]),
    split_aces_one_card=st.booleans(),
    stands_on_21=st.booleans(),
    hole_card=st.booleans(),
    resplit_aces=st.booleans(),
    dealer_hits_soft_17=st.booleans(),
    double_after_split=st.booleans(),
)


def situation_of(rules, hand, up, cards):
    moves = (*PLAYS, Move.SPLIT) if hand[0] == hand[1] else PLAYS
    unseen, hole = count_points(cards), int(rules.hole_card)
    return Situation(rules=rules, hand=hand, up=up, unseen=unseen, moves=moves, face_down=hole)


def split(rules, hand, dealer, **changes):
    situation = typed_situation(rules, hand=hand, dealer=dealer)
    return advise(replace(situation, **changes)).values[Move.SPLIT]


@settings(max_examples=150)
@given(any_rules, hands, points, st.lists(points, min_size=1, max_size=18))
def test_small_shoes_agree_with_brute_force(rules, hand, up, cards):
    assume(set(cards) != {blackjack_partner(up)})
    rules = replace(rules, max_hands=2, run_out=RunOut.HANDS_WIN)
    situation = situation_of(rules, hand, up, cards)
    slow = BruteForce(rules, up, situation.unseen)
    # The brute force lets each hand of a split draw as if the other took no cards.
    moves = PLAYS if situation.may_run_out else situation.moves
    expected = {move: getattr(slow, move)(hand, slow.worlds) for move in moves}
    values = advise(situation).values
    assert {move: values[move] for move in moves} == pytest.approx(expected, abs=1e-10)


@given(
    any_rules,
    st.sampled_from(EarlySurrender),
    hands,
    st.sampled_from([1, 10]),
    st.lists(points, min_size=2, max_size=12),
)
def test_surrender_against_a_ten_or_an_ace_agrees_with_brute_force(rules, early, hand, up, cards):
    rules = replace(
        rules, max_hands=2, run_out=RunOut.HANDS_WIN, surrender=True, early_surrender=early
    )
    assume(set(cards) != {blackjack_partner(up)} and rules.surrenders_against(up))
    situation = replace(situation_of(rules, hand, up, cards), moves=(Move.STAND, Move.SURRENDER))
    slow = BruteForce(rules, up, situation.unseen)
    expected = {move: getattr(slow, move)(hand, slow.worlds) for move in situation.moves}
    if rules.hole_card and early != "no":
        situation = replace(situation, moves=EARLY_SURRENDER_MOVES)
        assume(not (hand[0] == hand[1] and situation.may_run_out))
        later = ["stand", "hit"] + ["split"] * (hand[0] == hand[1])
        later += ["double"] * rules.double_on.allows(total_of(hand).points)
        best = max(getattr(slow, move)(hand, slow.worlds) for move in later)
        expected = {Move.SURRENDER: -0.5, Move.PLAY_ON: slow.clear * best - (1 - slow.clear)}
    assert advise(situation).values == pytest.approx(expected, abs=1e-10)


@pytest.mark.parametrize("hole_card", [True, False])
@pytest.mark.parametrize("dealer", ["6", "10", "A"])
def test_the_dealers_endings_give_the_value_of_standing(hole_card, dealer):
    situation = typed_situation(STRIP.adjusted(hole_card=hole_card), hand="10 9", dealer=dealer)
    (on_17, on_18, _, on_20, on_21), blackjack, bust = dealer_endings(situation)
    assert bool(blackjack) == (dealer != "6" and not hole_card)
    value = bust + on_17 + on_18 - on_20 - on_21 - blackjack
    assert advise(situation).values[Move.STAND] == pytest.approx(value)


@pytest.mark.parametrize("hand", ["2 3", "4 3", "A 2", "10 10"])
def test_a_reason_never_dwells_on_what_the_next_card_cannot_do(hand):
    for move, _, reason in advise(typed_situation(STRIP, hand=hand, dealer="K")).options:
        assert move is Move.STAND or " 0% of the time" not in reason


@settings(max_examples=60)
@given(any_rules, hands, points, st.lists(points, max_size=15), st.integers(0, 2))
def test_a_nearly_empty_shoe_gives_sane_values(rules, hand, up, cards, waiting):
    assume(not rules.hole_card or set(cards) - {blackjack_partner(up)})
    rules = replace(rules, max_hands=rules.max_hands and rules.max_hands + waiting)
    situation = replace(situation_of(rules, hand, up, cards), hands=1 + waiting, waiting=waiting)
    most = {Move.DOUBLE: 2, Move.SPLIT: 2 * (2 + len(cards))}
    for asked in (situation, replace(situation, moves=INSURANCE_MOVES)):
        advice = advise(asked)
        assert set(advice.values) == set(asked.moves)
        for move, value, reason in advice.options:
            assert abs(value) <= most.get(move, 1) + 1e-9
            assert "nan" not in reason.split()
            assert " -" not in reason


@pytest.mark.parametrize(
    ("in_shoe", "later_hands", "approximate"), [(1, 0, False), (3, 1, True), (9, 1, False)]
)
def test_values_are_exact_unless_other_hands_may_empty_the_shoe(in_shoe, later_hands, approximate):
    situation = situation_of(CASINO, (6, 10), 7, [5, *[10] * in_shoe])
    assert advise(replace(situation, later_hands=later_hands)).approximate is approximate


def test_a_hit_from_an_empty_shoe_wins_only_where_the_rules_say_so():
    assert advise(situation_of(CLASSIC, (6, 10), 10, [10])).values[Move.HIT] == 1
    assert advise(situation_of(CASINO, (6, 10), 10, [10])).values[Move.HIT] < 0


def hands_made(waiting, splits, nines, tens):
    """How many hands `waiting` lone nines become, if each further nine is split."""
    if not (waiting and splits and nines):
        return waiting
    pairs = nines / (nines + tens)
    again = hands_made(waiting + 1, splits - 1, nines - 1, tens)
    return pairs * again + (1 - pairs) * (1 + hands_made(waiting - 1, splits, nines, tens - 1))


@pytest.mark.parametrize(
    ("limit", "held", "waiting"), [(2, 1, 0), (4, 1, 0), (4, 2, 0), (4, 2, 1), (4, 3, 2), (9, 3, 1)]
)
def test_a_split_is_worth_the_hands_it_adds_when_every_hand_wins(limit, held, waiting):
    # With only nines and tens left, the dealer's 6 always busts.
    situation = situation_of(STRIP.adjusted(max_hands=limit), (9, 9), 6, [9] * 8 + [10] * 30)
    value = advise(replace(situation, hands=held, waiting=waiting)).values[Move.SPLIT]
    with_split = hands_made(waiting + 2, limit - held - 1, 8, 30)
    assert value == pytest.approx(with_split - hands_made(waiting, limit - held, 8, 30))


def test_a_split_on_the_last_spare_bet_can_neither_double_nor_split_again():
    bare = STRIP.adjusted(max_hands=2, double_after_split=False)
    assert split(STRIP, "8 8", "6", spare_bets=1) == pytest.approx(split(bare, "8 8", "6"))
    assert split(STRIP, "8 8", "6") > split(bare, "8 8", "6") + 0.1


def test_aces_that_get_one_card_are_not_split_again():
    assert split(STRIP, "A A", "6") == split(STRIP.adjusted(max_hands=2), "A A", "6")


def test_a_hundred_decks_come_close_to_an_endless_shoe():
    # 16 busts on 8 of 13 ranks, and a dealer's 6 is known to bust 42.3% of the time.
    advice = advise(typed_situation(CLASSIC.with_decks(100), hand="8 8", dealer="6"))
    assert advice.values[Move.STAND] == pytest.approx(2 * 0.4232 - 1, abs=0.001)
    assert advice.best is Move.SPLIT
    assert "busts you 62%" in next(why for move, _, why in advice.options if move is Move.HIT)


def test_insurance_pays_when_over_a_third_of_the_unseen_cards_are_tens():
    fresh = advise(typed_situation(CASINO, hand="5 6", dealer="A", insurance=True))
    assert fresh.values == {Move.DECLINE: 0, Move.INSURE: pytest.approx((3 * 16 / 49 - 1) / 2)}
    rich = advise(typed_situation(CASINO, hand="5 6", dealer="A", seen="2 3", insurance=True))
    assert (fresh.best, rich.best) == (Move.DECLINE, Move.INSURE)
    assert "34.0%" in rich.options[0].reason


def test_reasons_give_the_chances_after_the_dealers_check():
    # The hole card can't be an ace, so it is a ten, and the next card is as likely either.
    advice = advise(situation_of(CLASSIC, (10, 10), 10, [1] * 10 + [10] * 11))
    reasons = {move: why for move, _, why in advice.options}
    assert reasons[Move.STAND] == "Your 20 always pushes."
    assert "busts you 50% of the time, and makes 17 or better 50%" in reasons[Move.HIT]


def test_questions_and_answers_can_be_sent_stored_and_hashed():
    situation = typed_situation(STRIP, hand="8 8", dealer="10")
    advice = advise(situation)
    assert pickle.loads(pickle.dumps({situation: {advice}})) == {situation: {advice}}
    assert Advice.from_json(json.loads(json.dumps(advice.to_json()))) == advice
    assert all(type(value) is float for value in advice.values.values())


@pytest.mark.parametrize("hand", ["5 2", "A 7", "10 7", "10 5 6", "8 8", "10 10"])
@pytest.mark.parametrize("seen", ["", "2 2 2 3 3 3 4 4 4 4 5 6 6 6 7 7 7 8 8 9 9 9 9 A A A"])
def test_no_reason_speaks_of_what_happens_0_percent_of_the_time(hand, seen):
    advice = advise(typed_situation(CASINO, hand=hand, dealer="10", seen=seen))
    assert not [reason for _, _, reason in advice.options if re.search(r"\b0(\.0)?%", reason)]


@pytest.mark.parametrize(
    ("hand", "dealer", "line"),
    [
        ("5 2", "K", "Hit: You can't bust."),
        ("10 5", "7", "Hit: The dealer's 7 busts too seldom to wait for."),
        ("10 3", "5", "Stand: Let the dealer's 5 take the risk of a bust."),
        ("K Q", "6", "Stand: 20 is too good to break up."),
        ("8 8", "9", "Split: Two 8s start better than one 16."),
        ("10 6", "A", "Surrender: Playing on loses over half your bet on average."),
    ],
)
def test_the_best_move_has_a_short_reason(hand, dealer, line):
    situation = typed_situation(STRIP, hand=hand, dealer=dealer)
    best = advise(situation).best
    assert f"{best.label}: {short_reason(best, situation)}" == line
