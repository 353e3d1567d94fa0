"""Making the environment, and policies to play in it, for its tests and its benchmark."""

from functools import cache

import gymnasium
import pytest

from tables.agents import Action, Asked
from tables.coach import Cell, Section

# pytest drops the filter that `tables.agents` sets.
NOT_OUT_OF_DATE = pytest.mark.filterwarnings("ignore:.*Blackjack-v0 is out of date")


def make(rules="strip", **options):
    return gymnasium.make("tables.agents:Blackjack-v0", rules=rules, **options)


def play_round(env, policy):
    """The reward of the next episode, and its last observation."""
    (observation, _), is_over, won = env.reset(), False, 0
    while not is_over:
        observation, reward, is_over, _, _ = env.step(policy(observation))
        won += reward
    return won, observation


def by_the_chart(chart):
    """Basic strategy, from the observation alone."""

    @cache
    def policy(seen):
        if seen.asked not in (Asked.PLAY, Asked.EARLY_SURRENDER):
            return seen.actions[-1]
        is_early = seen.asked is Asked.EARLY_SURRENDER
        cell = Cell(Section.SOFT if seen.soft else Section.HARD, seen.total, seen.up)
        if seen.can_split or (is_early and seen.pair):
            cell = Cell(Section.PAIR, seen.pair, seen.up)
        ranked = [Action.of(move) for move in chart.plays[cell].moves]
        if is_early:
            return Action.SURRENDER if ranked[0] is Action.SURRENDER else Action.PLAY_ON
        return next(action for action in ranked if action in seen.actions)

    return policy
