"""A hand of cards with its stake."""

from typing import Final

from tables.engine.cards import TWENTY_ONE, Card, Rank, Total


class Hand:
    """A player's or the dealer's hand. `orders` holds each card's place in the round's deal.

    It never changes, since forks of a round share it. Its total is asked for many times, so it
    is kept, which a named tuple could not do.
    """

    __slots__ = (
        "cards",
        "doubled",
        "from_split",
        "is_blackjack",
        "is_bust",
        "orders",
        "stake",
        "stood",
        "surrendered",
        "total",
    )

    def __init__(
        self,
        cards: tuple[Card, ...] = (),
        orders: tuple[int, ...] = (),
        stake: int = 0,
        from_split: bool = False,
        doubled: bool = False,
        stood: bool = False,
        surrendered: bool = False,
    ) -> None:
        """Add up the cards. A blackjack is 21 in the two cards first dealt."""
        self.cards: Final = cards
        self.orders: Final = orders
        self.stake: Final = stake
        self.from_split: Final = from_split
        self.doubled: Final = doubled
        self.stood: Final = stood
        self.surrendered: Final = surrendered
        self.total: Final = Total.of(cards)
        points = self.total.points
        self.is_bust: Final = points > TWENTY_ONE
        self.is_blackjack: Final = points == TWENTY_ONE and len(cards) == 2 and not from_split

    def with_card(self, card: Card, order: int) -> "Hand":
        """This unfinished hand with one more card."""
        cards, orders = (*self.cards, card), (*self.orders, order)
        return Hand(cards, orders, self.stake, self.from_split, self.doubled)

    def stand(self) -> "Hand":
        """This hand once it has stood."""
        return Hand(self.cards, self.orders, self.stake, self.from_split, stood=True)

    def surrender(self) -> "Hand":
        """This hand once it has surrendered."""
        return Hand(self.cards, self.orders, self.stake, self.from_split, surrendered=True)

    def double(self) -> "Hand":
        """This hand with twice the stake, before its last card."""
        return Hand(self.cards, self.orders, 2 * self.stake, self.from_split, doubled=True)

    def split(self) -> tuple["Hand", ...]:
        """The two one-card hands that this pair becomes."""
        return tuple(
            Hand((card,), (order,), self.stake, from_split=True)
            for card, order in zip(self.cards, self.orders, strict=True)
        )

    @property
    def is_pair(self) -> bool:
        """Whether the hand is two cards of equal point value."""
        return len(self.cards) == 2 and self.cards[0].points == self.cards[1].points

    @property
    def is_split_ace(self) -> bool:
        """Whether the hand began as one of a pair of aces."""
        return self.from_split and self.cards[0].rank is Rank.ACE
