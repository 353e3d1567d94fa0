"""A decision as the player sees it: the question that the solver answers."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tables.coach.counts import (
    POINTS,
    Counts,
    full_shoe,
    shoe_start,
    total_of,
    unseen_cards,
    unseen_of_shoe,
)
from tables.engine import legal
from tables.engine.cards import TWENTY_ONE, Total
from tables.engine.errors import Cause, RefusalError
from tables.engine.hand import Hand
from tables.engine.inputs import EARLY_SURRENDER_MOVES, INSURANCE_MOVES, Move
from tables.engine.round import DEALER_STANDS
from tables.engine.rules import Rules
from tables.engine.view import DecisionNeed, Phase, RoundView

# Splits are followed this far where neither the rules nor the player's money end them sooner.
MOST_SPARE_BETS = 16
# The cards that the other hand of a split is taken to draw, its second card among them.
SPLIT_HAND_DRAWS = (1, 2, 3)


@dataclass(frozen=True, slots=True, kw_only=True)
class Situation:
    """One decision. Cards are given by their points, with an ace as 1.

    `unseen` counts the shoe together with the `face_down` cards dealt from it. The seat holds
    `hands` hands, of which `waiting` still lack their second card, and has the money for
    `spare_bets` more stakes. `half_bet` is the share of the bet that insurance stakes or a
    surrender returns: whole money can make it less than a half. Other seats have `later_hands`
    still to play. `next_shoe` is what follows this shoe, where that is not a full one.

    With `hole_from_old_shoe`, the hole card's shoe is used up. Its unseen cards would give the hole
    card away, so `unseen` holds a new shoe's in their place.
    """

    rules: Rules
    hand: tuple[int, ...]
    up: int
    unseen: Counts
    moves: tuple[Move, ...]
    hands: int = 1
    waiting: int = 0
    spare_bets: int = MOST_SPARE_BETS
    half_bet: float = 0.5
    face_down: int = 1
    hole_from_old_shoe: bool = False
    later_hands: int = 0
    next_shoe: Counts = ()

    @property
    def total(self) -> Total:
        """The hand's best total."""
        return total_of(self.hand)

    @property
    def is_insurance(self) -> bool:
        """Whether the question is about insurance."""
        return Move.DECLINE in self.moves

    @property
    def is_before_check(self) -> bool:
        """Whether surrender is early here, so that the dealer has yet to check the hole card."""
        return Move.SURRENDER in self.moves and self.rules.asks_early_surrender(self.up)

    @property
    def hand_moves(self) -> tuple[Move, ...]:
        """`moves`, with Play on replaced by the moves that would follow it."""
        if Move.PLAY_ON not in self.moves:
            return self.moves
        allowed = {
            Move.HIT: True,
            Move.STAND: True,
            Move.DOUBLE: self.spare_bets > 0 and self.rules.double_on.allows(self.total.points),
            Move.SPLIT: self.spare_bets > 0 and self.hand[0] == self.hand[1],
            Move.SURRENDER: True,
        }
        return tuple(move for move in allowed if allowed[move])

    @property
    def cards_left(self) -> int:
        """How many cards the shoe itself holds."""
        return max(sum(self.unseen) - self.face_down, 0)

    @property
    def new_shoe(self) -> Counts:
        """The cards that a reshuffle would bring."""
        return self.next_shoe or full_shoe(self.rules.decks)

    @property
    def later_draws(self) -> range:
        """How many cards the hands that play after this one may take: two each and two over."""
        hands = self.later_hands + self.waiting
        return range(self.waiting, self.waiting + (2 * hands + 2 if hands else 0) + 1)

    @property
    def may_run_out(self) -> bool:
        """Whether the shoe is so short that a run of its smallest cards could empty it."""
        splits = Move.SPLIT in self.hand_moves
        cards = self.cards_left - self.later_draws[-1] - splits * SPLIT_HAND_DRAWS[-1]
        held = self.hand[0] if splits else sum(self.hand)
        room = TWENTY_ONE - held + DEALER_STANDS - 1 - self.up
        for points, count in zip(POINTS, self.unseen, strict=True):
            room -= points * min(count, max(cards, 0))
            cards -= count
        return room >= 0


@dataclass(frozen=True, slots=True)
class DealerQuestion:
    """Asks the solver how the dealer's hand ends in a situation."""

    situation: Situation


def seat_situation(
    rules: Rules, view: RoundView, before: Sequence[int], *, seat: int, funds: int
) -> Situation:
    """The decision that a round waits for from a seat with these unstaked funds.

    `before` is the shoe's counts as the round began. A seat with nothing to decide is refused.
    """
    situation = _seen_situation(rules, view, before, seat, funds)
    if situation.cards_left or not rules.hole_card:
        return situation
    shoe = full_shoe(rules.decks)
    return replace(situation, unseen=shoe, face_down=sum(shoe), hole_from_old_shoe=True)


def counted_situation(
    situation: Situation, view: RoundView, before: Sequence[int]
) -> Situation | None:
    """A seat's situation for one who counted the hole card's shoe to its end, if it has ended.

    It gives the hole card away, so it is only for grading a round that is over.
    """
    if not situation.hole_from_old_shoe or view.hole_order is None:
        return None
    rules, shoe = situation.rules, bisect_right(view.reshuffles, view.hole_order)
    hidden = unseen_of_shoe(rules, view, before, shoe)
    return replace(
        situation,
        unseen=hidden,
        face_down=sum(hidden),
        hole_from_old_shoe=False,
        next_shoe=situation.unseen if shoe < len(view.reshuffles) else (),
    )


def _seen_situation(
    rules: Rules, view: RoundView, before: Sequence[int], seat: int, funds: int
) -> Situation:
    """A seat's decision, from the face-up cards."""
    if not isinstance(view.need, DecisionNeed) or seat not in view.need.seats or not view.up_card:
        raise RefusalError("You have no decision to make now.", Cause.NOT_YOUR_TURN)
    held = view.seat(seat)
    shown = held.hands[view.need.hand]
    hand = Hand(shown.face_up, shown.orders, shown.stake, shown.from_split)
    start, up = shoe_start(view), view.up_card.points
    moves = legal.hand_moves(rules, hand, hands=len(held.hands), funds=funds, up=up)
    if view.phase is Phase.EARLY_SURRENDER:
        moves = EARLY_SURRENDER_MOVES
    elif rules.asks_early_surrender(up):
        moves = tuple(move for move in moves if move is not Move.SURRENDER)
    situation = Situation(
        rules=rules,
        hand=tuple(sorted(card.points for card in hand.cards)),
        up=up,
        unseen=unseen_cards(rules, view, before),
        moves=moves,
        hands=len(held.hands),
        waiting=sum(len(other.cards) == 1 for other in held.hands),
        spare_bets=min(funds // held.bet, MOST_SPARE_BETS),
        half_bet=held.bet // 2 / held.bet,
        face_down=sum(
            card is None and order >= start
            for other in view.hands
            for card, order in zip(other.cards, other.orders, strict=True)
        ),
        hole_from_old_shoe=view.hole_order is not None and view.hole_order < start,
        later_hands=sum(
            not (other.hands[0].is_blackjack or other.hands[0].surrendered)
            for other in view.seats
            if other.seat > seat or (view.phase.asks_all and other.seat != seat)
        ),
    )
    if view.phase is not Phase.INSURANCE:
        return situation
    most = legal.most_insurance(held.bet, funds)
    moves = INSURANCE_MOVES if most else (Move.DECLINE,)
    return replace(situation, moves=moves, half_bet=most / held.bet)
