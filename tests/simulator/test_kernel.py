from collections import Counter
from random import Random

import numpy as np
import pytest

from tables.coach.systems import HI_LO, OMEGA_II, TRUE_COUNT_LIMIT, ZEN, Rounding
from tables.engine.inputs import Decision, Move, ShoeEvent
from tables.engine.rules import CASINO, CLASSIC, NAMED_RULES, STRIP, VARIATIONS
from tables.engine.variations import vary
from tables.simulator import ALL_DEVIATIONS, Plan, kernel
from tables.simulator.dealing import KernelRunner
from tables.simulator.lookup_tables import deviations_of
from tests.simulator.engine_table import engine_rounds, shuffled_shoes

VARIED = [
    "decks=1 penetration=90 run_out=hands_win early_surrender=any max_hands=none",
    "decks=1 penetration=90 run_out=hands_win hole_card=no blackjack_pays=6:5 max_hands=3",
    "decks=1 shuffle_point=when_empty hole_card=no early_surrender=not_ace resplit_aces=yes",
    "decks=2 early_surrender=not_ace double_after_split=no double_on=ten_to_eleven",
    "shuffle_point=every_round hole_card=no early_surrender=any blackjack_pays=1:1 insurance=no",
    "decks=100 split_aces_one_card=no dealer_hits_soft_17=yes",
]
GAMES = NAMED_RULES | {changes: vary(STRIP, changes.split()) for changes in VARIED}


def play_both(plan, seat_rounds):
    """Check each round's true count and result, and return what happened in the engine's."""
    rounds, last = seat_rounds // (plan.other_players + 1), plan.other_players
    shoes = shuffled_shoes(plan.rules, Random(last), 120 // plan.rules.decks + 1)
    batch = KernelRunner(plan).deal(rounds, [0], shoes)
    events = Counter()
    for at, (true, game) in enumerate(engine_rounds(plan, deviations_of(plan), shoes, rounds)):
        engine = true, game.view().seat(last).net
        assert (int(batch.counts[at]) - kernel.ZERO, batch.results[at]) == engine, (at, game.log)
        events.update(entry.move if isinstance(entry, Decision) else entry for entry in game.log)
    assert batch.sums.sum(axis=0).tolist() == [
        rounds,
        batch.results.sum(),
        (batch.results.astype(int) ** 2).sum(),
    ]
    return events


def test_the_games_that_are_compared_hold_every_value_of_every_rule():
    for variation in VARIATIONS.values():
        assert set(variation.words) <= {variation.word(rules) for rules in GAMES.values()}


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_the_kernel_and_the_engine_agree_round_for_round(rules):
    alone = play_both(Plan(rules=rules, count=HI_LO, rounding=Rounding.NEAREST), 900)
    full = play_both(Plan(rules=rules, other_players=6, rounding=Rounding.TRUNCATE), 900)
    assert all(alone[move] and full[move] for move in (Move.HIT, Move.DOUBLE, Move.SPLIT))


@pytest.mark.parametrize(
    ("rules", "system", "seen"),
    [
        (CASINO, ZEN, [ShoeEvent.RESHUFFLE, Move.INSURE, Move.SURRENDER]),
        (GAMES[VARIED[0]], OMEGA_II, [ShoeEvent.RUN_OUT, Move.INSURE, Move.PLAY_ON]),
    ],
    ids=["face-down doubles", "early surrender"],
)
def test_they_agree_on_deviations_made_by_the_cards_in_view(rules, system, seen):
    for others in (0, 3):
        plan = Plan(rules=rules, other_players=others, count=system, deviations=ALL_DEVIATIONS)
        events = play_both(plan, 3000)
    assert all(events[event] for event in seen)


def test_the_kernel_follows_the_same_true_counts_as_the_coach():
    assert kernel.ZERO == TRUE_COUNT_LIMIT


def test_the_shuffle_deals_each_count_as_often_as_a_library_shuffle():
    dealer, rounds = KernelRunner(Plan(rules=CLASSIC)), 100_000
    shoes = shuffled_shoes(CLASSIC, Random(1), 12_000, clumps=False)
    ours, theirs = (dealer.deal(rounds, [5], given).counts for given in ((), shoes))
    steps = np.arange(kernel.COUNTS)
    below = [np.searchsorted(np.sort(counts), steps) / rounds for counts in (ours, theirs)]
    assert np.abs(below[0] - below[1]).max() < 0.015
