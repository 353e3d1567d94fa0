"""Several boxes and side bets, in the engine."""

import pytest

from tables.engine import (
    CASINO,
    CLASSIC,
    LONDON,
    NAMED_RULES,
    STRIP,
    Bet,
    Decision,
    Move,
    Phase,
    RefusalError,
    Round,
    Rules,
    RunOut,
    ShoeEvent,
    SideStake,
    read_cards,
)
from tables.engine.boxes import BoxBet, check_boxes, parse_boxes
from tables.engine.log import read_bets, write_bets

BOTH = (SideStake("pairs", 10), SideStake("three_card", 10))


@pytest.mark.parametrize(
    ("cards", "pairs", "three_card"),
    [
        ("7H 7H 7H", 25, 100),
        ("7H 7D 7S", 12, 30),
        ("7C 7S 2C", 12, None),
        ("7H 7S 2C", 6, None),
        ("7H 7H 2H", 25, 5),
        ("JH QH KH", None, 40),
        ("JH QS 10D", None, 10),
        ("JH QH 2S", None, None),
        ("AH 2S 3D", None, 10),
        ("KH AS QD", None, 10),
        ("KH AS 2D", None, None),
        ("KH AH 2H", None, 5),
        ("10H JS JD", None, None),
    ],
)
@pytest.mark.parametrize("rules", [STRIP, LONDON], ids=["hole card", "no hole card"])
def test_only_the_best_line_pays(rules, cards, pairs, three_card):
    first, second, up = cards.split()
    deal = f"{first} 5C {second} {up}" if rules.hole_card else f"{first} {up} {second}"
    game = Round(rules, [Bet(0, 10, 0, BOTH)]).play_on(read_cards(deal))
    assert [side.net for side in game.view().seat(0).sides] == [
        10 * odds if odds else -10 for odds in (pairs, three_card)
    ]


def test_side_bets_are_decided_with_the_last_card_of_the_deal_and_never_again():
    game = Round(STRIP, [Bet(0, 10, 10, BOTH)]).play_on(read_cards("8H 10C 8H"))
    assert not any(side.is_decided or side.returned for side in game.view().seat(0).sides)
    decided = game.play_on(read_cards("9H")).view().seat(0).sides
    assert [side.line for side in decided] == ["Suited pair", "Flush"]
    game.play_on([Decision(0, Move.SPLIT, 330), *read_cards("2C"), Decision(0, Move.STAND)])
    seat = game.play_on([*read_cards("3C"), Decision(0, Move.STAND)]).view().seat(0)
    assert (seat.sides, seat.payout, seat.side_net, seat.net) == (decided, 0, 300, 280)


def test_a_dealers_blackjack_leaves_a_side_bet_paid():
    game = Round(STRIP, [Bet(0, 10, 0, BOTH[:1])]).play_on(read_cards("8H AC 8S KH"))
    assert (game.need, game.view().seat(0).net) == (None, 60 - 10)


def test_a_side_bets_winnings_can_insure_a_player_who_had_nothing_left():
    bet = Bet(0, 10, 0, BOTH[:1])
    assert Round(STRIP, [bet]).play_on(read_cards("8H 5C 8S AH")).phase is Phase.INSURANCE
    assert Round(STRIP, [bet]).play_on(read_cards("8H 5C 9S AH")).phase is Phase.PLAYING


def test_insuring_one_box_with_all_that_is_left_ends_the_offer_on_the_next():
    bets = [Bet(0, 20, 10), Bet(1, 20, 10, held_by=0), Bet(2, 20, 10)]
    game = Round(STRIP, bets).play_on(read_cards("2C 3C 4C 5C 6C 7C 8C AH"))
    assert game.need.seats == (0, 1, 2)
    assert game.fork().play_on([Decision(0, Move.INSURE, 10, 9)]).need.seats == (1, 2)
    assert game.play_on([Decision(0, Move.INSURE, 10, 10)]).need.seats == (2,)


def test_a_side_bet_is_returned_if_the_shoe_ends_the_round_in_the_deal():
    game = Round(STRIP.adjusted(run_out=RunOut.HANDS_WIN), [Bet(0, 10, 0, BOTH)])
    seat = game.play_on([*read_cards("8H 5C 8H"), ShoeEvent.RUN_OUT]).view().seat(0)
    assert (seat.side_net, seat.net) == (0, 10)


@pytest.mark.parametrize(
    ("rules", "typed", "cause"),
    [
        (CLASSIC, "10 / 10", "bet on one box, not 2"),
        (CASINO, "10 pairs 10", "no side bets"),
        (STRIP, "10x3 / 10", "1 to 3 boxes, not 4"),
        (STRIP, "10 / 15", r"Box 2: \$15 is not a multiple"),
        (STRIP, "20 pairs 5", r"Pairs can't be \$5\. A side bet is from \$10 up to its box's bet"),
        (STRIP, "20 21+3 30", r"21\+3 can't be \$30"),
        (STRIP, "20 pairs 15", r"in steps of \$10"),
        (STRIP, "50 pairs 10 / 50", r"can't bet \$110 in all: you have only \$100"),
    ],
)
def test_bets_outside_the_rules_are_refused_with_the_cause(rules, typed, cause):
    with pytest.raises(RefusalError, match=cause):
        check_boxes(rules, parse_boxes(typed), funds=100)


@pytest.mark.parametrize(
    "bets",
    [
        [Bet(1, 10, 0, held_by=0)],
        [Bet(0, 10, 0), Bet(1, 10, 0, held_by=0), Bet(2, 10, 0, held_by=1)],
        [Bet(0, 10, 0), *(Bet(seat, 10, 0, held_by=0) for seat in (1, 2, 3))],
        [Bet(0, 10, 0, (SideStake("lucky", 10),))],
        [Bet(0, 10, 0, BOTH[:1] * 2)],
    ],
)
def test_a_round_refuses_boxes_that_no_player_could_bet(bets):
    with pytest.raises(RefusalError):
        Round(STRIP, bets)


def test_every_rule_set_but_classic_and_casino_offers_both_as_stored_by_any_release():
    for rules in [*NAMED_RULES.values(), CLASSIC.adjusted(decks=3), CASINO.adjusted(decks=2)]:
        offered = (1, False) if rules in (CLASSIC, CASINO) else (3, True)
        assert (rules.max_boxes, rules.side_bets) == offered
        old = {k: v for k, v in rules.to_json().items() if k not in ("max_boxes", "side_bets")}
        assert Rules.from_json(old) == rules


def test_a_plain_bet_is_stored_as_it_always_was():
    bets = [Bet(0, 50, 890, BOTH), Bet(1, 20, 890, held_by=0), Bet(4, 10, 990)]
    assert write_bets(bets) == "0:50:890:pairs=10:three_card=10 1@0:20:890 4:10:990"
    assert read_bets(write_bets(bets)) == bets


@pytest.mark.parametrize(
    "typed",
    [
        "1000 pairs 10 21+3 20 / 30 / 30",
        "$1,000 PAIRS $10 21 + 3 $20/$30x2",
        "1 000 21+3=20 pair:10; 30 × 2",
        "1k with pairs 10 and three_card 20 and 30 and 30",
        "1000, pairs 10, 21+3 20, 30, 30",
        "１０００ + pairs １０ + three card 20 | 30*2\r\n",
    ],
)
def test_bets_are_read_as_people_type_them(typed):
    assert parse_boxes(typed) == [BoxBet.of(1000, pairs=10, three_card=20), *[BoxBet(30)] * 2]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("50 20", "is not an amount.*50x2"),
        ("50 /", "No amount"),
        ("pairs 10", "No amount"),
        ("50 pairs", "No amount"),
        ("50 lucky 10", "is not an amount"),
        ("50 pairs 10 pairs 20", "named twice"),
        ("50x0", "1 to 3 boxes"),
        ("2x50", "1 to 3 boxes"),
        ("50x2x2", "1 to 3 boxes"),
    ],
)
def test_unclear_typed_bets_are_refused_with_the_cause(typed, cause):
    with pytest.raises(RefusalError, match=cause):
        parse_boxes(typed)
