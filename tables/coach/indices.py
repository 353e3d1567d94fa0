"""Indices: the true counts at which a counter leaves the chart. `index_search` computes them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from tables.coach.cells import INSURANCE, Cell, Section
from tables.coach.chart import Chart, chart_key
from tables.coach.counts import ACE, TEN, full_shoe, total_of, without
from tables.coach.situation import Situation
from tables.coach.systems import CountSystem, signed
from tables.engine.inputs import Move
from tables.engine.rules import Rules

# Raise this when the method or the stored form changes, so that cached indices are made again.
INDEX_VERSION = 2
HIT_OR_STAND = (Move.HIT, Move.STAND)
# A counter asks of each move in turn whether to make it, rather than any that comes after it.
ASKING_ORDER = (
    Move.INSURE,
    Move.DECLINE,
    Move.SURRENDER,
    Move.SPLIT,
    Move.DOUBLE,
    Move.STAND,
    Move.HIT,
)


class IndexQuestion(NamedTuple):
    """The rules and the count that indices are wanted for."""

    rules: Rules
    system: CountSystem

    @property
    def key(self) -> str:
        """A cache key made of just what can change the indices."""
        insurance = "insurance" if self.rules.insurance else "noinsurance"
        return f"i{INDEX_VERSION}-{self.system.key}-{insurance}-{chart_key(self.rules)}"


class Index(NamedTuple):
    """In this cell make the move `above` at `true_count` or more, and the move `below` under it.

    `deviation` is whichever of the two the chart does not make. `exact` is the true count at which
    they are worth the same. `gain` is what the deviation wins in 100 rounds, in units, when
    betting by the starter ramp. With `surrender_first`, a hand that may surrender does so at counts
    where this index calls for its deviation.
    """

    cell: Cell
    true_count: int
    above: Move
    below: Move
    deviation: Move
    exact: float
    gain: float = 0.0
    surrender_first: bool = False

    def __str__(self) -> str:
        """The index as an instruction: Stand at +4 or above, else hit."""
        otherwise = "" if self.cell == INSURANCE else f", else {self.below}"
        first = ", but surrender comes first" if self.surrender_first else ""
        return f"{self.above.title()} at {signed(self.true_count)} or above{otherwise}{first}"

    @property
    def asked(self) -> Move:
        """The move that this index says yes or no to."""
        return min(self.above, self.below, key=ASKING_ORDER.index)

    @property
    def key(self) -> str:
        """A name for this index alone, which suits a URL: hard-16-10-stand."""
        return f"{self.cell.key}-{self.asked}"

    def move(self, true_count: float) -> Move:
        """Which of the two moves to make at this true count."""
        return self.above if true_count >= self.true_count else self.below


@dataclass(frozen=True, slots=True)
class Indices:
    """The indices for the question with this key, the greatest gain first."""

    key: str
    ranked: tuple[Index, ...]

    @property
    def insurance(self) -> Index | None:
        """The index for insurance, where the rules have it."""
        return next(iter(self.of(INSURANCE)), None)

    def of(self, cell: Cell) -> tuple[Index, ...]:
        """A cell's indices. It may have several, such as one to surrender and one to stand."""
        return tuple(index for index in self.ranked if index.cell == cell)

    def top(self, how_many: int) -> "Indices":
        """Only the indices that gain the most."""
        return Indices(self.key, self.ranked[:how_many])

    def move(self, chart: Chart, cell: Cell, moves: Collection[Move], true_count: float) -> Move:
        """A counter's choice among the allowed moves: the chart's, unless an index says not."""
        move = counted_move(chart.plays[cell].moves, self.of(cell), moves, true_count)
        if cell.section is Section.PAIR and move in HIT_OR_STAND:
            # A pair that is not split is hit or stood by its total, and by that total's indices.
            total = total_cell(*total_of((cell.row, cell.row)), cell.up)
            if any(index.asked is Move.STAND for index in self.of(total)):
                return self.move(chart, total, HIT_OR_STAND, true_count)
        return move

    def choose(self, chart: Chart, situation: Situation, true_count: float) -> Move:
        """A counter's answer to any decision in a round, insurance and early surrender included."""
        move = self.move(chart, Cell.of(situation), situation.hand_moves, true_count)
        return move if move in situation.moves else Move.PLAY_ON

    def to_json(self) -> dict[str, Any]:
        """The stored form."""
        return {"key": self.key, "ranked": [[each.cell.key, *each[1:]] for each in self.ranked]}

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> "Indices":
        """Read back the stored form."""
        ranked = tuple(
            Index(Cell.from_key(cell), count, Move(above), Move(below), Move(other), *rest)
            for cell, count, above, below, other, *rest in stored["ranked"]
        )
        return Indices(stored["key"], ranked)


def counted_move(
    basic: Sequence[Move], indices: Iterable[Index], moves: Collection[Move], true_count: float
) -> Move:
    """The move to make, from one cell's moves in the chart's order and its indices."""
    verdicts = {index.asked: index.move(true_count) is index.asked for index in indices}
    left = [move for move in basic if move in moves]
    for move in sorted(left, key=ASKING_ORDER.index)[:-1]:
        if verdicts.get(move, move is left[0]):
            return move
        left.remove(move)
    return left[0]


def total_cell(points: int, soft: bool, up: int) -> Cell:
    """The cell of a total."""
    return Cell(Section.SOFT if soft else Section.HARD, points, up)


def insurance_index(rules: Rules, system: CountSystem) -> Index:
    """Insure once a third of the unseen cards are tens. It takes no solving."""
    unseen = without(full_shoe(rules.decks), [ACE])
    tens = unseen[TEN - 1] / sum(unseen)
    per_point = -system.tag(TEN) * tens / 52 / system.mean_square
    exact = system.true(unseen) + (1 / 3 - tens) / per_point
    return Index(INSURANCE, round(exact), Move.INSURE, Move.DECLINE, Move.INSURE, exact)
