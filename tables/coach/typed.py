"""A situation from cards that a person typed, for the command line and the calculator."""

from collections import Counter

from tables.coach.counts import ACE, POINTS, blackjack_partner, card_name, full_shoe, without
from tables.coach.situation import Situation
from tables.engine import legal
from tables.engine.cards import Card, CardChoice, Rank, Suit
from tables.engine.describe import decks_in_words
from tables.engine.errors import RefusalError
from tables.engine.hand import Hand
from tables.engine.inputs import INSURANCE_MOVES, Move
from tables.engine.parsing import parse_cards
from tables.engine.rules import Rules


def typed_situation(
    rules: Rules, *, hand: str, dealer: str, seen: str = "", hands: int = 1, insurance: bool = False
) -> Situation:
    """Read a hand, the up card and other cards out of the shoe, or refuse what can't happen.

    `hands` is above 1 for a hand that came from a split. With `insurance` the question is whether
    to insure. A hand that has no choice left, such as a blackjack, can only stand.
    """
    held, shown, others = parse_cards(hand), parse_cards(dealer), parse_cards(seen)
    if len(shown) != 1:
        raise RefusalError(f"Give the dealer's one face-up card, not {len(shown)} cards.")
    cards = tuple(Card(choice.rank, choice.suit or Suit.SPADES) for choice in held)
    player = Hand(cards, from_split=hands > 1)
    up = shown[0].rank.points
    out = [*held, *shown, *others]
    _check_hand(rules, player, hands)
    _check_supply(rules, out)
    unseen = without(full_shoe(rules.decks), (choice.rank.points for choice in out))
    if not any(unseen):
        raise RefusalError("Those cards leave none for the dealer's hole card.")
    if insurance:
        _check_insurance(rules, player, up)
    elif (partner := blackjack_partner(up)) and unseen[partner - 1] == sum(unseen):
        raise RefusalError("Every card left gives the dealer blackjack, so the hand is not played.")
    moves = legal.hand_moves(rules, player, hands=hands, funds=0) or (Move.STAND,)
    return Situation(
        rules=rules,
        hand=tuple(sorted(card.points for card in cards)),
        up=up,
        unseen=unseen,
        moves=INSURANCE_MOVES if insurance else moves,
        hands=hands,
    )


def offers_insurance(situation: Situation) -> bool:
    """Whether insurance would have been offered just before this decision."""
    first_decision = len(situation.hand) == 2 and situation.hands == 1
    return situation.rules.insurance and situation.up == ACE and first_decision


def _check_hand(rules: Rules, hand: Hand, hands: int) -> None:
    """Refuse a hand that nobody could be asked about."""
    if len(hand.cards) < 2:
        raise RefusalError(f"A hand has at least two cards, not {len(hand.cards)}.")
    if hand.is_bust:
        raise RefusalError(f"That hand is bust with {hand.total}, so there is nothing to decide.")
    if hands < 1:
        raise RefusalError(f"A player holds at least 1 hand, not {hands}.")
    if rules.max_hands and hands > rules.max_hands:
        raise RefusalError(f"These rules allow {rules.max_hands} hands, not {hands}.")


def _check_insurance(rules: Rules, hand: Hand, up: int) -> None:
    """Refuse a question about insurance where none is offered."""
    if not rules.insurance:
        raise RefusalError("These rules have no insurance.")
    if up != ACE or len(hand.cards) != 2 or hand.from_split:
        raise RefusalError("Insurance is offered only before play, when the dealer shows an ace.")


def _check_supply(rules: Rules, out: list[CardChoice]) -> None:
    """Refuse more of any card than the shoe has. A bare 10 stands for any card worth ten."""
    suited = Counter(str(choice) for choice in out if choice.suit)
    ranks = Counter(choice.rank for choice in out if choice.rank is not Rank.TEN)
    points = Counter(choice.rank.points for choice in out)
    supplies = [
        *((name, count, rules.decks) for name, count in suited.items()),
        *((f"rank {rank}", count, len(Suit) * rules.decks) for rank, count in ranks.items()),
        *(
            (f"value {card_name(value)}", points[value], held)
            for value, held in zip(POINTS, full_shoe(rules.decks), strict=True)
        ),
    ]
    for name, count, held in supplies:
        if count > held:
            shoe = decks_in_words(rules.decks)
            raise RefusalError(f"That is {count} cards of {name}, but a shoe of {shoe} has {held}.")
