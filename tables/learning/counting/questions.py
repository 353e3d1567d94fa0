"""The questions of each step's drill. The same random source deals the same questions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle
from random import Random
from typing import NamedTuple

from tables.coach.cells import INSURANCE
from tables.coach.chart import Chart
from tables.coach.count_text import plain_signs
from tables.coach.indices import Index, Indices
from tables.coach.sheet import TOP_INDICES
from tables.coach.systems import Rounding, signed
from tables.coach.typed import typed_situation
from tables.engine.cards import DECK, Card, Rank, Suit, write_cards
from tables.engine.errors import Cause, RefusalError
from tables.engine.inputs import INSURANCE_MOVES, Move
from tables.engine.parsing import quoted
from tables.learning.counting.study import Study, Tray, decks_figure
from tables.strategy.charts import chart_and_indices

# The keys that answer with each tag.
_TAG_KEYS: dict[float, str] = {
    -2: "ArrowDown",
    -1: "ArrowLeft -",
    0: "0",
    1: "ArrowRight + =",
    2: "ArrowUp",
}


def parse_count(text: str) -> int:
    """Read a running count, or a true count that has been rounded."""
    match = re.fullmatch(r"([-+]?) ?([0-9]{1,4})", plain_signs(text).strip())
    if not match:
        what = f"{quoted(text)} is not a count." if text.strip() else "No count was given."
        raise RefusalError(f"{what} Type a whole number, such as +3, 0 or -2.", Cause.INVALID)
    return int(match[1] + match[2])


class AnswerButton(NamedTuple):
    """An answer on a button: what it sends, what it says, and its keys on a keyboard."""

    value: str
    label: str
    keys: str = ""


class GivenNumber(NamedTuple):
    """A number that a question gives."""

    label: str
    text: str


@dataclass(frozen=True, slots=True, kw_only=True)
class CountingQuestion:
    """A question with all that is shown for it. With no `choices` or `moves`, a count is typed.

    `right` holds every answer that is accepted. `at_a_time` is how many of the cards are turned
    together in a countdown, and 0 where all are shown at once.
    """

    prompt: str
    right: tuple[str, ...]
    why: str
    choices: tuple[AnswerButton, ...] = ()
    moves: tuple[Move, ...] = ()
    cards: tuple[Card, ...] = ()
    at_a_time: int = 0
    up: Card | None = None
    tray: Tray | None = None
    figures: tuple[GivenNumber, ...] = ()

    def read(self, text: str) -> str:
        """An answer in the form that `right` has, or a refusal if it is no answer at all."""
        offered = [*(choice.value for choice in self.choices), *self.moves]
        if not offered:
            return str(parse_count(text))
        if text not in offered:
            raise RefusalError(
                f"{quoted(text)} is not one of the answers. Press one of them.", Cause.INVALID
            )
        return text


class CourseScore(NamedTuple):
    """How a try at a step went. `seconds` is given only where the step is timed."""

    passed: bool
    right: int
    asked: int
    seconds: float | None = None

    def __str__(self) -> str:
        """The score in a few words."""
        if self.seconds is None:
            return f"{self.right} of {self.asked}"
        return f"{self.seconds:.1f} seconds" if self.right else "Wrong count"

    @property
    def rank(self) -> tuple[bool, float, float]:
        """Sorts a better score higher."""
        return self.passed, self.right / self.asked, -(self.seconds or 0)


def tags(rng: Random, study: Study) -> Iterator[CountingQuestion]:
    """Every rank in turn, shuffled, for its tag."""
    system = study.system
    choices = tuple(
        AnswerButton(str(n), signed(n), _TAG_KEYS.get(n, "")) for n in sorted(set(system.tags))
    )
    while True:
        for rank in rng.sample(list(Rank), len(Rank)):
            tag = system.tag(rank.points)
            yield CountingQuestion(
                prompt="What is this card's tag?",
                cards=(Card(rank, rng.choice(list(Suit))),),
                choices=choices,
                right=(str(tag),),
                why=f"{rank} counts {signed(tag)}.",
            )


def countdown(rng: Random, study: Study, at_a_time: int = 1) -> Iterator[CountingQuestion]:
    """A deck less a few cards. They are held back so that the count can't be known to end at 0."""
    deck = rng.sample(DECK, len(DECK))
    held_back, shown = deck[:4], tuple(deck[4:])
    running = study.system.count(card.points for card in shown)
    ranks = ", ".join(card.rank for card in held_back)
    yield CountingQuestion(
        prompt="What is the running count?",
        cards=shown,
        at_a_time=at_a_time,
        right=(str(running),),
        why=f"The count is {signed(running)}. The cards held back ({ranks}) bring it to 0.",
    )


def countdown_in_pairs(rng: Random, study: Study) -> Iterator[CountingQuestion]:
    """A deck, two cards at a time."""
    return countdown(rng, study, 2)


def decks(rng: Random, study: Study) -> Iterator[CountingQuestion]:
    """A discard tray, for the decks that are left. The answer on either side is right."""
    marks = _deck_marks(study)
    choices = tuple(AnswerButton(f"{mark:g}", decks_figure(mark)) for mark in marks)
    while True:
        tray = Tray(rng.randint(study.cards // 12, study.cards * 4 // 5), study.rules.decks)
        near = [mark for mark in marks if abs(mark - tray.decks_left) < study.precision]
        yield CountingQuestion(
            prompt="How many decks are left to deal?",
            tray=tray,
            figures=(GivenNumber("Decks in the shoe", str(tray.decks)),),
            choices=choices,
            right=tuple(f"{mark:g}" for mark in near),
            why=(
                f"The tray holds {tray.dealt / len(DECK):.1f} of the {tray.decks}, "
                f"which leaves {tray.decks_left:.1f}."
            ),
        )


def true_counts(rng: Random, study: Study) -> Iterator[CountingQuestion]:
    """A running count and the decks left, for the true count."""
    while True:
        running, left = _count_near(rng, study, rng.uniform(-4, 7) * study.system.level)
        true = Rounding.FLOOR.apply(running / left)
        yield CountingQuestion(
            prompt="What is the true count, rounded down?",
            tray=_tray_leaving(study, left),
            figures=_count_figures(running, left),
            right=(str(true),),
            why=f"{_division(running, left)}.",
        )


def bets(rng: Random, study: Study) -> Iterator[CountingQuestion]:
    """A running count and the decks left, for the ramp's bet."""
    steps = study.ramp.steps
    sizes = sorted({step.units for step in steps})
    choices = tuple(AnswerButton(f"{n:g}", f"{n:g}" if n else "Sit out", f"{n:g}") for n in sizes)
    while True:
        aim = rng.uniform(steps[0].true_count - 2, steps[-1].true_count + 2)
        running, left = _count_near(rng, study, aim)
        units = study.ramp.bet(Rounding.FLOOR.apply(running / left))
        yield CountingQuestion(
            prompt="How many units do you bet?",
            tray=_tray_leaving(study, left),
            figures=_count_figures(running, left),
            choices=choices,
            right=(f"{units:g}",),
            why=f"{_division(running, left)}, so {f'bet {units:g}' if units else 'sit out'}.",
        )


def deviations(rng: Random, study: Study) -> Iterator[CountingQuestion]:
    """Each of the top indices in turn, at a true count just to one side of it."""
    chart, indices = chart_and_indices(study.rules, study.system)
    top = indices.top(TOP_INDICES).ranked
    for index in cycle(rng.sample(top, len(top))):
        yield _deviation(rng, study, chart, indices, index)


def _deviation(
    rng: Random, study: Study, chart: Chart, indices: Indices, index: Index
) -> CountingQuestion:
    """One hand. Where another move would come before this index, only its two moves are offered."""
    cell, true = index.cell, index.true_count + rng.choice((-2, -1, -1, 0, 0, 1))
    cards: list[Card] = []
    for points in (*rng.choice(cell.hands), cell.up):
        cards.append(rng.choice([c for c in DECK if c.points == points and c not in cards]))
    *hand, up = cards
    move, prompt = index.move(true), "What is your move?"
    if cell == INSURANCE:
        moves, prompt = tuple(INSURANCE_MOVES), "Do you take insurance?"
    else:
        moves = typed_situation(study.rules, hand=write_cards(hand), dealer=str(up)).moves
        top = indices.top(TOP_INDICES)
        if any(known.move(chart, cell, moves, true) is not move for known in (top, indices)):
            moves = tuple(each for each in moves if each in (index.above, index.below))
            first = "Surrender comes first. " if index.surrender_first else ""
            prompt = f"{first}If you may only {index.above} or {index.below}, which is it?"
    return CountingQuestion(
        prompt=prompt,
        cards=tuple(hand),
        up=up,
        figures=(GivenNumber("True count", signed(true)),),
        moves=moves,
        right=(move,),
        why=f"{cell.title}: {str(index).lower()}.",
    )


def _deck_marks(study: Study) -> list[float]:
    """The answers for the decks left, from the fewest to a whole shoe."""
    steps = round(study.rules.decks / study.precision)
    return [step * study.precision for step in range(1, steps + 1)]


def _count_near(rng: Random, study: Study, true: float) -> tuple[int, float]:
    """A running count and a round number of decks left that make about this true count."""
    whole = study.rules.decks
    left = rng.choice([mark for mark in _deck_marks(study) if whole / 5 <= mark < whole])
    return round(true * left), left


def _tray_leaving(study: Study, left: float) -> Tray:
    """The tray when so many decks are left."""
    return Tray(study.cards - round(left * len(DECK)), study.rules.decks)


def _count_figures(running: int, left: float) -> tuple[GivenNumber, ...]:
    """What a true count is worked out from."""
    return GivenNumber("Running count", signed(running)), GivenNumber(
        "Decks left", decks_figure(left)
    )


def _division(running: int, left: float) -> str:
    """The working of a true count."""
    exact, true = running / left, Rounding.FLOOR.apply(running / left)
    rounded = "" if exact == true else f", which rounds down to {signed(true)}"
    return f"{signed(running)} ÷ {decks_figure(left)} is {signed(round(exact, 2))}{rounded}"
