"""A shoe that picks each card as it is dealt, so that a shuffle costs nothing."""

import numpy as np

from tables.engine.cards import DECK, Card

# Asking NumPy for one number costs as much as asking for a hundred.
NUMBERS_AT_ONCE = 256


class RandomShoe:
    """Deals any of the cards left with equal chance, which is what a shuffled shoe does."""

    def __init__(self, decks: int, generator: np.random.Generator) -> None:
        """Start full. The generator alone decides what is dealt."""
        self.generator = generator
        self._cards = list(DECK * decks)
        self._numbers: list[float] = []
        self.cards_left = len(self._cards)

    def shuffle(self) -> None:
        """Put every card back."""
        self.cards_left = len(self._cards)

    def draw(self) -> Card:
        """Deal a card, and keep it behind those that are left."""
        if not self._numbers:
            self._numbers = self.generator.random(NUMBERS_AT_ONCE).tolist()
        cards, place = self._cards, int(self._numbers.pop() * self.cards_left)
        self.cards_left = last = self.cards_left - 1
        cards[place], cards[last] = cards[last], cards[place]
        return cards[last]
