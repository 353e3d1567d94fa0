"""The exact cost of side bets, against published figures and plain enumeration."""

import random
from itertools import permutations
from statistics import fmean

import pytest

from tables.coach.side_bets import cards_left, side_cost, side_edge
from tables.engine import DECK, SIDE_BETS, STRIP, Bet, Round, ShoeEvent, SideStake, read_cards
from tables.engine.side_bets import PAIRS, THREE_CARD

BET = Bet(0, 20, 0, (SideStake("pairs", 10), SideStake("three_card", 20)))


@pytest.mark.parametrize(
    ("decks", "pairs", "three_card"),
    [
        (1, 47.0588, 18.2081),
        (2, 22.3301, 11.1672),
        (4, 10.1449, 6.3902),
        (6, 6.1093, 4.6210),
        (8, 4.0964, 3.7039),
    ],
)
def test_the_edges_of_a_full_shoe_are_the_known_ones(decks, pairs, three_card):
    edges = [100 * side_edge(bet, cards_left(decks)) for bet in (PAIRS, THREE_CARD)]
    assert edges == pytest.approx([pairs, three_card], abs=0.0001)


def counts_of(cards):
    return tuple(cards.count(card) for card in DECK)


@pytest.mark.parametrize("seed", range(3))
def test_the_cost_for_the_cards_left_is_the_average_of_every_deal(seed):
    near = [card for card in DECK if card.rank in ("A", "2", "3", "K") and card.suit in "DHS"]
    left = random.Random(seed).choices(near, k=8)
    views = [Round(STRIP, [BET]).play_on(deal).view() for deal in permutations(left, 4)]
    average = fmean(view.seat(0).side_net for view in views)
    assert side_cost(STRIP, views[0], 0, counts_of(left)) == pytest.approx(-average)


def test_suits_change_the_edge():
    one_suit, four_suits = (counts_of(read_cards(t)) for t in ("2H 5H 9H KH", "2H 5S 9D KC"))
    assert (side_edge(THREE_CARD, one_suit), side_edge(THREE_CARD, four_suits)) == (-5, 1)


@pytest.mark.parametrize("old", ["", "7H", "7H 8H", "7H 8H 7D"])
def test_the_cost_is_exact_where_the_shoe_runs_out_in_the_deal(old):
    rules, old = STRIP.adjusted(decks=1), read_cards(old)
    new = read_cards("2C 3C 4C 5C")[len(old) :]
    view = Round(rules, [BET]).play_on([*old, ShoeEvent.RESHUFFLE, *new]).view()
    # The box takes cards 0 and 2, and the up card is 3. The hole card changes no chance.
    from_old = {0: 0, 1: 1, 2: 1, 3: 2}[len(old)]
    deals = [
        (*first, *rest)
        for first in permutations(old, from_old)
        for rest in permutations(DECK, 3 - from_old)
    ]
    due = 0
    for key, stake in BET.sides:
        bet = SIDE_BETS[key]
        lines = (bet.best_line(deal[: 2 + bet.takes_up_card]) for deal in deals)
        due += stake - fmean(bet.returned(line, stake) for line in lines)
    assert side_cost(rules, view, 0, counts_of(old)) == pytest.approx(due)
