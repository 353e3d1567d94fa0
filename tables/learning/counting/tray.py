"""A discard tray, as a picture."""

from typing import NamedTuple

from tables.engine.cards import DECK

# The picture's units. A whole shoe fills the tray from FLOOR up to FLOOR - HEIGHT.
FLOOR = 196
HEIGHT = 180
MOST_MARKS = 8


class TrayMark(NamedTuple):
    """The height that so many decks reach."""

    decks: int
    y: str


class Tray(NamedTuple):
    """The cards that have been dealt from a shoe of so many decks."""

    dealt: int
    decks: int

    @property
    def share(self) -> float:
        """How full the tray is."""
        return self.dealt / (self.decks * len(DECK))

    @property
    def decks_left(self) -> float:
        """How many decks have yet to be dealt."""
        return self.decks - self.dealt / len(DECK)

    @property
    def height(self) -> str:
        """The height of the pile in the picture."""
        return f"{HEIGHT * self.share:.1f}"

    @property
    def top(self) -> str:
        """Where the top of the pile is in the picture."""
        return f"{FLOOR - HEIGHT * self.share:.1f}"

    @property
    def marks(self) -> list[TrayMark]:
        """A scale of whole decks, which is shown while learning and hidden in a question."""
        gap = -(-self.decks // MOST_MARKS)
        return [
            TrayMark(decks, f"{FLOOR - HEIGHT * decks / self.decks:.1f}")
            for decks in range(gap, self.decks + 1, gap)
        ]
