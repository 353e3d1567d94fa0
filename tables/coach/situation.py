"""A decision as the player sees it: the question that the solver answers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tables.coach.counts import Counts, shoe_start, total_of, unseen_cards
from tables.engine import legal
from tables.engine.cards import Total
from tables.engine.errors import RefusalError
from tables.engine.hand import Hand
from tables.engine.inputs import INSURANCE_MOVES, Move
from tables.engine.rules import Rules
from tables.engine.view import DecisionNeed, Phase, RoundView

FEWEST_EXACT_CARDS = 15
# Splits are followed this far where neither the rules nor the player's money end them sooner.
MOST_SPARE_BETS = 16


@dataclass(frozen=True, slots=True, kw_only=True)
class Situation:
    """One decision. Cards are given by their points, with an ace as 1.

    `unseen` counts the shoe together with the `face_down` cards dealt from it. The seat holds
    `hands` hands, of which `waiting` still lack their second card, and has the money for
    `spare_bets` more stakes. `half_bet` is the share of the bet that insurance stakes or a
    surrender returns: whole money can make it less than a half.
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

    @property
    def total(self) -> Total:
        """The hand's best total."""
        return total_of(self.hand)

    @property
    def is_insurance(self) -> bool:
        """Whether the question is about insurance."""
        return Move.DECLINE in self.moves

    @property
    def cards_left(self) -> int:
        """How many cards the shoe itself holds."""
        return max(sum(self.unseen) - self.face_down, 0)

    @property
    def approximate(self) -> bool:
        """Whether the end of a shoe is too near, ahead or behind, for exact values."""
        return self.cards_left < FEWEST_EXACT_CARDS or self.hole_from_old_shoe


def seat_situation(
    rules: Rules, view: RoundView, before: Sequence[int], *, seat: int, funds: int
) -> Situation:
    """The decision that a round waits for from a seat with these unstaked funds.

    `before` is the shoe's counts as the round began. A seat with nothing to decide is refused.
    """
    if not isinstance(view.need, DecisionNeed) or seat not in view.need.seats or not view.up_card:
        raise RefusalError("You have no decision to make now.")
    held = view.seat(seat)
    shown = held.hands[view.need.hand]
    hand = Hand(shown.face_up, shown.orders, shown.stake, shown.from_split)
    start = shoe_start(view)
    situation = Situation(
        rules=rules,
        hand=tuple(sorted(card.points for card in hand.cards)),
        up=view.up_card.points,
        unseen=unseen_cards(rules, view, before),
        moves=legal.hand_moves(rules, hand, hands=len(held.hands), funds=funds),
        hands=len(held.hands),
        waiting=sum(len(other.cards) == 1 for other in held.hands),
        spare_bets=min(funds // held.bet, MOST_SPARE_BETS),
        half_bet=held.bet // 2 / held.bet,
        face_down=sum(
            card is None and order >= start
            for other in view.hands
            for card, order in zip(other.cards, other.orders, strict=True)
        ),
        hole_from_old_shoe=view.dealer.orders[0] < start,
    )
    if view.phase is not Phase.INSURANCE:
        return situation
    most = legal.most_insurance(held.bet, funds)
    moves = INSURANCE_MOVES if most else (Move.DECLINE,)
    return replace(situation, moves=moves, half_bet=most / held.bet)
