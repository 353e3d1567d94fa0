"""The picture of starting hands against the dealer's card."""

from bisect import bisect
from typing import NamedTuple

from tables.coach.cells import UP_CARDS, Cell, Section
from tables.coach.counts import card_name
from tables.coach.sheet import TITLES
from tables.engine.cards import TWENTY_ONE
from tables.history.models.figures import Results, Summary

LABEL_WIDTH, WIDTH, HEIGHT = 40, 31, 26
# The rows that two cards can begin in: 2-2, 10-10 and A-A are pairs, not totals.
_ROWS = {Section.HARD: range(5, 20), Section.SOFT: range(13, 22), Section.PAIR: UP_CARDS}
_SHADES = ("loss-3", "loss-2", "loss-1", "even", "gain-1", "gain-2", "gain-3")
_SHADE_LIMITS = (-0.5, -0.25, -0.08, 0.08, 0.25, 0.5)
# Shading as if this many more rounds had broken even keeps one lucky hand from glowing.
_DAMPING_ROUNDS = 3


def is_blackjack(cell: Cell) -> bool:
    """Whether two cards in this cell make 21."""
    return (cell.section, cell.row) == (Section.SOFT, TWENTY_ONE)


def starting_hand(cell: Cell) -> str:
    """A cell in words, such as "hard 16 against 10"."""
    return f"blackjack against {card_name(cell.up)}" if is_blackjack(cell) else str(cell)


class MapSquare(NamedTuple):
    """One cell, and how its rounds went. Numbers are text, as hundreds of them are drawn."""

    cell: Cell
    results: Results
    x: str

    @property
    def average(self) -> str:
        """The bets won in a round, on average."""
        average = round(self.results.bets_won / self.results.played, 1)
        return f"{average:+.1f}".replace("-", "−") if average else "0"

    @property
    def shade(self) -> str:
        """The CSS class of its colour."""
        return _SHADES[
            bisect(_SHADE_LIMITS, self.results.bets_won / (self.results.played + _DAMPING_ROUNDS))
        ]

    @property
    def description(self) -> str:
        """All its figures in words."""
        results, name = self.results, starting_hand(self.cell)
        return (
            f"{name[0].upper()}{name[1:]}: {self.average} bets a round over {results.played:,}"
            f" ({results.won:,} won, {results.pushed:,} even, {results.lost:,} lost)"
        )


class MapRow(NamedTuple):
    """One starting hand against every up card."""

    label: str
    y: int
    squares: list[MapSquare]


class MapSheet(NamedTuple):
    """One section of the map."""

    title: str
    rows: list[MapRow]

    @property
    def view_box(self) -> str:
        """The size of the drawing."""
        return f"0 0 {LABEL_WIDTH + WIDTH * len(UP_CARDS)} {HEIGHT * (len(self.rows) + 1)}"

    @property
    def columns(self) -> list[tuple[str, str]]:
        """The place and name of each up card."""
        return [(square.x, card_name(square.cell.up)) for square in self.rows[0].squares]


def sheets(summary: Summary) -> list[MapSheet]:
    """The whole map."""
    return [
        MapSheet(TITLES[section], [_row(summary, section, row, n) for n, row in enumerate(rows, 1)])
        for section, rows in _ROWS.items()
    ]


def _row(summary: Summary, section: Section, row: int, place: int) -> MapRow:
    """One row of a sheet."""
    cells = [Cell(section, row, up) for up in UP_CARDS]
    squares = [
        MapSquare(cell, summary.about(cell.key), str(LABEL_WIDTH + WIDTH * column))
        for column, cell in enumerate(cells)
    ]
    return MapRow(cells[0].label, HEIGHT * place, squares)
