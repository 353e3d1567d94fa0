from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from tables.coach.count_text import parse_system
from tables.coach.indices import insurance_index
from tables.coach.own_system import IndexEdits
from tables.coach.systems import HI_LO, KO, OMEGA_II, TRUE_COUNT_LIMIT, ZEN, Rounding
from tables.engine.inputs import Decision, Move, ShoeEvent
from tables.engine.rules import CASINO, CLASSIC, MAX_BOXES, NAMED_RULES, STRIP, VARIATIONS
from tables.engine.variations import vary
from tables.simulator import ALL_DEVIATIONS, Martingale, Plan, Ramp, kernel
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
# Classic and Casino allow one box, and any change to them allows three.
BOX_GAMES = {name: rules.adjusted(max_bet=5000) for name, rules in GAMES.items()}
BACKWARD, NO_TENS = "1,-1,-1,-1,-1,-1,0,0,0,1", "-1,0,0,0,1,0,0,0,0,0"
HUGE = "12,12,12,12,12,11.5,-12,-12,-11.5,-9+aces"
COUNTS = ["ko", "halves", "hiopt1+aces", "0,1,1,1,1,1,0.5,0,0,-1+aces", BACKWARD, NO_TENS, HUGE]


def play_both(plan, seat_rounds):
    """Check each round's count and result, and return what happened in the engine's."""
    rounds, own = seat_rounds // (plan.other_players + plan.most_boxes), plan.other_players
    shoes = shuffled_shoes(plan.rules, Random(own), 120 // plan.rules.decks + 1)
    batch = KernelRunner(plan).deal(rounds, [0], shoes)
    events = Counter()
    for at, (count, game) in enumerate(engine_rounds(plan, deviations_of(plan), shoes, rounds)):
        engine = count, sum(box.net for box in game.view().boxes(own))
        assert (int(batch.counts[at]) - kernel.ZERO, batch.results[at]) == engine, (at, game.log)
        events.update(entry.move if isinstance(entry, Decision) else entry for entry in game.log)
        events[len(game.bets) - own] += 1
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


@pytest.mark.parametrize("rules", BOX_GAMES.values(), ids=BOX_GAMES)
def test_they_agree_on_boxes_and_on_boxes_by_count(rules):
    assert play_both(Plan(rules=rules, other_players=4, betting=Ramp.parse("0:1x3")), 500)[3]
    assert play_both(Plan(rules=rules, betting=Martingale(8, boxes=2)), 300)[2]
    by_count = Plan(rules=rules, count=HI_LO, betting=Ramp.parse("-1:1,0:1x2,2:3x3"))
    events = play_both(by_count, 1200)
    is_never_dealt_deep = rules.decks == 100 or rules.needs_shuffle(rules.decks * 52 - 1)
    assert all(events[boxes] for boxes in (1, 2, 3)) or is_never_dealt_deep


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_they_agree_on_every_kind_of_count(rules):
    for count, rounding in zip(COUNTS, [*Rounding] * 3, strict=False):
        plan = Plan(rules=rules, count=parse_system(count), rounding=rounding, other_players=1)
        assert play_both(plan, 400)[Move.HIT]


@pytest.mark.parametrize(
    ("game", "count", "ramp", "seen"),
    [
        ("casino", "ko", "1:1x2,3:2x3", [ShoeEvent.RESHUFFLE, Move.INSURE]),
        ("classic", "hiopt1+aces", "0:1,1:2x3", [ShoeEvent.RUN_OUT, 1, 3]),
        (VARIED[0], "halves", "0:1x3,2:2x2", [Move.PLAY_ON, Move.INSURE]),
        (VARIED[2], "0,1,1,1,1,1,0.5,0,0,-1+aces", "2:1,3:2x2", [ShoeEvent.RESHUFFLE]),
        ("strip", BACKWARD, "-2:4x2,0:1", [Move.INSURE]),
    ],
)
def test_they_agree_on_each_boxs_deviations_by_any_count(game, count, ramp, seen):
    rules = BOX_GAMES[game].adjusted(decks=1) if game == "classic" else BOX_GAMES[game]
    plan = Plan(
        rules=rules,
        other_players=1,
        betting=Ramp.parse(ramp),
        count=parse_system(count),
        deviations=ALL_DEVIATIONS,
    )
    events = play_both(plan, 4000)
    assert all(events[event] for event in seen)


def test_a_running_count_starts_again_when_the_shoe_runs_out_in_mid_round():
    plan = Plan(rules=vary(CASINO, ["decks=2"]), count=KO, deviations=ALL_DEVIATIONS)
    assert play_both(plan, 3000)[ShoeEvent.RESHUFFLE] > 50


@pytest.mark.parametrize("count", [HUGE, "12,12,12,12,12,12,12,12,-12,-12+aces"])
def test_the_largest_tags_are_counted_to_the_end_of_the_largest_shoe(count):
    rules = vary(STRIP, ["decks=100", "shuffle_point=when_empty"])
    plan = Plan(rules=rules, other_players=6, count=parse_system(count))
    assert play_both(plan, 4200)[Move.HIT]


def test_edited_indices_are_played_as_edited():
    plain = Plan(count=HI_LO, deviations=ALL_DEVIATIONS)
    edits = IndexEdits.parse("insurance-0-1-insure:-50,hard-12-4-stand:off,pair-10-6-split:-3")
    edited = {index.key: index for index in deviations_of(replace(plain, edits=edits)).ranked}
    assert "hard-12-4-stand" not in edited
    assert edited["pair-10-6-split"].true_count == -3
    events = play_both(replace(plain, edits=edits), 1500)
    assert events[Move.INSURE] > 50 > events[Move.DECLINE] == 0
    never = play_both(replace(plain, edits=IndexEdits.parse("insurance-0-1-insure:off")), 1500)
    assert never[Move.DECLINE] > 50 > never[Move.INSURE] == 0


def test_the_counts_that_are_compared_have_a_missing_and_a_reversed_index_for_insurance():
    assert insurance_index(STRIP, parse_system(NO_TENS)) is None
    assert insurance_index(STRIP, parse_system(BACKWARD)).below is Move.INSURE
    assert parse_system(HUGE).is_balanced


def test_the_kernel_has_the_coachs_counts_and_the_engines_boxes():
    assert (kernel.ZERO, kernel.MOST_BOXES) == (TRUE_COUNT_LIMIT, MAX_BOXES)


def test_the_shuffle_deals_each_count_as_often_as_a_library_shuffle():
    dealer, rounds = KernelRunner(Plan(rules=CLASSIC)), 100_000
    shoes = shuffled_shoes(CLASSIC, Random(1), 12_000, clumps=False)
    ours, theirs = (dealer.deal(rounds, [5], given).counts for given in ((), shoes))
    steps = np.arange(kernel.COUNTS)
    below = [np.searchsorted(np.sort(counts), steps) / rounds for counts in (ours, theirs)]
    assert np.abs(below[0] - below[1]).max() < 0.015
