"""Values and grades where the shoe may run out, or has."""

import csv
from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tables.coach.counts import blackjack_partner, count_points, full_shoe, without
from tables.coach.grade import Verdict
from tables.coach.other_hands import Scenario
from tables.coach.situation import Situation
from tables.coach.solver import advise, dealer_endings, hand_values
from tables.coach.typed import typed_situation
from tables.engine.inputs import Move
from tables.engine.rules import CASINO, CLASSIC, RunOut
from tests.bench.ungraded import TARGET, sample, ungraded_share
from tests.cases import CASES
from tests.coach import play
from tests.coach.brute_force import BruteForce
from tests.coach.test_grading import grades
from tests.coach.test_situation import asked
from tests.coach.test_solver import PLAYS, any_rules, hands, points


def test_every_reference_value_is_matched():
    rows = list(csv.DictReader((CASES / "shoe_end_values.csv").read_text().splitlines()))
    assert len(rows) == 60
    for row in rows:
        cards = {name: row[name] for name in ("hand", "dealer", "seen")}
        advice = advise(typed_situation(CASINO, **cards))
        for move in filter(row.get, (Move.STAND, Move.DOUBLE)):
            assert advice.values[move] == pytest.approx(float(row[move]), abs=1e-8), row
        assert Move.SPLIT in advice.values or not advice.approximate


@settings(max_examples=150)
@given(
    any_rules,
    hands,
    points,
    st.lists(points, min_size=2, max_size=7),
    st.integers(0, 1),
    st.integers(0, 2),
)
def test_a_short_shoe_agrees_with_brute_force(rules, hand, up, cards, doubled, taken):
    assume(set(cards) != {blackjack_partner(up)})
    # A small new shoe keeps the brute force quick. It holds more than any round can draw.
    new_shoe = count_points([1, 2, 5, 6, 6, 9, *[10] * 5])
    situation = Situation(
        rules=rules,
        hand=hand,
        up=up,
        unseen=count_points(cards),
        moves=PLAYS,
        face_down=rules.hole_card + doubled,
        next_shoe=new_shoe,
    )
    follows = new_shoe if rules.run_out is RunOut.RESHUFFLE else ()
    slow = BruteForce(rules, up, situation.unseen, new_shoe=follows, face_down=doubled, taken=taken)
    expected = {move: getattr(slow, move)(hand, slow.worlds) for move in PLAYS}
    tree = Scenario(((taken, 1.0),), 0).tree(situation)
    assert hand_values(situation, tree) == pytest.approx(expected, abs=1e-10)
    if not taken:
        assert advise(situation).values == pytest.approx(expected, abs=1e-10)


def test_the_dealers_endings_take_in_the_new_deck():
    situation = replace(
        typed_situation(CASINO, hand="10 9", dealer="10"), unseen=count_points([6, 10])
    )
    # Half the time the 6 is in the hole, and draws the ten. Otherwise the dealer has 20.
    assert dealer_endings(situation) == ((0, 0, 0, 0.5, 0), 0, 0.5)
    last_card = replace(situation, unseen=count_points([6]))
    assert dealer_endings(last_card).totals == pytest.approx([1 / 13] * 5)


@pytest.mark.parametrize(
    ("rules", "script"),
    [
        (CASINO, "10S {} 3D 9C"),
        (CLASSIC, "10S {} 3D 9C"),
        (CASINO, "10S {} 3D 9C hit reshuffle 2H"),
        (CASINO, "10S {} 3D AC"),
        (CASINO, "10S {} reshuffle 3D AC"),
    ],
)
def test_advice_is_the_same_whichever_hole_card_a_spent_shoe_left(rules, script):
    def advice(hole):
        old = script.format(f"{hole}H").split(" reshuffle")[0].split()
        before = count_points(int(card[:-1].replace("A", "1")) for card in old if card != "hit")
        situation = asked(rules, script.format(f"{hole}H"), before=before)
        return situation, advise(situation)

    assert advice(10) == advice(6) == advice(2)
    assert advice(10)[1].approximate


@pytest.mark.parametrize("left", [[], [4], [4, 10, 6], [2, 3, 4, 5, 10, 10, 10]])
@pytest.mark.parametrize("others", [0, 1])
def test_hitting_two_tens_against_an_8_is_a_mistake_however_few_cards_are_left(left, others):
    script = "10S 9S 9H 10D 5D 8C hit" if others else "10S 9H 10D 8C hit"
    before = count_points([10, 10, 9, 8, *[9, 5] * others, *left])
    (grade,) = grades(play(CASINO, script, seats=1 + others), before=before)
    assert grade.verdict is Verdict.MISTAKE
    assert grade.cost > 8


@pytest.mark.parametrize(
    ("hole", "move", "verdict"),
    [
        (6, "stand", Verdict.RIGHT),
        (6, "hit", Verdict.RIGHT),
        (10, "stand", Verdict.MISTAKE),
    ],
)
def test_a_player_may_play_by_a_hole_card_that_they_counted_or_not(hole, move, verdict):
    played = play(CASINO, f"10S {hole}H 2D 10C hit reshuffle 3H {move}")
    *_, grade = grades(played, before=count_points([10, hole, 2, 10]))
    assert grade.verdict is verdict


def test_a_mistake_over_a_hidden_card_costs_the_lesser_of_its_two_costs():
    played = play(CASINO, "10S 10H 2D 10C hit reshuffle 3H stand")
    *_, grade = grades(played, before=count_points([10, 10, 2, 10]))
    # Against the dealer's 20, standing on 15 loses 1, and hitting very little less.
    slow = BruteForce(CASINO, 10, count_points([10]), new_shoe=without(full_shoe(1), [3]))
    counted = slow.hit((10, 2, 3), slow.worlds) + 1
    assert grade.cost == pytest.approx(10 * min(counted, grade.advice.shortfall(Move.STAND)))


def test_a_move_that_a_later_seats_draws_could_make_the_best_is_not_graded():
    # If the next seat draws the last cards, the dealer may have none, and then any hand wins.
    def grade(low):
        played = play(CLASSIC, f"5S 10S 5H {low}D 10D 10C stand", seats=2)
        return grades(played, before=count_points([low, 10, 10, 10, 4, 4, *[5] * 4]))[0]

    assert (grade(3).verdict, grade(3).cost, grade(3).counts) == (Verdict.APPROXIMATE, 0, False)
    # An 11 would win twice as much by doubling.
    assert grade(6).verdict is Verdict.MISTAKE


@pytest.mark.parametrize("seats", [1, 5])
@pytest.mark.parametrize("rules", [CASINO, CLASSIC], ids=lambda rules: rules.key)
def test_few_decisions_stay_ungraded_even_for_a_player_who_moves_at_random(rules, seats):
    assert ungraded_share(rules, sample(rules, seats, 1.0, 300)) < TARGET


def test_the_calculator_calls_a_short_shoe_exact_and_says_what_running_out_counts_as(
    client, charts
):
    seen = "A 2 3 4 5 7 8 9 J Q K " * 8 + "6 10 " * 6
    page = client.get(
        "/strategy/", {"rules": "classic", "hand": "10 6", "dealer": "6", "seen": seen}
    )
    assert "Running out of cards counts as a bust" in page.text
    assert "approximate" not in page.text
