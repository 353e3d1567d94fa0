"""How much of the chart a learner knows, square by square, and what they should practise next."""

from collections.abc import Mapping
from enum import StrEnum
from random import Random
from typing import NamedTuple

from tables.coach.cells import HAND_SECTIONS, UP_CARDS, Cell, Section
from tables.coach.chart import Chart
from tables.coach.drills import askable_cells, choose_cell
from tables.coach.sheet import TITLES, Instruction, Sheet, SheetRow
from tables.engine.rules import Rules

RUN_TO_MASTER = 2
REVISION_SHARE = 0.1
# Once this many squares are begun, every other new question finishes one, so the chart fills in.
MOST_BEGUN = 4


class Grasp(StrEnum):
    """How well a square is known. A weak spot is not mastered, whatever came before."""

    NEW = "new"
    BEGUN = "begun"
    WEAK = "weak"
    MASTERED = "mastered"


class MasterySquare(NamedTuple):
    """A square of the printed chart. One in a row such as 17–21 stands for several `cells`."""

    cell: Cell
    cells: tuple[Cell, ...]
    instruction: Instruction
    grasp: Grasp

    @property
    def key(self) -> str:
        """Where its run is stored."""
        return _key(self.cell, self.instruction)

    @property
    def is_mastered(self) -> bool:
        """Whether it is filled in."""
        return self.grasp is Grasp.MASTERED


class MasteryRow(NamedTuple):
    """One hand, or a run of totals that are played alike, against every up card."""

    label: str
    squares: list[MasterySquare]

    @property
    def name(self) -> str:
        """The hand in words: Hard 12, Soft 19–21 or Pair of 8s."""
        cell = self.squares[0].cell
        return cell.name if cell.section is Section.PAIR else f"{cell.section.title()} {self.label}"

    @property
    def to_learn(self) -> list[Cell]:
        """A cell for each square that is not mastered."""
        return [square.cell for square in self.squares if not square.is_mastered]


class MasteryTable(NamedTuple):
    """The hard totals, the soft totals or the pairs."""

    section: Section
    rows: list[MasteryRow]

    @property
    def title(self) -> str:
        """Its name on the chart."""
        return TITLES[self.section]

    @property
    def total(self) -> int:
        """How many squares it has."""
        return len(self.rows) * len(UP_CARDS)

    @property
    def mastered(self) -> int:
        """How many of them are mastered."""
        return self.total - sum(len(row.to_learn) for row in self.rows)

    def mastered_by(self, runs: Mapping[str, int], misses: Mapping[Cell, int]) -> int:
        """How many another learner has mastered. It is much quicker than making their chart."""
        squares = (square for row in self.rows for square in row.squares)
        return sum(_grasp(runs.get(s.key, 0), s.cells, misses) is Grasp.MASTERED for s in squares)


class Mastery:
    """A learner's chart for one rule set."""

    def __init__(
        self, rules: Rules, chart: Chart, runs: Mapping[str, int], misses: Mapping[Cell, int]
    ) -> None:
        """Lay the learner's runs of right answers, and their weak spots, over the chart."""
        self.rules, self.chart, self._runs, self.misses = rules, chart, runs, misses
        self._askable = set(askable_cells(rules))
        self.tables = [
            MasteryTable(section, self._rows(section, table.rows))
            for section, table in zip(HAND_SECTIONS, Sheet.of(chart).tables, strict=True)
        ]
        squares = [square for table in self.tables for row in table.rows for square in row.squares]
        self._squares = {cell: square for square in squares for cell in square.cells}
        self.total = len(squares)
        self.mastered = sum(square.is_mastered for square in squares)

    def square(self, cell: Cell) -> MasterySquare | None:
        """The square that holds a cell. Insurance has none."""
        return self._squares.get(cell)

    def knows(self, cell: Cell) -> bool:
        """Whether a cell needs no more practice."""
        square = self.square(cell)
        return square.is_mastered if square else not self.misses.get(cell)

    def next_row(self, only: Section | None = None) -> MasteryRow | None:
        """The first row that is not mastered, in the order hard totals, soft totals, pairs."""
        tables = (table for table in self.tables if only in (None, table.section))
        return next((row for table in tables for row in table.rows if row.to_learn), None)

    def choose(self, rng: Random, cells: list[Cell]) -> Cell:
        """The cell to ask next: a weak spot, a square to finish or a new one, or some revision."""
        unknown = [cell for cell in cells if not self.knows(cell)]
        begun = [c for c in unknown if (s := self.square(c)) and s.grasp is Grasp.BEGUN]
        weak = [cell for cell in cells if self.misses.get(cell)]
        if not unknown or rng.random() < REVISION_SHARE:
            pool = cells
        elif len(set(map(self.square, begun))) >= MOST_BEGUN and rng.random() < 0.5:
            pool = begun + weak
        else:
            pool = unknown
        return choose_cell(rng, pool, self.chart, self.misses)

    def _rows(self, section: Section, printed: list[SheetRow]) -> list[MasteryRow]:
        """The printed rows that can be asked. The first and last take in the totals beyond them."""
        heads = [row.squares[0].cell.row for row in printed if row.squares[0].cell]
        lowest, highest = min(heads), max(heads)
        rows = []
        for head, row in zip(heads, printed, strict=True):
            totals = [total for total in section.rows if min(max(total, lowest), highest) == head]
            squares = [self._square(Cell(section, head, up), totals) for up in UP_CARDS]
            rows.append(MasteryRow(row.label, squares))
        return [row for row in rows if row.squares[0].cells]

    def _square(self, cell: Cell, totals: list[int]) -> MasterySquare:
        """The square of a cell, which also stands for these totals against its up card."""
        alike = (cell._replace(row=total) for total in totals)
        cells = tuple(each for each in alike if each in self._askable)
        instruction = Instruction.of(self.chart.plays[cell])
        run = self._runs.get(_key(cell, instruction), 0)
        return MasterySquare(cell, cells, instruction, _grasp(run, cells, self.misses))


def _grasp(run: int, cells: tuple[Cell, ...], misses: Mapping[Cell, int]) -> Grasp:
    """How well a square is known, after a run of right answers."""
    if any(map(misses.get, cells)):
        return Grasp.WEAK
    return Grasp.MASTERED if run >= RUN_TO_MASTER else Grasp.BEGUN if run else Grasp.NEW


def _key(cell: Cell, instruction: Instruction) -> str:
    """A square with its move, so that progress carries over to other rules that play it alike."""
    return f"{cell.key}:{instruction.move}"
