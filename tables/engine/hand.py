"""A hand of cards with its stake."""

from typing import NamedTuple

from tables.engine.cards import TWENTY_ONE, Card, Rank, Total


class Hand(NamedTuple):
    """A player's or the dealer's hand. `orders` holds each card's place in the round's deal."""

    cards: tuple[Card, ...] = ()
    orders: tuple[int, ...] = ()
    stake: int = 0
    from_split: bool = False
    doubled: bool = False
    stood: bool = False
    surrendered: bool = False

    def with_card(self, card: Card, order: int) -> "Hand":
        """This hand with one more card."""
        return Hand((*self.cards, card), (*self.orders, order), *self[2:])

    def split(self) -> tuple["Hand", ...]:
        """The two one-card hands that this pair becomes."""
        return tuple(
            Hand((card,), (order,), self.stake, from_split=True)
            for card, order in zip(self.cards, self.orders, strict=True)
        )

    @property
    def total(self) -> Total:
        """The best total."""
        return Total.of(self.cards)

    @property
    def is_bust(self) -> bool:
        """Whether the hand is over 21."""
        return self.total.points > TWENTY_ONE

    @property
    def is_blackjack(self) -> bool:
        """Whether the two cards first dealt make 21."""
        return len(self.cards) == 2 and not self.from_split and self.total.points == TWENTY_ONE

    @property
    def is_pair(self) -> bool:
        """Whether the hand is two cards of equal point value."""
        return len(self.cards) == 2 and self.cards[0].points == self.cards[1].points

    @property
    def is_split_ace(self) -> bool:
        """Whether the hand began as one of a pair of aces."""
        return self.from_split and self.cards[0].rank is Rank.ACE
