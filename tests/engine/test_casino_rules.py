"""No hole card, early surrender, resplit aces, the shuffle points, presets and variations."""

import pytest

from tables.engine import (
    CASINO,
    EUROPEAN,
    LONDON,
    PRESETS,
    STRIP,
    VEGAS,
    Bet,
    Card,
    CardNeed,
    Decision,
    DecisionNeed,
    Move,
    Phase,
    RefusalError,
    Round,
    Rules,
    Suit,
    named_rules,
    parse_cards,
    vary,
)
from tables.engine.describe import why_ended
from tables.engine.rules import VARIATIONS
from tables.engine.variations import differences


def played(changes, script, seats=(0,)):
    """Bets of 10 under Strip with these changes. A move after ! must be refused."""
    game = Round(vary(STRIP, changes.split()), [Bet(seat, 10, 100) for seat in seats])
    for word in script.split():
        if word.lstrip("!") not in set(Move):
            game.apply(Card(parse_cards(word)[0].rank, Suit.SPADES))
            continue
        decision = Decision(game.need.seats[0], Move(word.lstrip("!")), 100, 5)
        if word.startswith("!"):
            assert game.refusal(decision)
        else:
            game.apply(decision)
    return game


NO_HOLE = "hole_card=no"
EARLY = "early_surrender=any"


@pytest.mark.parametrize(
    ("changes", "script", "net", "why"),
    [
        (NO_HOLE, "10 9 10 stand 9", 10, "20 beats the dealer's 18"),
        (NO_HOLE, "6 K 5 double 10 A", -20, "Dealer has blackjack"),
        (NO_HOLE, "A K A split 10 10 A", -20, "Dealer has blackjack"),
        (NO_HOLE, "10 K 6 hit 10", -10, "Bust with 26"),
        (NO_HOLE, "A 9 K", 15, "Blackjack"),
        (NO_HOLE, "A K K A", 0, "Both have blackjack"),
        (NO_HOLE, "A K K 2", 15, "Blackjack"),
        (NO_HOLE, "10 A 6 insure hit 10 K", 0, "Bust with 26"),
        (NO_HOLE, "10 A 6 insure hit 10 2", -15, "Bust with 26"),
        (NO_HOLE, "10 A 6 decline hit 10", -10, "Bust with 26"),
        (NO_HOLE, "10 K 6 surrender A", -10, "Dealer has blackjack"),
        (NO_HOLE, "10 K 6 surrender 2", -5, "Surrendered for half the bet"),
        (NO_HOLE, "10 9 6 surrender", -5, "Surrendered for half the bet"),
        (NO_HOLE, "10 6 2 stand 10 8", 10, "Dealer busts with 24"),
        (f"{NO_HOLE} {EARLY}", "10 K 6 surrender", -5, "Surrendered for half the bet"),
        (f"{NO_HOLE} {EARLY}", "10 A 6 insure surrender K", 5, "Surrendered for half the bet"),
        (
            f"{NO_HOLE} early_surrender=not_ace",
            "10 A 7 decline !surrender stand 6",
            0,
            "Both have 17",
        ),
        (EARLY, "10 K 6 A !insure !hit surrender", -5, "Surrendered for half the bet"),
        (EARLY, "10 K 6 A play_on !play_on insure", 0, "Dealer has blackjack"),
        (EARLY, "10 A 6 K play_on", -10, "Dealer has blackjack"),
        (EARLY, "10 9 6 K play_on !play_on !surrender stand", -10, "Dealer's 19 beats 16"),
        (EARLY, "10 9 6 9 !play_on surrender", -5, "Surrendered for half the bet"),
        (EARLY, "A 9 K K", 15, "Blackjack"),
        (
            "early_surrender=not_ace",
            "10 9 6 A !surrender decline !surrender stand",
            -10,
            "Dealer's 20 beats 16",
        ),
        (
            "resplit_aces=yes",
            "A 10 A 8 split A !hit !double split 9 9 9",
            30,
            "20 beats the dealer's 18",
        ),
        ("resplit_aces=yes", "A 10 A 8 split A stand 9", 0, "Dealer's 18 beats 12"),
        (
            "resplit_aces=yes max_hands=3",
            "A 10 A 8 split A split A A A",
            -30,
            "Dealer's 18 beats 12",
        ),
        ("double_on=ten_to_eleven", "5 10 4 7 !double stand", -10, "Dealer's 17 beats 9"),
        ("double_on=ten_to_eleven", "6 10 4 7 double 9", 20, "19 beats the dealer's 17"),
    ],
)
def test_a_round_takes_just_these_cards_and_pays_as_the_rules_say(changes, script, net, why):
    view = played(changes, script).view()
    assert view.is_settled
    assert view.seat(0).net == net
    assert why_ended(view, view.seat(0).hands[0]) == why


def test_with_no_hole_card_the_dealer_gets_one_card_face_up_between_the_two_passes():
    view = played(NO_HOLE, "2 3 9 4 5", seats=(1, 4)).view()
    assert [str(hand) for hand in view.hands] == ["9S", "2S 4S", "3S 5S"]
    assert (str(view.up_card), view.hole_order, view.need) == ("9S", None, DecisionNeed((1,)))


def test_the_dealer_draws_out_for_one_live_hand_among_decided_ones():
    game = played(NO_HOLE, "A 10 5 K 9 stand 2", seats=(0, 1))
    assert game.need == CardNeed(None)


@pytest.mark.parametrize(("up", "hole"), [("A", "K"), ("K", "A")])
def test_early_surrender_is_asked_of_all_at_once_whatever_the_hole_card(up, hole):
    views = [
        played(EARLY, f"10 9 {card} 6 7 {up} surrender", seats=(2, 5)).view()
        for card in (hole, "5")
    ]
    assert views[0] == views[1]
    assert played(EARLY, f"10 9 5 6 7 {up}", seats=(2, 5)).need == DecisionNeed((2, 5))


def test_a_seat_that_surrendered_early_is_offered_no_insurance():
    game = played(EARLY, "10 9 5 6 7 A surrender play_on", seats=(2, 5))
    assert (game.phase, game.need) == (Phase.INSURANCE, DecisionNeed((5,)))


def test_the_table_has_a_move_for_a_silent_player_in_every_phase():
    game, moves = played(EARLY, "10 9 6 A"), []
    while game.need:
        moves.append(game.phase.default_move)
        game.apply(Decision(0, moves[-1]))
    assert moves == [Move.PLAY_ON, Move.DECLINE, Move.STAND]


@pytest.mark.parametrize(
    ("change", "last_low"),
    [
        ("shuffle_point=cut_card", 78),
        ("penetration=50", 156),
        ("penetration=90%", 31),
        ("shuffle_point=every_round", 311),
    ],
)
def test_the_shoe_is_shuffled_at_the_cut_card_or_after_any_round(change, last_low):
    rules = vary(STRIP, [change])
    assert rules.needs_shuffle(last_low)
    assert not rules.needs_shuffle(last_low + 1)


def test_rules_stored_by_the_first_release_read_as_before():
    added = ("hole_card", "early_surrender", "resplit_aces", "penetration")
    stored = {name: value for name, value in CASINO.to_json().items() if name not in added}
    assert Rules.from_json(stored) == CASINO


def test_presets_have_names_and_play_for_chips():
    assert [rules.name for rules in PRESETS.values()] == ["Downtown Vegas", "London", "European"]
    for rules in PRESETS.values():
        assert (rules.currency, rules.min_bet, rules.max_bet, rules.bet_step) == (
            "chips",
            5,
            500,
            5,
        )
        assert Rules.from_json(rules.to_json()) == named_rules(rules.name.upper())
    assert vary(LONDON, ["double_on=nine_to_eleven"]) is EUROPEAN
    assert vary(VEGAS, ["decks=6"]) is VEGAS
    assert vary(VEGAS, ["decks=8"]).name == "Custom"


def test_the_differences_between_two_rule_sets_turn_one_into_the_other():
    changes = [f"{name}={word}" for name, word in differences(EUROPEAN, CASINO).items()]
    assert vary(CASINO, changes) is EUROPEAN
    assert set(STRIP.to_json()) - set(VARIATIONS) == {
        "key",
        "currency",
        "choose_decks",
        "max_boxes",
        "side_bets",
    }


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        (["holecards=no"], "one of: min_bet, .* hole_card, .* stands_on_21"),
        (["hole_card=maybe"], "Choose from: yes, no"),
        (["early_surrender"], "no, not_ace, any"),
        (["penetration=95"], "50 to 90"),
        (["decks=0"], "1 to 100"),
        (["penetration=60", "shuffle_point=quarter"], "needs shuffle_point=cut_card"),
        (["early_surrender=any", "surrender=no"], "surrender=yes"),
        (["decks=2", "decks=4"], "twice"),
    ],
)
def test_a_wrong_variation_is_told_the_right_ones(changes, told):
    with pytest.raises(RefusalError, match=told):
        vary(STRIP, changes)
