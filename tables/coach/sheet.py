"""A chart laid out for reading: short codes, and like rows joined at each end of a table."""

from itertools import takewhile
from typing import NamedTuple

from tables.coach.cells import HAND_SECTIONS, Cell, Section
from tables.coach.chart import Chart, ChartEntry
from tables.coach.counts import ACE, card_name
from tables.coach.indices import Index, Indices, counted_move
from tables.engine.inputs import Move

LETTERS = {Move.HIT: "H", Move.STAND: "S", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}
TITLES = {Section.HARD: "Hard totals", Section.SOFT: "Soft totals", Section.PAIR: "Pairs"}
# These are often not allowed, as on a third card, so the chart says what to do instead.
CONDITIONAL = (Move.DOUBLE, Move.SURRENDER)
# So many indices are worth learning first. The chart marks them, and the course drills them.
TOP_INDICES = 18


class Instruction(NamedTuple):
    """A move, and what to do where it is not allowed."""

    move: Move
    otherwise: Move | None

    def __str__(self) -> str:
        """The instruction in words."""
        otherwise = f", or else {self.otherwise}" if self.otherwise else ""
        return self.move.label + otherwise

    @staticmethod
    def of(play: ChartEntry) -> "Instruction":
        """What a cell tells the player to do."""
        plain = next(move for move in play.moves if move not in CONDITIONAL)
        return Instruction(play.move, plain if play.move in CONDITIONAL else None)

    @property
    def code(self) -> str:
        """One or two letters, such as H or Ds."""
        return LETTERS[self.move] + (LETTERS[self.otherwise].lower() if self.otherwise else "")


class Square(NamedTuple):
    """One square of a table, with a hand and an up card that belong in it, as they are typed."""

    instruction: Instruction
    hand: str
    dealer: str
    cell: Cell
    indices: tuple[Index, ...]

    @property
    def bars_split(self) -> bool:
        """Whether the hand is a pair that stands for its total, as A-A does for soft 12."""
        first, *others = self.hand.split()
        return others == [first] and self.cell.section is not Section.PAIR


class SheetRow(NamedTuple):
    """A hand, or a run of totals that are played alike."""

    label: str
    squares: list[Square]


class SheetTable(NamedTuple):
    """The hard, soft or pair table."""

    title: str
    rows: list[SheetRow]


class Sheet(NamedTuple):
    """The three tables, and the key to the codes that they use."""

    tables: list[SheetTable]
    key: list[Instruction]

    @property
    def has_surrender_first(self) -> bool:
        """Whether any index gives way to surrender."""
        squares = (square for table in self.tables for row in table.rows for square in row.squares)
        return any(index.surrender_first for square in squares for index in square.indices)

    @staticmethod
    def of(chart: Chart, indices: Indices | None = None) -> "Sheet":
        """Lay out a chart, with a counter's indices if there are any."""
        tables = [SheetTable(TITLES[part], _rows(chart, part, indices)) for part in HAND_SECTIONS]
        rows = (row for table in tables for row in table.rows)
        used = {square.instruction for row in rows for square in row.squares}
        order = list(LETTERS)
        return Sheet(tables, sorted(used, key=lambda each: (order.index(each.move), each.code)))


def index_code(index: Index) -> str:
    """What goes before an index in its square: S≥ for "stand at or above", H< for "hit below"."""
    return LETTERS[index.deviation] + ("≥" if index.deviation is index.above else "<")


def _rows(chart: Chart, section: Section, indices: Indices | None) -> list[SheetRow]:
    """The rows of one table."""
    rows = [[_square(entry, indices) for entry in row] for row in chart.rows(section)]
    names = [Cell(section, row, ACE).label for row in section.rows]
    if section is Section.PAIR:
        return list(map(SheetRow, names, rows))
    first, last = _alike(rows) - 1, len(rows) - _alike(rows[::-1])
    labels = {place: names[place] for place in range(first, last + 1)}
    if first > 0:
        labels[first] = f"{names[0]}–{names[first]}"
    if last < len(rows) - 1:
        labels[last] = f"{names[last]}–{names[-1]}"
    return [SheetRow(label, rows[place]) for place, label in labels.items()]


def _alike(rows: list[list[Square]]) -> int:
    """How many rows at the start say the same as the first."""
    said = [[(square.instruction, square.indices) for square in row] for row in rows]
    return len(list(takewhile(said[0].__eq__, said)))


def _square(entry: ChartEntry, indices: Indices | None) -> Square:
    """One square, with an example hand."""
    cell = entry.cell
    hand = " ".join(map(card_name, cell.hands[0]))
    known = indices.of(cell) if indices else ()
    marked = tuple(index for index in known if not _split_comes_first(index, entry, known))
    return Square(Instruction.of(entry), hand, card_name(cell.up), cell, marked)


def _split_comes_first(index: Index, entry: ChartEntry, known: tuple[Index, ...]) -> bool:
    """Whether the pair is split at the count of a later move's index, which would then mislead."""
    sides = (index.true_count - 1, index.true_count)
    made = {counted_move(entry.moves, known, entry.moves, count) for count in sides}
    return index.asked not in (Move.SURRENDER, Move.SPLIT) and Move.SPLIT in made
