"""The practice table's shoe, which a seed and two numbers restore."""

from random import Random

from tables.engine.cards import DECK, Card
from tables.engine.shoe import Shoe


class PracticeShoe(Shoe):
    """A `CardSupply` whose every shuffle follows from a seed, which never leaves the server."""

    def __init__(self, decks: int, seed: int, shuffles: int = 0, dealt: int = 0) -> None:
        """The shoe after so many shuffles, with so many of its cards gone."""
        self.decks, self.seed, self.shuffles = decks, seed, shuffles
        super().__init__(self._order(), dealt)

    @property
    def cards_gone(self) -> int:
        """How many cards have been dealt since the shuffle."""
        return self._dealt

    def reshuffle(self) -> None:
        """Bring in the next shoe."""
        self.shuffles += 1
        super().__init__(self._order())

    def _order(self) -> list[Card]:
        """The whole of the present shoe."""
        cards = DECK * self.decks
        return Random(f"{self.seed} {self.shuffles}").sample(cards, len(cards))
