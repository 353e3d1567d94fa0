"""The chart on which a leader ticks the squares of homework."""

from collections.abc import Container
from typing import NamedTuple

from tables.coach.cells import HAND_SECTIONS, UP_CARDS, Cell, Section
from tables.coach.counts import card_name
from tables.coach.sheet import TITLES
from tables.tournaments.topics import FIRST_SQUARES


class PickerSquare(NamedTuple):
    """A square that can be ticked."""

    cell: Cell
    is_chosen: bool


class PickerTable(NamedTuple):
    """A part of the chart, and the headings of its columns."""

    title: str
    up_cards: list[str]
    rows: list[list[PickerSquare]]


def picker_tables(chosen_keys: Container[str]) -> list[PickerTable]:
    """Every square that a hand can begin on, but insurance, with some ticked."""

    def rows(section: Section) -> list[list[PickerSquare]]:
        """The rows of one part."""
        lines = ([Cell(section, row, up) for up in UP_CARDS] for row in section.rows)
        return [
            [PickerSquare(cell, cell.key in chosen_keys) for cell in cells]
            for cells in lines
            if cells[0] in FIRST_SQUARES
        ]

    up_cards = [card_name(up) for up in UP_CARDS]
    return [PickerTable(TITLES[section], up_cards, rows(section)) for section in HAND_SECTIONS]
