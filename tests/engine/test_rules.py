import pytest

from tables.engine.cards import read_cards
from tables.engine.errors import RefusalError
from tables.engine.inputs import Bet, Decision, Move
from tables.engine.money import Currency
from tables.engine.round import Round
from tables.engine.rules import CASINO, CLASSIC, STRIP, Payout, RunOut
from tables.engine.view import CardNeed, DecisionNeed


def dealt(rules, cards, seats=(0,)):
    return Round.replay(rules, [Bet(seat, 10, 100) for seat in seats], read_cards(cards))


@pytest.mark.parametrize(
    ("rules", "seats", "last_low"), [(CLASSIC, 1, 10), (CLASSIC, 3, 20), (STRIP, 7, 78)]
)
def test_the_shoe_is_low_at_the_shuffle_point(rules, seats, last_low):
    assert rules.needs_shuffle(last_low, seats)
    assert not rules.needs_shuffle(last_low + 1, seats)


def test_casino_waits_for_a_53rd_card():
    assert not CASINO.needs_shuffle(0)


@pytest.mark.parametrize(
    ("bet", "cause"), [(0, "below"), (1010, "above"), (15, "multiple"), (600, "only \\$500")]
)
def test_a_wrong_bet_is_refused_with_its_cause(bet, cause):
    with pytest.raises(RefusalError, match=cause):
        CASINO.check_bet(bet, 500)


def test_only_a_real_change_makes_custom_rules():
    assert STRIP.adjusted(decks=6) is STRIP
    custom = STRIP.adjusted(decks=8)
    assert (custom.name, custom.currency) == ("Custom", Currency.CHIPS)


@pytest.mark.parametrize(
    "change",
    [
        {"decks": 0},
        {"min_bet": 2000},
        {"min_bet": 15},
        {"bet_step": 0},
        {"max_hands": 1},
        {"run_out": RunOut.HANDS_WIN},
    ],
)
def test_senseless_rules_are_refused(change):
    with pytest.raises(RefusalError):
        CASINO.adjusted(**change)


def test_the_dealer_may_be_told_to_hit_soft_17():
    game = dealt(STRIP.adjusted(dealer_hits_soft_17=True), "10S AH 8S 6H")
    game.apply(Decision(0, Move.STAND))
    assert game.need == CardNeed(None)


def test_six_to_five_rounds_down():
    assert Payout.SIX_TO_FIVE.winnings(9) == 10


def test_seats_answer_insurance_together_then_play_from_the_left():
    game = dealt(STRIP, "10S 9S 5H 8S 7S AH", seats=(2, 5))
    assert game.need == DecisionNeed((2, 5))
    game.apply(Decision(5, Move.INSURE, 100, 5))
    game.apply(Decision(2, Move.DECLINE))
    assert game.need == DecisionNeed((2,))
    assert game.refusal(Decision(5, Move.HIT)) == "It is not your turn."
