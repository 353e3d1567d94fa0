"""Unbalanced counts, halves, own tags, the side count, boxes in a ramp and edited indices."""

import doctest
from collections import Counter, defaultdict
from fractions import Fraction
from math import floor
from random import Random
from statistics import fmean

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tables.coach import count_range, count_text, own_system, ramps, systems
from tables.coach.cells import INSURANCE
from tables.coach.count_range import CountScale, chance_of, mean_true, running_counts
from tables.coach.count_text import parse_system, parse_tags
from tables.coach.counts import count_points, full_shoe, without
from tables.coach.indices import IndexQuestion, insurance_index
from tables.coach.own_system import IndexEdits, OwnSystem
from tables.coach.ramps import Ramp, starter_ramp
from tables.coach.solver import advise
from tables.coach.systems import HALVES, HI_LO, HI_OPT_I, KO, SYSTEMS, CountSystem
from tables.coach.typed import typed_situation
from tables.coach.typical_shoes import at_true_count
from tables.engine.cards import DECK
from tables.engine.errors import RefusalError
from tables.engine.inputs import Move
from tables.engine.rules import CASINO, STRIP
from tests.solved import chart_for, indices_for

POINTS = [card.points for card in DECK]
ACE_FIVE = parse_tags("-1 0 0 0 1 0 0 0 0 0")
any_tags = st.lists(st.integers(-24, 24).map(lambda n: n / 2), min_size=10, max_size=10)


@pytest.mark.parametrize("module", [count_range, count_text, own_system, ramps, systems])
def test_the_examples_in_docstrings_run(module):
    failed, tried = doctest.testmod(module)
    assert (failed, tried > 0) == (0, True)


def test_the_new_counts_have_their_published_tags():
    assert SYSTEMS["ko"].tags == (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1)
    assert SYSTEMS["halves"].tags == (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1)
    assert SYSTEMS["hiopt1"].tags == (0, 0, 1, 1, 1, 1, 0, 0, 0, -1)


@pytest.mark.parametrize("decks", [1, 2, 6, 8])
def test_ko_starts_at_four_less_four_a_deck_and_ends_on_four(decks):
    assert KO.running(full_shoe(decks)) == KO.start(decks) == 4 - 4 * decks
    assert KO.running([0] * 10) == 4


@given(any_tags, st.integers(1, 8), st.randoms(use_true_random=False))
def test_the_running_count_is_the_start_plus_the_tags_seen(tags, decks, rng):
    system, seen = CountSystem.of(tags), rng.sample(POINTS * decks, rng.randrange(52 * decks))
    unseen = without(full_shoe(decks), seen)
    running = system.start(decks) + sum(tags[points - 1] for points in seen)
    assert system.running(unseen) == running
    per_deck = running * 52 / sum(unseen) if system.is_balanced else running
    assert system.playing_count(unseen) == system.betting_count(unseen) == per_deck


@pytest.mark.parametrize(
    ("text", "adjustment"),
    [("hiopt1+aces", 1), ("omega2 aces", 2), ("0,1,1,1,1,1,0,0,0,-1+aces", 1)],
)
def test_a_side_count_moves_the_bet_by_the_extra_aces_and_leaves_the_play(text, adjustment):
    system, rng = parse_system(text), Random(1)
    for _ in range(500):
        unseen = count_points(rng.sample(POINTS * 2, rng.choice([13, 26, 39, 52, 70])))
        decks = Fraction(sum(unseen), 52)
        count = Fraction(system.running(unseen)) + adjustment * (unseen[0] - 4 * decks)
        count /= decks if system.is_balanced else 1
        assert floor(system.betting_count(unseen)) == floor(count)
        assert system.playing_count(unseen) == CountSystem.of(system.tags).playing_count(unseen)


@pytest.mark.parametrize(
    "text",
    [
        "Halves",
        "-1,0.5,1,1,1.5,1,0.5,0,-0.5,-1",
        "−1 +½ +1 +1 +1½ +1 +½ 0 −½ −1",
        "-1; 0,5; 1; 1; 1,5; 1; 0,5; 0; -0,5; -1",
        "-1\t.5\t1\t1\t3/2\t1\t1/2\t0\t-1/2\t-1\r\n",
        "(-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1, -1, -1, -1)",
        "－１，０.５，１，１，１.５，１，０.５，０，－０.５，－１",
    ],
)
def test_tags_are_read_as_people_type_them(text):
    assert parse_system(text) == HALVES


def test_names_are_read_as_people_type_them():
    typed = ("K-O", "k.o.", "Knock Out", "Hi-Opt I", "hi opt 1", "HI-OPT II")
    assert [parse_system(text).key for text in typed] == [*["ko"] * 3, *["hiopt1"] * 2, "hiopt2"]
    assert parse_system("Hi-Opt I with aces") == HI_OPT_I._replace(counts_aces=True)


@given(any_tags)
def test_any_tags_are_read_back_from_their_own_text(tags):
    system = CountSystem.of(tags)
    assume(len(set(tags)) > 1 and not CountSystem.of([tags[-1], *tags[:-1]]).is_named)
    assert parse_system(str(system)) == system


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("red seven", "Choose hilo, ko"),
        ("-1 1 1 1 1 1 0 0 0", "That is 9 tags"),
        ("-1 1 1 1 1 1 0 0 0 -1 -1 -1 0", "That is 13 tags"),
        ("-1 1 1 1 1 1 0 0 x -1", '"x" is not a tag'),
        ("-1 1 1 1 1 1 0 0 0.3 -1", "whole number or a half"),
        ("-1 1 1 1 13 1 0 0 0 -1", "from −12 to \\+12"),
        ("0 0 0 0 0 0 0 0 0 0", "all the same"),
        ("1 1 1 1 1 0 0 0 -1 -1", "Hi-Lo's tags with the ace last"),
        ("hilo+aces", "Hi-Lo already counts an ace"),
        ("1," * 1000, "too long"),
    ],
)
def test_a_bad_count_is_refused_with_its_cause(text, cause):
    with pytest.raises(RefusalError, match=cause):
        parse_system(text)


def test_kos_starter_ramp_first_raises_at_its_published_key_count():
    for decks, key_count in {1: 2, 2: 1, 6: -4, 8: -6}.items():
        ramp = starter_ramp(CountScale.of(KO, decks))
        assert (ramp.bet(key_count - 1), ramp.bet(key_count)) == (1, 2)
        assert ramp.bet(KO.start(decks)) == 1
    assert starter_ramp(CountScale.of(HALVES, 6)) == starter_ramp()
    with pytest.raises(RefusalError, match="Use fewer decks"):
        CountScale.of(KO, 100)


def test_the_model_of_running_counts_agrees_with_shuffled_shoes():
    rng, trues = Random(3), defaultdict(list)
    for _ in range(4000):
        shoe = rng.sample(POINTS * 6, 312)
        for dealt in rng.sample(range(234), 10):
            left = Counter(shoe[dealt:])
            unseen = [left[points] for points in range(1, 11)]
            trues[KO.running(unseen)].append(KO.true(unseen))
    model = running_counts(KO, 6)
    for count in (-18, -10, -4, 0, 4):
        assert chance_of(model[count]) == pytest.approx(len(trues[count]) / 40_000, rel=0.15)
        assert mean_true(model[count]) == pytest.approx(fmean(trues[count]), abs=0.15)


def test_kos_indices_are_running_counts_and_the_solver_agrees_on_each_side():
    found = {index.key: index for index in indices_for(STRIP, KO).ranked}
    assert abs(found["insurance-0-1-insure"].true_count - 3) <= 1
    assert -9 <= found["hard-16-10-stand"].true_count <= -4
    for key, hand, up in [("hard-12-3-stand", "10 2", "3"), ("pair-10-6-split", "10 10", "6")]:
        index, situation = found[key], typed_situation(STRIP, hand=hand, dealer=up)
        for count in (index.true_count - 4, index.true_count + 4):
            shoe = at_true_count(situation, KO, count)
            assert KO.running(shoe.unseen) == count
            assert advise(shoe).best is index.move(count)


def test_a_count_that_ignores_the_tens_never_insures_and_a_backward_one_insures_below():
    assert insurance_index(STRIP, ACE_FIVE) is None
    # In one deck its fives run short, which the solver must still get through.
    one_deck = indices_for(CASINO, ACE_FIVE)
    assert (one_deck.insurance, len(one_deck.ranked) > 5) == (None, True)
    backward = CountSystem.of([-tag for tag in HI_LO.tags])
    assert (backward.runs_backward, any(s.runs_backward for s in SYSTEMS.values())) == (True, False)
    index = insurance_index(STRIP, backward)
    assert (index.move(-5), index.move(0)) == (Move.INSURE, Move.DECLINE)


def test_indices_are_cached_by_their_tags_alone():
    keys = {
        IndexQuestion(STRIP, system).key
        for system in (HI_OPT_I, parse_system("hiopt1+aces"), CountSystem("x", "X", HI_OPT_I.tags))
    }
    assert len(keys) == 1
    assert IndexQuestion(STRIP, ACE_FIVE._replace(key="hiopt1")).key not in keys


def test_the_edge_is_the_houses_at_zero_and_gains_about_half_a_percent_a_point():
    edge = indices_for(STRIP, HI_LO).edge
    assert edge.at(0) == pytest.approx(-chart_for(STRIP).house_edge)
    assert edge.at(3) - edge.at(2) == pytest.approx(0.0055, abs=0.001)
    assert edge.at(50) == edge.at(12)


@pytest.mark.parametrize(
    "text", ["0:1,2:3x2", "0:1, +2: 3 × 2", "0:1x1 2:3*2", "0:$10; 2:$30 X 2 hands", "0:1x 2:3x2"]
)
def test_a_step_names_its_boxes_after_its_bet(text):
    ramp = Ramp.typed(text)
    assert str(ramp) == "0:1,2:3x2"
    assert [(ramp.bet(n), ramp.boxes(n)) for n in (1, 2, 9)] == [(1, 1), (3, 2), (3, 2)]


def test_the_longest_ramp_that_can_be_typed_is_read_back_from_its_stored_form():
    ramp = Ramp.typed(",".join(f"{count}:$1x3" for count in range(-50, 51)), unit=70)
    assert Ramp.parse(str(ramp)) == Ramp.parse(ramp.spaced) == ramp


def test_the_usual_boxes_go_to_the_steps_that_name_none():
    assert str(Ramp.typed("-1:0, 0:1x1, 2:3", boxes=2)) == "-1:0,0:1,2:3x2"
    assert str(Ramp.typed("1-2", boxes=3)) == "1:1x3,4:2x3"
    assert str(Ramp.typed("1, 2, 4x2")) == "1:1,2:2,3:4x2"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0:1,2:2x50", "The bet comes first"),
        ("0:1,2:3x0", "1 to 3"),
        ("1-12x2", "at which counts"),
        ("0:1,2:3x2,2:3", "two bets"),
        ("2:3x2", "Which does"),
    ],
)
def test_boxes_that_cannot_be_read_are_refused_with_their_cause(text, cause):
    with pytest.raises(RefusalError, match=cause):
        Ramp.typed(text)


def test_an_edited_index_changes_the_move_and_one_turned_off_leaves_the_chart():
    computed, chart = indices_for(STRIP, HI_LO), chart_for(STRIP)
    edits = IndexEdits.parse("HARD-12-3-stand = +5; insurance-0-1-insure:off, soft-13-1-split:2")
    mine, twelve = edits.apply(computed), typed_situation(STRIP, hand="10 2", dealer="3")
    assert [known.choose(chart, twelve, 4) for known in (computed, mine)] == [Move.STAND, Move.HIT]
    assert mine.choose(chart, twelve, 5) is Move.STAND
    assert [index.computed for index in mine.ranked if index.computed is not None] == [2]
    assert mine.move(chart, INSURANCE, (Move.INSURE, Move.DECLINE), 9) is Move.DECLINE
    assert (len(mine.ranked), mine.edge) == (len(computed.ranked) - 1, computed.edge)
    own = OwnSystem(parse_system("zen+aces"), Ramp.parse("0:1,2:3x2"), edits)
    assert OwnSystem.from_json(own.to_json()) == own


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("16v10:0", "is not an index"),
        ("hard-16-10-fold:0", "is not an index"),
        ("hard-16-10-stand", "is not a count"),
        ("hard-16-10-stand:1.5", "whole count"),
        ("hard-16-10-stand:1,hard-16-10-stand:2", "twice"),
    ],
)
def test_a_bad_edit_is_refused_with_its_cause(text, cause):
    with pytest.raises(RefusalError, match=cause):
        IndexEdits.parse(text)
