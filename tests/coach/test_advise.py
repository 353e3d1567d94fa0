import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tables.coach.solver import advise
from tables.coach.typed import split_note, typed_situation
from tables.engine.errors import RefusalError
from tables.engine.inputs import Move
from tables.engine.rules import CASINO, CLASSIC, STRIP

MANAGE = Path(__file__).parents[2] / "manage.py"
ALL_BUT_THE_TENS = "A 2 3 4 5 6 7 8 9 " * 3 + "2 3 4 7 8 9"


@pytest.fixture
def run(tmp_path):
    def run(*flags):
        env = {**os.environ, "BLACKJACK_DATA_DIR": str(tmp_path / "data")}
        env.pop("DJANGO_SETTINGS_MODULE", None)
        command = [sys.executable, MANAGE, "advise", *flags]
        return subprocess.run(command, capture_output=True, text=True, env=env)

    yield run
    assert not (tmp_path / "data").exists()


def test_the_json_has_each_allowed_move_and_the_best(run):
    done = run("--rules", "strip", "--hand", "10 6", "--dealer", "10", "--seen", "5 5 K", "--json")
    values = advise(typed_situation(STRIP, hand="10 6", dealer="10", seen="5 5 10")).values
    assert json.loads(done.stdout) == {**values, "best": "surrender"}
    assert set(values) == {"hit", "stand", "double", "surrender"}


def test_the_text_covers_insurance_under_an_ace(run):
    done = run("--hand", "t♠, 7h", "--dealer", "a", "--decks", "8", "--hit-soft-17")
    assert "7 10 (17) against A. Adjusted Vegas Strip rules, 8 decks" in done.stdout
    assert "No insurance +0.0000" in done.stdout
    assert "Best: Surrender." in done.stdout


def test_a_low_shoe_is_marked_approximate_only_for_a_split(run):
    seen = ALL_BUT_THE_TENS + " J Q K" * 4
    flags = ("--rules", "Casino", "--dealer", "6", "--seen", seen, "--hand")
    assert "approximate" not in json.loads(run(*flags, "A 5", "--json").stdout)
    flags = (*flags[:5], f"{seen} 10", "--hand", "10 10")
    assert json.loads(run(*flags, "--json").stdout)["approximate"] is True
    assert "approximate" in run(*flags).stdout


def test_impossible_cards_get_a_message_and_no_traceback(run):
    done = run("--hand", "10 10 5", "--dealer", "6")
    assert (done.returncode, done.stdout) == (1, "")
    assert "bust with 25" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"hand": "5"}, "at least two cards"),
        ({"hand": "5 X"}, '"X" is not a card'),
        ({"dealer": ""}, "one face-up card, not 0"),
        ({"dealer": "5 6"}, "one face-up card, not 2"),
        ({"seen": "5 5 5 5"}, "5 cards of rank 5, but a shoe of 1 deck has 4"),
        ({"seen": "K K K K K"}, "5 cards of rank K"),
        ({"seen": "10 " * 17}, "17 cards of value 10"),
        ({"seen": "2S 2S"}, "2 cards of 2S"),
        ({"seen": ALL_BUT_THE_TENS}, "gives the dealer blackjack"),
        ({"seen": ALL_BUT_THE_TENS + " 10" * 16}, "none for the dealer's hole card"),
        ({"hands": 3}, "allow 2 hands"),
        ({"hands": 0}, "at least 1 hand"),
        ({"dealer": "9", "insurance": True}, "shows an ace"),
    ],
)
def test_what_cannot_happen_is_refused_with_its_cause(typed, cause):
    with pytest.raises(RefusalError, match=cause):
        typed_situation(CASINO, **{"hand": "5 6", "dealer": "A", **typed})


def test_presets_and_variations_are_taken_and_a_wrong_one_lists_the_right_ones(run):
    cards = ("--hand", "10-4", "--dealer", "K")
    assert "London rules" in run("--rules", "london", *cards).stdout
    early = run("--with", "early_surrender=any", "--with", "decks=8", "--json", *cards)
    assert json.loads(early.stdout)["best"] == "surrender"
    wrong = run("--with", "early_surrender=yes", *cards)
    assert wrong.returncode == 1
    assert "Choose from: no, not_ace, any." in wrong.stderr


@pytest.mark.parametrize(("one", "other"), [("A 2 3", "2 A 3"), ("A 5", "5 A")])
def test_the_order_of_a_split_hands_cards_makes_no_difference(one, other):
    asked = [typed_situation(STRIP, hand=hand, dealer="10", hands=2) for hand in (one, other)]
    assert asked[0] == asked[1]
    assert advise(asked[0]).best is Move.HIT
    assert "A split ace gets one card" in split_note(asked[0])


def test_a_hand_with_no_choice_left_stands():
    assert advise(typed_situation(CLASSIC, hand="A K", dealer="9")).values == {Move.STAND: 1.5}
    ordinary = advise(typed_situation(STRIP, hand="A K", dealer="9", hands=2))
    assert ordinary.values == {Move.STAND: pytest.approx(0.94, abs=0.01)}
