"""Dealing a tournament's hands from its seed, and what all face alike. See docs/fairness.md."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import chain, count, cycle, islice

from tables.engine.cards import TWENTY_ONE, Card, Total
from tables.engine.inputs import INSURANCE_MOVES, Bet, Decision, Move
from tables.engine.round import Round
from tables.engine.rules import Rules
from tables.engine.shuffle import fair_shuffle
from tables.engine.view import CardNeed, HandView, Phase, RoundView

SEAT = 0
FIRST_DRAW = 4


@dataclass(frozen=True, slots=True)
class Deal:
    """The shoe of one hand, from which the player and the dealer draw at opposite ends."""

    shoe: tuple[Card, ...]

    @property
    def first_cards(self) -> tuple[Card, Card]:
        """The two cards that every player is dealt."""
        return self.shoe[0], self.shoe[2]

    @property
    def up_card(self) -> Card:
        """The dealer's face-up card."""
        return self.shoe[3]

    @property
    def other_card(self) -> Card:
        """The dealer's hole card, or second card where there is no hole card."""
        return self.shoe[1]

    @property
    def has_real_decision(self) -> bool:
        """Whether a self-paced tournament keeps this hand."""
        first, second = self.first_cards
        points, soft = Total.of(self.first_cards)
        if Total.of([self.up_card, self.other_card]).points == TWENTY_ONE:
            return False
        if first.points == second.points:
            return first.points != 10
        return points <= 19 if soft else 9 <= points <= 16

    def player_cards(self) -> Iterator[Card]:
        """A player's cards, in order. Unlimited splits could use up a shoe, so the draws repeat."""
        return chain(self.first_cards, cycle(self.shoe[FIRST_DRAW:]))

    def dealer_cards(self, rules: Rules) -> Iterator[Card]:
        """The dealer's cards, in the order in which these rules deal them."""
        dealt = [self.other_card, self.up_card]
        return chain(dealt if rules.hole_card else reversed(dealt), reversed(self.shoe))

    def play(self, rules: Rules, bet: Bet, decisions: Iterable[Decision] = ()) -> Round:
        """One player's round after these decisions, dealt on until it is settled or asks again."""
        game = Round(rules, [bet])
        player, dealer = self.player_cards(), self.dealer_cards(rules)

        def deal_on() -> None:
            """Supply cards for as long as the round needs them."""
            while isinstance(game.need, CardNeed):
                game.apply(next(dealer if game.need.seat is None else player))

        deal_on()
        for decision in decisions:
            game.apply(decision)
            deal_on()
        return game


def player_seed(shoe_number: int) -> str:
    """The one player seed of a shoe, counted from 1."""
    return f"hand-{shoe_number}"


@lru_cache(maxsize=256)
def deal_of(seed: bytes, decks: int, shoe_number: int) -> Deal:
    """The deal from a tournament's shoe of this number."""
    return Deal(fair_shuffle(seed, [player_seed(shoe_number)], decks))


@lru_cache(maxsize=256)
def kept_shoes(seed: bytes, decks: int, hands: int) -> tuple[int, ...]:
    """The numbers of the first shoes that hold a real decision, one for each hand."""
    kept = (number for number in count(1) if deal_of(seed, decks, number).has_real_decision)
    return tuple(islice(kept, hands))


def covered(view: RoundView, rules: Rules) -> RoundView:
    """A player's round as it may be shown while others still play the hand.

    It asks nothing and holds no result. It looks the same whatever the dealer's hidden cards are,
    even if they have ended the round.
    """
    dealer = view.dealer
    shown = (None, view.up_card) if rules.hole_card else (view.up_card,)
    seat = view.seat(SEAT)
    hands = tuple(_covered_hand(hand, rules) for hand in seat.hands)
    return view._replace(
        phase=Phase.PLAYING,
        dealer=HandView(shown, dealer.orders[: len(shown)]),
        seats=(seat._replace(hands=hands, insurance_returned=0),),
        need=None,
    )


def _covered_hand(hand: HandView, rules: Rules) -> HandView:
    """One of a player's hands, with no result and with a face-down card still down."""
    is_down = hand.doubled and rules.double_face_down
    cards = (*hand.cards[:2], None) if is_down else hand.cards
    return hand._replace(cards=cards, active=False, outcome=None, returned=0)


def with_dealer(view: RoundView, cards: tuple[Card, ...]) -> RoundView:
    """A settled round beside the dealer's whole hand, which may have drawn for other players."""
    dealt = sum(len(hand.cards) for hand in view.hands)
    later = range(dealt, dealt + len(cards) - len(view.dealer.cards))
    return view._replace(dealer=HandView(cards, (*view.dealer.orders, *later)))


def common_view(deal: Deal, rules: Rules, dealer: tuple[Card, ...] = ()) -> RoundView:
    """The hand that everyone was dealt, with no stake. `dealer` is given once the hand is over."""
    view = covered(deal.play(rules, Bet(SEAT, rules.min_bet, 0)).view(), rules)
    seat = view.seat(SEAT)
    view = view._replace(seats=(seat._replace(hands=(seat.hands[0]._replace(stake=0),)),))
    return with_dealer(view, dealer) if dealer else view


class CommonQuestion(StrEnum):
    """One such question. Its value is its heading."""

    EARLY_SURRENDER = "Early surrender"
    INSURANCE = "Insurance"
    FIRST_MOVE = "First move"


def opening(moves: Sequence[Move], *, asks_early_surrender: bool) -> dict[CommonQuestion, Move]:
    """A player's answers to the common questions, out of all their moves in a hand."""
    answers: dict[CommonQuestion, Move] = {}
    for index, move in enumerate(moves):
        if index == 0 and asks_early_surrender and move in (Move.SURRENDER, Move.PLAY_ON):
            answers[CommonQuestion.EARLY_SURRENDER] = move
        else:
            question = (
                CommonQuestion.INSURANCE if move in INSURANCE_MOVES else CommonQuestion.FIRST_MOVE
            )
            answers.setdefault(question, move)
    return answers
