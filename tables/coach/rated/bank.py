"""The questions that the solver has made ahead of time, and the choice of one for a rating."""

import json
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import log2, sqrt
from pathlib import Path
from random import Random

from tables.coach.cells import INSURANCE, Cell, Section
from tables.coach.chart import Chart, ChartEntry
from tables.coach.counts import total_of
from tables.coach.drills import askable_cells, hands_in
from tables.coach.explanations import WEAK_UP_CARDS
from tables.coach.mastery import Mastery
from tables.coach.rated.questions import CLEAR_MARGIN, QuestionKind, RatedQuestion
from tables.engine.inputs import Move
from tables.engine.round import DEALER_STANDS
from tables.engine.rules import Rules

BANK_FILE = Path(__file__).with_name("questions.jsonl")
# A hard total's values are an average of its hands. In one deck a hand's margin is this far off.
SPREAD_IN_ONE_DECK = 0.08
EASIEST, HARDEST_ON_THE_CHART = 400, 1450
# A square is drawn from so many that are nearest to the difficulty wanted.
NEAREST = 40
# Any other question is within so many points of it.
NEAR_ENOUGH = 100
# A square may come again sooner than other questions, since that is how it is mastered.
RECENT_SQUARES = 6


@cache
def bank() -> tuple[RatedQuestion, ...]:
    """The questions beyond the chart, the easiest first."""
    lines = BANK_FILE.read_text(encoding="utf-8").splitlines()
    return tuple(RatedQuestion.from_json(json.loads(line)) for line in lines)


def clear_cells(rules: Rules, chart: Chart) -> dict[Cell, int]:
    """The difficulty of each cell in which every hand of two cards has one clear best move."""
    plays = (chart.plays[cell] for cell in askable_cells(rules) if hands_in(cell, 2))
    return {play.cell: _difficulty(play) for play in plays if _is_clear(play, rules.decks)}


def chart_question(rng: Random, rules: Rules, chart: Chart, cell: Cell) -> RatedQuestion:
    """Two cards of a clear cell, with the chart's values."""
    play, hand = chart.plays[cell], tuple(rng.sample(rng.choice(hands_in(cell, 2)), 2))
    values = dict(zip(play.moves, play.values, strict=True))
    return RatedQuestion(QuestionKind.CHART, rules, hand, cell.up, values, _difficulty(play))


def difficulty_for(rng: Random, rating: float) -> float:
    """How hard a question to ask: most are a little under the rating, and a few far under."""
    return rng.gauss(rating + 60, 60) - rng.expovariate(1 / 150)


def choose_question(
    rng: Random, wanted: float, mastery: Mastery, *, recent: Sequence[str]
) -> RatedQuestion:
    """A question of about this difficulty, but none that was asked lately.

    `recent` has the `question_key` of those, the last at the end. A question on the chart is under
    the rules of `mastery`, and more often than not a weak spot.
    """
    questions, asked = bank(), set(recent)
    wanted = min(wanted, questions[-1].difficulty - NEAR_ENOUGH)
    first, stop = (
        bisect_left(questions, wanted + side, key=lambda question: question.difficulty)
        for side in (-NEAR_ENOUGH, NEAR_ENOUGH)
    )
    near = [each for each in questions[first:stop] if question_key(each) not in asked]
    held = Counter(each.kind for each in near)
    if wanted < HARDEST_ON_THE_CHART or not near:
        held[QuestionKind.CHART] = NEAREST
    # A kind with few questions gets more than its share, and is still not asked to death.
    (kind,) = rng.choices(list(held), [sqrt(count) for count in held.values()])
    if kind is not QuestionKind.CHART:
        return rng.choice([each for each in near if each.kind is kind])
    cells = clear_cells(mastery.rules, mastery.chart)
    unasked = [cell for cell in cells if cell.key not in recent[-RECENT_SQUARES:]]
    nearest = sorted(unasked, key=lambda cell: abs(cells[cell] - wanted))[:NEAREST]
    weak = [cell for cell in unasked if mastery.misses.get(cell) and cell not in nearest]
    return chart_question(rng, mastery.rules, mastery.chart, mastery.choose(rng, nearest + weak))


def question_key(question: RatedQuestion) -> str:
    """A short name by which a repeat is known. One square of the chart is one question."""
    if question.kind is QuestionKind.CHART:
        return question.cell.key
    return f"{question.difficulty}:{sum(question.hand)}:{question.up}"


def _is_clear(play: ChartEntry, decks: int) -> bool:
    """Whether no hand of a cell can be a near tie."""
    is_average = play.cell == INSURANCE or len(hands_in(play.cell, 2)) > 1
    spread = SPREAD_IN_ONE_DECK / decks * is_average
    return play.values[0] - play.values[1] >= CLEAR_MARGIN + spread


def _difficulty(play: ChartEntry) -> int:
    """A square is harder the closer its call, off the hard totals, and against first instinct."""
    cell = play.cell
    points = total_of(cell.hands[0]).points
    is_stiff = cell.section is Section.HARD and 11 < points < DEALER_STANDS
    instinct = Move.STAND if points >= DEALER_STANDS else Move.HIT
    is_plain = play.move is instinct and not (is_stiff and cell.up in WEAK_UP_CARDS)
    closeness = -130 * log2((play.values[0] - play.values[1]) / CLEAR_MARGIN)
    difficulty = 1300 + closeness + 150 * (cell.section is not Section.HARD) - 350 * is_plain
    return max(round(difficulty), EASIEST)
