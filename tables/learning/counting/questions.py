"""What a drill asks, and the drills of cards. The same random source deals the same questions."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import cycle
from random import Random
from typing import NamedTuple

from tables.coach.cells import INSURANCE, Cell, Section
from tables.coach.chart import Chart
from tables.coach.count_text import plain_signs
from tables.coach.counts import ACE
from tables.coach.indices import Index, Indices
from tables.coach.sheet import TOP_INDICES
from tables.coach.systems import CountSystem, signed
from tables.coach.typed import typed_situation
from tables.engine.cards import DECK, Card, Rank, Suit, write_cards
from tables.engine.errors import Cause, RefusalError
from tables.engine.inputs import INSURANCE_MOVES, Move
from tables.engine.parsing import quoted
from tables.learning.counting.countdown import HELD_BACK
from tables.learning.counting.study import Study, Tray
from tables.strategy.charts import chart_and_indices

ACES_A_DECK = len(Suit)
# The keys that answer with the usual tags.
_TAG_KEYS: dict[float, str] = {
    -2: "ArrowDown",
    -1: "ArrowLeft -",
    0: "0",
    1: "ArrowRight + =",
    2: "ArrowUp",
}
# Where a system has other tags, these keys press the buttons from left to right.
_KEY_ROW = "qwertyuiop"
# The hard totals, with the dealer's cards, at which counters are most often tempted off the chart.
_CLOSE_HANDS = {16: (9, 10), 15: (10,), 13: (2,), 12: (2, 3, 4), 11: (1,), 10: (10,), 9: (2, 7)}
_COUNT = re.compile(r"([-+]?) ?(?=[0-9.,])([0-9]{0,4})(?: ?[.,]([05])0?)?")


def parse_count(text: str, *, halves: bool = True) -> float:
    """Read a running count, or a true count that has been rounded. A whole one is an int.

    >>> [parse_count(text) for text in ("+3", "1.5", "1,5", "−1½", "1 1/2", "½", "2.0")]
    [3, 1.5, 1.5, -1.5, 1.5, 0.5, 2]
    """
    match = _COUNT.fullmatch(re.sub(r"(?<![0-9])1/2$", ".5", plain_signs(text).strip()))
    if not match or (match[3] == "5" and not halves):
        what = f"{quoted(text)} is not a count." if text.strip() else "No count was given."
        how = "one such as +3, -2 or 1.5" if halves else "a whole number, such as +3, 0 or -2"
        raise RefusalError(f"{what} Type {how}.", Cause.INVALID)
    whole = f"{match[1]}{match[2] or 0}"
    return float(f"{whole}.5") if match[3] == "5" else int(whole)


def parse_aces(text: str) -> int:
    """Read how many aces were seen."""
    if not re.fullmatch(r"\+?[0-9]{1,3}", typed := plain_signs(text).strip()):
        raise RefusalError("Also type how many aces you saw, such as 3.", Cause.INVALID)
    return int(typed)


class AnswerButton(NamedTuple):
    """An answer on a button: what it sends, what it says, its keys, and any that it shows."""

    value: str
    label: str
    keys: str = ""
    shown_key: str = ""


class GivenNumber(NamedTuple):
    """A number that a question gives."""

    label: str
    text: str


@dataclass(frozen=True, slots=True, kw_only=True)
class CountingQuestion:
    """A question with all that is shown for it. With no `choices` or `moves`, a count is typed.

    `right` holds every answer that is accepted. `at_a_time` is how many of the cards are turned
    together in a countdown, and 0 where all are shown at once. With `asks_aces`, an answer is the
    count and then the aces seen.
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
    takes_halves: bool = False
    asks_aces: bool = False

    def read(self, text: str, aces: str = "") -> str:
        """An answer in the form that `right` has, or a refusal if it is no answer at all."""
        offered = [*(choice.value for choice in self.choices), *self.moves]
        if not offered:
            count = parse_count(text, halves=self.takes_halves)
            return f"{count} {parse_aces(aces)}" if self.asks_aces else str(count)
        if text not in offered:
            raise RefusalError(
                f"{quoted(text)} is not one of the answers. Press one of them.", Cause.INVALID
            )
        return text


class CourseScore(NamedTuple):
    """How a try at a step went. `seconds` is a countdown's time for each deck."""

    passed: bool
    right: int
    asked: int
    seconds: float | None = None

    def __str__(self) -> str:
        """The score in a few words."""
        if self.seconds is None:
            return f"{self.right} of {self.asked}"
        return f"{self.seconds:.1f} seconds a deck" if self.right else "Wrong count"

    @property
    def rank(self) -> tuple[bool, float, float]:
        """Sorts a better score higher."""
        return self.passed, self.right / self.asked, -(self.seconds or 0)


def tags(rng: Random, study: Study) -> Iterator[CountingQuestion]:
    """Every rank in turn, shuffled, for its tag."""
    system = study.system
    choices = tag_buttons(system)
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


def tag_buttons(system: CountSystem) -> tuple[AnswerButton, ...]:
    """A button for each tag, the lowest first. If the arrows can't reach all, each has a letter."""
    tags = sorted(set(system.tags))
    letters = [""] * len(tags) if _TAG_KEYS.keys() >= set(tags) else _KEY_ROW
    return tuple(
        AnswerButton(str(tag), signed(tag), f"{letter} {_TAG_KEYS.get(tag, '')}".strip(), letter)
        for tag, letter in zip(tags, letters, strict=False)
    )


def countdown(rng: Random, study: Study) -> Iterator[CountingQuestion]:
    """Some decks less a few cards, which are held back so that the count's end can't be known."""
    system, decks = study.system, study.countdown.decks
    shoe = rng.sample(DECK * decks, len(DECK) * decks)
    if system.counts_aces:
        shoe = _aces_first(rng, shoe, rng.randrange(ACES_A_DECK), HELD_BACK * decks)
    held_back, shown = shoe[: HELD_BACK * decks], tuple(shoe[HELD_BACK * decks :])
    running = system.start(decks) + system.count(card.points for card in shown)
    aces = sum(card.points == ACE for card in shown)
    seen = f", with {aces} ace{'s' * (aces > 1)} seen" * system.counts_aces
    ranks = f" ({', '.join(card.rank for card in held_back)})" * (decks == 1)
    yield CountingQuestion(
        prompt="What is the running count" + ", and how many aces came" * system.counts_aces + "?",
        cards=shown,
        at_a_time=study.countdown.at_a_time,
        takes_halves=system.has_halves,
        asks_aces=system.counts_aces,
        right=(f"{running:g}" + f" {aces}" * system.counts_aces,),
        why=(
            f"The count is {signed(running)}{seen}. "
            f"The cards held back{ranks} bring it to {signed(system.imbalance)}."
        ),
    )


def _aces_first(rng: Random, shoe: list[Card], aces: int, first: int) -> list[Card]:
    """A shoe with so many aces in its first cards. Left to chance, "all came" is a good guess."""
    in_order = sorted(shoe, key=lambda card: card.points != ACE)
    end = len(shoe) - (first - aces)
    return [*in_order[:aces], *in_order[end:], *rng.sample(in_order[aces:end], end - aces)]


def drilled(study: Study) -> list[Index]:
    """The top indices and any that are edited, less those turned off. It waits for the solver.

    Someone who has turned all of those off is asked the best of the rest.
    """
    _, computed = chart_and_indices(study.rules, study.system)
    keys = {index.key for index in computed.top(TOP_INDICES).ranked} | study.edits.counts.keys()
    used = study.edits.apply(computed).ranked
    return [index for index in used if index.key in keys] or list(used[:TOP_INDICES])


def deviations(rng: Random, study: Study) -> Iterator[CountingQuestion]:
    """Each drilled index in turn, at a count just to one side of it. With none, the chart."""
    chart, indices = study.strategy()
    if asked := drilled(study):
        known = (replace(indices, ranked=tuple(asked)), indices)
        for index in cycle(rng.sample(asked, len(asked))):
            yield _deviation(rng, study, chart, known, index)
    cells = [Cell(Section.HARD, total, up) for total, ups in _CLOSE_HANDS.items() for up in ups]
    for cell in cycle(rng.sample(cells, len(cells))):
        yield _no_deviation(rng, study, chart, indices, cell)


def _deviation(
    rng: Random, study: Study, chart: Chart, known: Iterable[Indices], index: Index
) -> CountingQuestion:
    """One hand. Where another move would come before this index, only its two moves are offered."""
    cell, count = index.cell, index.true_count + rng.choice((-2, -1, -1, 0, 0, 1))
    hand, up = _cards_of(rng, cell)
    move, prompt = index.move(count), "What is your move?"
    if cell == INSURANCE:
        moves, prompt = tuple(INSURANCE_MOVES), "Do you take insurance?"
    else:
        moves = _moves(study, hand, up)
        if any(each.move(chart, cell, moves, count) is not move for each in known):
            moves = tuple(each for each in moves if each in (index.above, index.below))
            first = "Surrender comes first. " if index.surrender_first else ""
            prompt = f"{first}If you may only {index.above} or {index.below}, which is it?"
    return CountingQuestion(
        prompt=prompt,
        cards=hand,
        up=up,
        figures=_count_figure(study, count),
        moves=moves,
        right=(move,),
        why=f"{cell.title}: {str(index).lower()}.",
    )


def _no_deviation(
    rng: Random, study: Study, chart: Chart, indices: Indices, cell: Cell
) -> CountingQuestion:
    """A close hand, for someone who keeps to the chart at every count."""
    count = study.scale.at(rng.randint(-3, 6))
    hand, up = _cards_of(rng, cell)
    moves = _moves(study, hand, up)
    move = indices.move(chart, cell, moves, count)
    return CountingQuestion(
        prompt="What is your move?",
        cards=hand,
        up=up,
        figures=_count_figure(study, count),
        moves=moves,
        right=(move,),
        why=f"{cell.title}: {move} at any count.",
    )


def _cards_of(rng: Random, cell: Cell) -> tuple[tuple[Card, ...], Card]:
    """A hand and an up card that belong in a cell."""
    cards: list[Card] = []
    for points in (*rng.choice(cell.hands), cell.up):
        cards.append(rng.choice([c for c in DECK if c.points == points and c not in cards]))
    return tuple(cards[:-1]), cards[-1]


def _moves(study: Study, hand: tuple[Card, ...], up: Card) -> tuple[Move, ...]:
    """The moves that the rules allow."""
    return typed_situation(study.rules, hand=write_cards(hand), dealer=str(up)).moves


def _count_figure(study: Study, count: int) -> tuple[GivenNumber, ...]:
    """The count that the indices are read at."""
    return (GivenNumber(study.system.count_name.capitalize(), signed(count)),)
