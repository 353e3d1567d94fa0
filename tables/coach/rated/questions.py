"""A rated question: what it shows, what each move is worth, how hard it is, and why."""

from collections.abc import Mapping
from enum import StrEnum, auto
from functools import lru_cache
from typing import Any, NamedTuple

from tables.coach.advice import Advice, MoveValue
from tables.coach.cells import INSURANCE, Cell
from tables.coach.chart import Chart, chart_key
from tables.coach.counts import Counts, full_shoe, without
from tables.coach.situation import Situation
from tables.engine.inputs import Move
from tables.engine.rules import NAMED_RULES, Rules, nearest_named
from tables.engine.variations import differences, vary

# The best move beats the next by this share of a bet, or the question is a near tie.
CLEAR_MARGIN = 0.015


class QuestionKind(StrEnum):
    """What a question tests."""

    CHART = auto()
    SPLIT = auto()
    RULES = auto()
    CARDS = auto()
    COUNT = auto()
    SHOE = auto()

    @property
    def label(self) -> str:
        """Its name on a page."""
        return {
            QuestionKind.CHART: "The chart",
            QuestionKind.SPLIT: "After a split",
            QuestionKind.RULES: "Another casino",
            QuestionKind.CARDS: "Every card counts",
            QuestionKind.COUNT: "True count",
            QuestionKind.SHOE: "A short shoe",
        }[self]


class RatedQuestion(NamedTuple):
    """One decision, with the values of its moves, the best first. Cards are given by their points.

    `waiting` is how many other hands were split from the first card. `true_count` is Hi-Lo's, and
    `seen` counts the cards of earlier rounds. `why` is a code of `explaining`, with its values.
    """

    kind: QuestionKind
    rules: Rules
    hand: tuple[int, ...]
    up: int
    values: Mapping[Move, float]
    difficulty: int = 0
    why: str = ""
    waiting: int = 0
    true_count: int | None = None
    seen: Counts = ()

    @property
    def best(self) -> Move:
        """The right answer."""
        return next(iter(self.values))

    @property
    def margin(self) -> float:
        """How much more of a bet the best move is worth than the next."""
        best, second, *_ = self.values.values()
        return best - second

    @property
    def advice(self) -> Advice:
        """The values as the coach gives them, with no line on each."""
        return Advice(tuple(MoveValue(*option, "") for option in self.values.items()), False)

    @property
    def unseen(self) -> Counts:
        """The shoe and any hole card, as far as the cards on show tell."""
        left = without(full_shoe(self.rules.decks), (*self.hand, self.up, *self.split_cards))
        return tuple(map(int.__sub__, left, self.seen)) if self.seen else left

    @property
    def split_cards(self) -> tuple[int, ...]:
        """The one card of each waiting hand."""
        return self.hand[:1] * self.waiting

    @property
    def situation(self) -> Situation:
        """The decision, leaving out any true count."""
        return Situation(
            rules=self.rules,
            hand=tuple(sorted(self.hand)),
            up=self.up,
            unseen=self.unseen,
            moves=tuple(self.values),
            hands=self.waiting + 1,
            waiting=self.waiting,
            face_down=int(self.rules.hole_card),
        )

    @property
    def cell(self) -> Cell:
        """Where the hand lies on the chart."""
        return Cell.of(self.situation)

    def is_on(self, chart: Chart) -> bool:
        """Whether it asks for a square of this chart."""
        return self.kind is QuestionKind.CHART and chart_key(self.rules) == chart.key

    @property
    def is_insurance(self) -> bool:
        """Whether it asks about insurance."""
        return self.cell == INSURANCE

    def to_json(self) -> dict[str, Any]:
        """The stored form. Moves are listed, since a database may reorder an object's keys."""
        base = nearest_named(self.rules)
        changes = [f"{name}={word}" for name, word in differences(self.rules, base).items()]
        values = [[move, round(value, 4)] for move, value in self.values.items()]
        stored = self._asdict() | {"rules": [base.key, *changes], "values": values}
        return {
            name: value
            for name, value in stored.items()
            if name not in self._field_defaults or value != self._field_defaults[name]
        }

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> "RatedQuestion":
        """Read back the stored form."""
        read = {
            "kind": QuestionKind(stored["kind"]),
            "rules": _varied(*stored["rules"]),
            "hand": tuple(stored["hand"]),
            "values": {Move(move): value for move, value in stored["values"]},
            "seen": tuple(stored.get("seen", ())),
        }
        return RatedQuestion(**{**stored, **read})


@lru_cache(maxsize=256)
def _varied(key: str, *changes: str) -> Rules:
    """A rule set with some changes, each as NAME=VALUE."""
    return vary(NAMED_RULES[key], changes)
