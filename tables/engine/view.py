"""The public picture of a round. A face-down card is simply absent from it."""

from enum import StrEnum
from typing import NamedTuple

from tables.engine.cards import TWENTY_ONE, Card, Total, write_cards
from tables.engine.inputs import Move
from tables.engine.outcomes import Outcome, Tally
from tables.engine.side_bets import SIDE_BETS, SideBet


class Phase(StrEnum):
    """How far a round has come."""

    DEALING = "dealing"
    EARLY_SURRENDER = "early_surrender"
    INSURANCE = "insurance"
    PLAYING = "playing"
    DEALER = "dealer"
    SETTLED = "settled"

    @property
    def asks_all(self) -> bool:
        """Whether every seat answers this phase's question at once, on one clock."""
        return self in _ASKING_ALL

    @property
    def default_move(self) -> Move:
        """The move that the table makes for someone who does not answer."""
        if self is Phase.EARLY_SURRENDER:
            return Move.PLAY_ON
        return Move.DECLINE if self is Phase.INSURANCE else Move.STAND


_ASKING_ALL = (Phase.EARLY_SURRENDER, Phase.INSURANCE)


class CardNeed(NamedTuple):
    """The round waits for a card: for a seat's hand (from 0), or for the dealer (no seat)."""

    seat: int | None
    hand: int = 0


class DecisionNeed(NamedTuple):
    """The round waits for these seats: several where all are asked, else one, about `hand`."""

    seats: tuple[int, ...]
    hand: int = 0


class HandView(NamedTuple):
    """A hand as everyone sees it. None stands for a face-down card."""

    cards: tuple[Card | None, ...]
    orders: tuple[int, ...]
    stake: int = 0
    from_split: bool = False
    doubled: bool = False
    stood: bool = False
    surrendered: bool = False
    active: bool = False
    outcome: Outcome | None = None
    returned: int = 0

    def __str__(self) -> str:
        """The cards as text."""
        return write_cards(self.cards)

    @property
    def face_up(self) -> tuple[Card, ...]:
        """The cards that can be seen."""
        return tuple(filter(None, self.cards))

    @property
    def has_face_down(self) -> bool:
        """Whether a card is still hidden."""
        return None in self.cards

    @property
    def total(self) -> Total:
        """The total of the face-up cards."""
        return Total.of(self.face_up)

    @property
    def is_bust(self) -> bool:
        """Whether the face-up cards are over 21."""
        return self.total.points > TWENTY_ONE

    @property
    def is_blackjack(self) -> bool:
        """Whether the hand shows a blackjack."""
        return len(self.cards) == 2 and not self.from_split and self.total.points == TWENTY_ONE

    @property
    def net(self) -> int:
        """The gain or loss, once the round is settled."""
        return self.returned - self.stake


class SideView(NamedTuple):
    """A side bet. Once the deal is over, it has the `line` that it won by, if any.

    `orders` are those of the cards that decided it. If the shoe ends the round during the deal,
    there are none, and the stake is returned.
    """

    key: str
    stake: int
    is_decided: bool = False
    line: str | None = None
    returned: int = 0
    orders: tuple[int, ...] = ()

    @property
    def side_bet(self) -> SideBet:
        """What it is placed on."""
        return SIDE_BETS[self.key]

    @property
    def net(self) -> int:
        """The gain or loss, once it is decided."""
        return self.returned - self.stake


class SeatView(NamedTuple):
    """One box's part in a round. An extra box is `held_by` the player whose own seat that is."""

    seat: int
    bet: int
    hands: tuple[HandView, ...]
    insurance: int = 0
    insurance_returned: int = 0
    sides: tuple[SideView, ...] = ()
    held_by: int | None = None

    @property
    def owner(self) -> int:
        """The own seat of its player."""
        return self.seat if self.held_by is None else self.held_by

    @property
    def side_staked(self) -> int:
        """The money on its side bets."""
        return sum(side.stake for side in self.sides)

    @property
    def side_returned(self) -> int:
        """What its side bets gave back when the deal was over."""
        return sum(side.returned for side in self.sides)

    @property
    def side_net(self) -> int:
        """The gain or loss on its side bets, once they are decided."""
        return self.side_returned - self.side_staked

    @property
    def payout(self) -> int:
        """What the settlement gives back: all but the side bets, which were paid before it."""
        return self.insurance_returned + sum(hand.returned for hand in self.hands)

    @property
    def staked(self) -> int:
        """Every stake placed, insurance and side bets included."""
        return self.insurance + self.side_staked + sum(hand.stake for hand in self.hands)

    @property
    def returned(self) -> int:
        """All that goes back to the player, once the round is settled."""
        return self.payout + self.side_returned

    @property
    def net(self) -> int:
        """The gain or loss, once the round is settled."""
        return self.returned - self.staked


class RoundView(NamedTuple):
    """The whole round. `reshuffles` holds the order of each card that began a new shoe.

    `hole_card` says whether the dealer's first card is dealt face down under these rules.
    """

    phase: Phase
    dealer: HandView
    seats: tuple[SeatView, ...]
    need: CardNeed | DecisionNeed | None
    reshuffles: tuple[int, ...]
    ran_out: bool
    hole_card: bool

    @property
    def is_settled(self) -> bool:
        """Whether the round is over."""
        return self.phase is Phase.SETTLED

    @property
    def up_card(self) -> Card | None:
        """The dealer's face-up card, once it is dealt."""
        cards = self.dealer.cards[1:] if self.hole_card else self.dealer.cards
        return cards[0] if cards else None

    @property
    def hole_order(self) -> int | None:
        """The hole card's place in the deal, once it is dealt. With no hole card, None."""
        return self.dealer.orders[0] if self.hole_card and self.dealer.orders else None

    @property
    def hands(self) -> list[HandView]:
        """Every hand on the table, the dealer's first."""
        return [self.dealer, *(hand for seat in self.seats for hand in seat.hands)]

    def seat(self, number: int) -> SeatView:
        """The part of a seat that is in this round."""
        return next(seat for seat in self.seats if seat.seat == number)

    def boxes(self, number: int) -> list[SeatView]:
        """All the boxes of the player whose own seat this is, from the left."""
        return [seat for seat in self.seats if seat.owner == number]

    def asked(self, number: int) -> int | None:
        """The first box with a decision to make, of the player whose own seat this is."""
        seats = self.need.seats if isinstance(self.need, DecisionNeed) else ()
        return next((seat for seat in seats if self.seat(seat).owner == number), None)

    def tally(self, number: int) -> Tally:
        """What this settled round adds to a seat's counts."""
        hands = self.seat(number).hands
        outcomes = [hand.outcome for hand in hands if hand.outcome]
        return Tally(
            hands_played=len(outcomes),
            hands_won=sum(outcome.is_win for outcome in outcomes),
            hands_pushed=outcomes.count(Outcome.PUSH),
            hands_lost=sum(outcome.is_loss for outcome in outcomes),
            player_blackjacks=int(hands[0].is_blackjack),
            dealer_blackjacks=int(self.dealer.is_blackjack),
        )
