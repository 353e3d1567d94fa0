"""A frame gives the observation that the environment would."""

import json
from random import Random

import pytest

from tables.agents import observe_frame
from tables.felt.frames import felt_frame
from tables.realtime.messages import to_json
from tests.agents.playing import make


@pytest.mark.parametrize("rules", ["strip", "london", "casino", "strip early_surrender=any"])
def test_a_frame_is_observed_as_the_environment_shows_the_same_round(rules):
    env, dice, splits = make(rules=rules), Random(1), 0
    env.reset(seed=1)
    for _ in range(150):
        shown, over = env.reset()[0], False
        while not over:
            view = env.unwrapped.view()
            moves = [] if view.is_settled else [action.move for action in shown.actions]
            frame = felt_frame(
                env.unwrapped.rules, view, names={0: "You"}, commands=["leave", *moves]
            )
            assert observe_frame(json.loads(to_json(frame))) == (shown if moves else None)
            splits += shown.from_split
            shown, _, over, *_ = env.step(
                "split" if shown.can_split else dice.choice(shown.actions)
            )
    assert splits
