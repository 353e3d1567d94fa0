"""A decision as the player sees it: the question that the solver answers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tables.coach.counts import Counts, shoe_start, total_of, unseen_cards
from tables.engine import legal
from tables.engine.cards import Total
from tables.engine.errors import RefusalError
from tables.engine.hand import Hand
from tables.engine.inputs import EARLY_SURRENDER_MOVES, INSURANCE_MOVES, Move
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
    def approximate(self) -> bool:
        """Whether the end of a shoe is too near, ahead or behind, for exact values."""
        return self.cards_left < FEWEST_EXACT_CARDS or self.hole_from_old_shoe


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
    if not isinstance(view.need, DecisionNeed) or seat not in view.need.seats or not view.up_card:
        raise RefusalError("You have no decision to make now.")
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
    )
    if view.phase is not Phase.INSURANCE:
        return situation
    most = legal.most_insurance(held.bet, funds)
    moves = INSURANCE_MOVES if most else (Move.DECLINE,)
    return replace(situation, moves=moves, half_bet=most / held.bet)
