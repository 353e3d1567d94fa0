"""A chart laid out for reading: short codes, and like rows joined at each end of a table."""

from itertools import takewhile
from typing import NamedTuple

from tables.coach.cells import HAND_SECTIONS, Section
from tables.coach.chart import Chart, Play
from tables.coach.counts import card_name
from tables.engine.inputs import Move

LETTERS = {Move.HIT: "H", Move.STAND: "S", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}
TITLES = {Section.HARD: "Hard totals", Section.SOFT: "Soft totals", Section.PAIR: "Pairs"}
# These are often not allowed, as on a third card, so the chart says what to do instead.
CONDITIONAL = (Move.DOUBLE, Move.SURRENDER)


class Instruction(NamedTuple):
    """A move, and what to do where it is not allowed."""

    move: Move
    otherwise: Move | None

    def __str__(self) -> str:
        """The instruction in words."""
        otherwise = f", or else {self.otherwise}" if self.otherwise else ""
        return self.move.label + otherwise

    @staticmethod
    def of(play: Play) -> "Instruction":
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

    @staticmethod
    def of(chart: Chart) -> "Sheet":
        """Lay out a chart."""
        tables = [SheetTable(TITLES[part], _rows(chart, part)) for part in HAND_SECTIONS]
        rows = (row for table in tables for row in table.rows)
        used = {square.instruction for row in rows for square in row.squares}
        order = list(LETTERS)
        return Sheet(tables, sorted(used, key=lambda each: (order.index(each.move), each.code)))


def _rows(chart: Chart, section: Section) -> list[SheetRow]:
    """The rows of one table."""
    plays = chart.rows(section)
    if section is Section.PAIR:
        return [_row(row[0].cell.hand_name, row) for row in plays]
    totals = section.rows
    first, last = _alike(plays) - 1, len(plays) - _alike(plays[::-1])
    labels = {place: str(totals[place]) for place in range(first, last + 1)}
    if first > 0:
        labels[first] = f"{totals[0]}–{totals[first]}"
    if last < len(plays) - 1:
        labels[last] = f"{totals[last]}–{totals[-1]}"
    return [_row(label, plays[place]) for place, label in labels.items()]


def _alike(rows: list[list[Play]]) -> int:
    """How many rows at the start say the same as the first."""
    said = [list(map(Instruction.of, row)) for row in rows]
    return len(list(takewhile(said[0].__eq__, said)))


def _row(label: str, plays: list[Play]) -> SheetRow:
    """One row, with an example hand."""
    hand = " ".join(map(card_name, plays[0].cell.hands[0]))
    return SheetRow(
        label, [Square(Instruction.of(play), hand, card_name(play.cell.up)) for play in plays]
    )
