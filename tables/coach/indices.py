"""Indices: the counts at which a counter leaves the chart. `index_search` computes them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from tables.coach.cells import INSURANCE, Cell, Section
from tables.coach.chart import Chart, chart_key
from tables.coach.count_range import chance_of, mean_true, running_counts
from tables.coach.counts import ACE, TEN, full_shoe, total_of, without
from tables.coach.situation import Situation
from tables.coach.systems import TRUE_COUNT_LIMIT, CountSystem, signed
from tables.engine.inputs import Move
from tables.engine.rules import Rules

# Raise this when the method or the stored form changes, so that cached indices are made again.
INDEX_VERSION = 3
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
        count = CountSystem.of(self.system.tags).key
        return f"i{INDEX_VERSION}-{count}-{insurance}-{chart_key(self.rules)}"


class Index(NamedTuple):
    """In this cell make the move `above` at `true_count` or more, and the move `below` under it.

    For an unbalanced system, each count here is a running count. `deviation` is whichever of the
    two moves the chart does not make, and `exact` is the count at which they are worth the same.
    `gain` is what the deviation wins in 100 rounds, in units, when betting by the starter ramp.
    With `surrender_first`, a hand that may surrender does so at counts where this index calls for
    its deviation. `computed` is set only where a player has edited the index, and is what it was.
    """

    cell: Cell
    true_count: int
    above: Move
    below: Move
    deviation: Move
    exact: float
    gain: float = 0.0
    surrender_first: bool = False
    computed: int | None = None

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
        """Which of the two moves to make at this count."""
        return self.above if true_count >= self.true_count else self.below


class EdgeCurve(NamedTuple):
    """The player's edge by the true count: a polynomial, highest power first, out to `reach`."""

    powers: tuple[float, ...] = ()
    reach: float = 0.0

    def at(self, true_count: float) -> float:
        """What a bet of 1 wins with best play, insurance apart. See `CountSystem.true`."""
        true = min(max(true_count, -self.reach), self.reach)
        return sum(factor * true**power for power, factor in enumerate(reversed(self.powers)))


@dataclass(frozen=True, slots=True)
class Indices:
    """The indices for the question with this key, the greatest gain first, and the count's edge."""

    key: str
    ranked: tuple[Index, ...]
    edge: EdgeCurve = field(default_factory=EdgeCurve)

    @property
    def insurance(self) -> Index | None:
        """The index for insurance, where the rules have it."""
        return next(iter(self.of(INSURANCE)), None)

    def of(self, cell: Cell) -> tuple[Index, ...]:
        """A cell's indices. It may have several, such as one to surrender and one to stand."""
        return tuple(index for index in self.ranked if index.cell == cell)

    def top(self, how_many: int) -> "Indices":
        """Only the indices that gain the most."""
        return replace(self, ranked=self.ranked[:how_many])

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
        ranked = [[each.cell.key, *each[1:]] for each in self.ranked]
        return {"key": self.key, "ranked": ranked, "edge": self.edge}

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> "Indices":
        """Read back the stored form."""
        ranked = tuple(
            Index(Cell.from_key(cell), count, Move(above), Move(below), Move(other), *rest)
            for cell, count, above, below, other, *rest in stored["ranked"]
        )
        powers, reach = stored.get("edge", EdgeCurve())
        return Indices(stored["key"], ranked, EdgeCurve(tuple(powers), reach))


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


def insurance_index(rules: Rules, system: CountSystem) -> Index | None:
    """Insure once a third of the unseen cards are tens. It takes no solving.

    A count that says too little about the tens has no such index.
    """
    unseen = without(full_shoe(rules.decks), [ACE])
    tens = unseen[TEN - 1] / sum(unseen)
    per_point = -system.centred_tags[TEN - 1] * tens / 52 / system.variance
    if not per_point:
        return None
    true = system.true(unseen) + (1 / 3 - tens) / per_point
    exact = true if system.is_balanced else _running_at(system, rules.decks, true)
    if exact is None or abs(exact) > TRUE_COUNT_LIMIT:
        return None
    above, below = (Move.INSURE, Move.DECLINE) if per_point > 0 else (Move.DECLINE, Move.INSURE)
    return Index(INSURANCE, round(exact), above, below, Move.INSURE, exact)


def _running_at(system: CountSystem, decks: int, true: float) -> float | None:
    """The running count, plus a half, from which the true count averages more than this."""
    met = running_counts(system, decks)
    lead = {count: mean_true(seen) - true for count, seen in met.items()}
    return crossing(lead, {count: chance_of(seen) for count, seen in met.items()})


def crossing(lead: Mapping[int, float], weights: Mapping[int, float]) -> float | None:
    """Where one move's lead over another changes sign, with each count taken at its middle.

    Of several such places, it is the one where changing moves gains the most.
    """
    changes = [n for n in lead if n - 1 in lead and lead[n - 1] * lead[n] < 0]

    def gain(high: int) -> float:
        """What the move that leads at `high` wins by being made from there up, and not below."""
        total = sum(weights[n] * lead[n] * (1 if n >= high else -1) for n in lead)
        return total if lead[high] > 0 else -total

    if not changes:
        return None
    high = max(changes, key=gain)
    return high - 0.5 + lead[high - 1] / (lead[high - 1] - lead[high])
