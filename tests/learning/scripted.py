"""Scripted players of the rated drill. Each sees only what the page shows, never the answer."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

from tables.coach.mastery import Mastery
from tables.coach.rated.dealing import DrillState
from tables.coach.solver import advise
from tables.coach.systems import HI_LO
from tables.coach.typical_shoes import at_true_count
from tables.engine.rules import STRIP
from tests.solved import chart_for, indices_for

START = datetime(2026, 3, 2, 12, tzinfo=UTC)


def shown(question):
    """The decision, with its moves in an order that says nothing of their values."""
    return replace(question.situation, moves=tuple(sorted(question.values)))


def at_random(question, rng):
    return rng.choice(shown(question).moves)


def by_the_chart(question, rng):
    return chart_for(question.rules).move(shown(question))


def by_the_indices(question, rng):
    """The chart, with all of Hi-Lo's indices where a count is stated or can be worked out."""
    situation = shown(question)
    count = HI_LO.true(situation.unseen) if question.seen else question.true_count
    if count is None:
        return by_the_chart(question, rng)
    return indices_for(question.rules, HI_LO).choose(chart_for(question.rules), situation, count)


def by_the_solver(question, rng):
    situation = shown(question)
    if question.true_count is not None:
        situation = at_true_count(situation, HI_LO, question.true_count)
    return advise(situation).best


PLAYERS = (at_random, by_the_chart, by_the_indices, by_the_solver)


def drilled(player, seed, questions=100):
    """The drill's state after each answer."""
    rng, mastery = Random(seed), Mastery(STRIP, chart_for(STRIP), {}, {})
    state = DrillState().with_question(rng, mastery)
    for number in range(questions):
        move, now = player(state.dealt.question, rng), START + timedelta(seconds=10 * number)
        state = state.after(rng, mastery, state.dealt.turn, move, now)
        yield state
