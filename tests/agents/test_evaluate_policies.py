"""The kinds of policy that the judge takes, and what it says of one that fails."""

import pickle
import subprocess
import sys
from collections import defaultdict

import numpy as np
import pytest

from tables.agents.evaluation import evaluate
from tables.agents.observations import Action, CountedObservation, Observation
from tables.agents.policies import PolicyError
from tables.coach import Situation
from tables.engine import STRIP, Move, RefusalError
from tests.server import ROOT


def by_situation(situation):
    if situation.is_insurance:
        return Move.DECLINE
    if Move.SPLIT in situation.moves and situation.hand[0] == 8:
        return Move.SPLIT
    return Move.HIT if situation.total.points < 10 else Move.STAND


def by_observation(shown):
    if Action.DECLINE in shown.actions:
        return Action.DECLINE
    return np.int64(3 if shown.can_split and shown.pair == 8 else shown.total < 10)


def failure(policy, rules=STRIP, **kind):
    with pytest.raises(PolicyError) as caught:
        evaluate(policy, rules, **kind)
    return caught.value


def test_every_kind_of_policy_gets_the_same_result():
    shown = []

    def noting(observation):
        shown.append(observation)
        return by_observation(observation)

    expected = evaluate(by_situation, STRIP)
    assert evaluate(noting, "strip", takes=Observation) == expected
    assert len(shown) == len(set(shown))
    counted = evaluate(lambda each: by_observation(each.hand), takes=CountedObservation)
    assert counted == expected


def test_the_cards_seen_are_those_on_the_table():
    def policy(shown):
        assert shown.seen != (0, 0, 0, 0, 0, 1, 0, 3, 0, 0)
        return by_observation(shown.hand)

    situation = failure(policy, takes=CountedObservation).situation
    assert (situation.hand, situation.up, situation.hands) == ((8, 8), 6, 2)


def test_an_error_names_the_hand_and_keeps_its_cause():
    def policy(situation):
        return 1 / 0 if situation.hands > 1 else by_situation(situation)

    error = failure(policy)
    assert str(error) == (
        "The policy raised ZeroDivisionError('division by zero') on 8 8 (pair of 8s) against A, "
        "after a split to 2 hands."
    )
    assert isinstance(error.__cause__, ZeroDivisionError)
    assert pickle.loads(pickle.dumps(error)).situation == error.situation


def test_an_illegal_move_is_told_the_legal_ones():
    error = failure(lambda situation: Move.HIT)
    assert (error.code, str(error)) == (
        "illegal_move",
        "The policy chose Move.HIT, which is not allowed, on A A (pair of aces) against A, "
        "when offered insurance. Choose from: Move.INSURE, Move.DECLINE.",
    )
    assert str(failure(lambda shown: 0, "ESR", takes=Observation)).endswith(
        "when offered early surrender. Choose from: 4 (surrender), 7 (play_on)."
    )


@pytest.mark.parametrize("takes", [Situation, Observation])
@pytest.mark.parametrize("answer", [None, "twist", 1.0, -1, 8, [1], np.zeros(8), (np.int64(1), 0)])
def test_an_answer_that_is_no_move_is_refused(takes, answer):
    text = str(failure(lambda shown: answer, takes=takes))
    assert text.startswith("The policy returned ")
    assert "on A A (pair of aces) against A" in text


@pytest.mark.parametrize(
    ("policy", "takes", "advice"),
    [
        (by_observation, Situation, "pass takes=Observation"),
        (defaultdict(int).__getitem__, Situation, "pass takes=Observation"),
        (lambda shown: shown[0], Situation, "pass takes=Observation"),
        (by_situation, Observation, "leave `takes` out"),
        (lambda shown: shown.seen, Observation, "pass takes=CountedObservation"),
        ({}.__getitem__, CountedObservation, "pass takes=Observation"),
    ],
)
def test_a_policy_of_another_kind_is_told_how_to_say_so(policy, takes, advice):
    assert advice in str(failure(policy, takes=takes))


def test_what_is_no_policy_no_kind_or_no_rules_is_refused():
    with pytest.raises(RefusalError, match="A policy is a function"):
        evaluate({}, STRIP)
    with pytest.raises(RefusalError, match="not 'observation'"):
        evaluate(by_observation, STRIP, takes="observation")
    with pytest.raises(RefusalError, match="not a rule set"):
        evaluate(by_situation, "pontoon")
    with pytest.raises(TypeError, match="rules is a Rules"):
        evaluate(by_situation, 6)


def test_the_judge_needs_no_django_or_gymnasium_and_loads_numpy_only_to_judge():
    program = """
import sys
sys.modules["django"] = sys.modules["gymnasium"] = None
from tables.agents.evaluation import evaluate
assert "numpy" not in sys.modules
assert evaluate(lambda situation: situation.moves[1], "casino").gap > 0.1
"""
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT).returncode == 0
