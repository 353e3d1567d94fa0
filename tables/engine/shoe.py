"""A shoe of cards in a known order."""

from collections.abc import Iterable

from tables.engine.cards import DECK, Card, CardChoice
from tables.engine.errors import Cause, RefusalError

_POINTS = {card: card.points for card in DECK}


class Shoe:
    """Cards that are dealt from the front, or picked out by name in demo mode."""

    def __init__(self, cards: Iterable[Card], dealt: int = 0) -> None:
        """Hold these cards, of which the first `dealt` are already gone."""
        self._cards = list(cards)
        self._dealt = dealt

    @property
    def cards_left(self) -> int:
        """How many cards remain."""
        return len(self._cards) - self._dealt

    @property
    def cards(self) -> list[Card]:
        """The whole shoe: the cards dealt, then those to come."""
        return list(self._cards)

    @property
    def dealt(self) -> list[Card]:
        """The cards that have left the shoe, in order."""
        return self._cards[: self._dealt]

    def counts(self) -> tuple[int, ...]:
        """How many cards remain of each point value, aces first and tens last."""
        points = bytes(map(_POINTS.__getitem__, self._cards[self._dealt :]))
        return tuple(map(points.count, range(1, 11)))

    def draw(self) -> Card:
        """Deal the next card."""
        if not self.cards_left:
            raise RefusalError("The shoe is empty.", Cause.BAD_CARDS)
        self._dealt += 1
        return self._cards[self._dealt - 1]

    def take(self, choice: CardChoice) -> Card:
        """Deal the first card that fits a choice, leaving the rest in their order."""
        places = range(self._dealt, len(self._cards))
        place = next((place for place in places if choice.matches(self._cards[place])), None)
        if place is None:
            raise RefusalError(
                f"The shoe holds no {choice}: every one has been dealt.", Cause.BAD_CARDS
            )
        self._cards.insert(self._dealt, self._cards.pop(place))
        return self.draw()
