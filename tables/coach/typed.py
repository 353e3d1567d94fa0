"""A situation from cards that a person typed, for the command line and the calculator."""

from collections import Counter

from tables.coach.counts import ACE, POINTS, blackjack_partner, card_name, full_shoe, without
from tables.coach.situation import Situation
from tables.engine import legal
from tables.engine.cards import Card, CardChoice, Rank, Suit
from tables.engine.describe import decks_in_words
from tables.engine.errors import Cause, RefusalError
from tables.engine.hand import Hand
from tables.engine.inputs import INSURANCE_MOVES, Move
from tables.engine.parsing import parse_cards
from tables.engine.rules import Rules


def typed_situation(
    rules: Rules,
    *,
    hand: str,
    dealer: str,
    seen: str = "",
    hands: int = 1,
    insurance: bool = False,
    may_split: bool = True,
) -> Situation:
    """Read a hand, the up card and other cards out of the shoe, or refuse what can't happen.

    `hands` is above 1 for a hand that came from a split. With `insurance` the question is whether
    to insure. A hand that has no choice left, such as a blackjack, can only stand. The order of
    the cards never matters: see `split_note`.
    """
    held, shown, others = parse_cards(hand), parse_cards(dealer), parse_cards(seen)
    if len(shown) != 1:
        raise RefusalError(
            f"Give the dealer's one face-up card, not {len(shown)} cards.", Cause.BAD_CARDS
        )
    aces_last = sorted(held, key=lambda choice: choice.rank is Rank.ACE)
    cards = tuple(Card(choice.rank, choice.suit or Suit.SPADES) for choice in aces_last)
    player = Hand(cards, from_split=hands > 1)
    up = shown[0].rank.points
    out = [*held, *shown, *others]
    _check_hand(rules, player, hands)
    _check_supply(rules, out)
    unseen = without(full_shoe(rules.decks), (choice.rank.points for choice in out))
    if not any(unseen):
        second = "hole" if rules.hole_card else "second"
        raise RefusalError(
            f"Those cards leave none for the dealer's {second} card.", Cause.BAD_CARDS
        )
    partner = blackjack_partner(up)
    if insurance:
        _check_insurance(rules, player, up)
    elif rules.hole_card and partner and unseen[partner - 1] == sum(unseen):
        raise RefusalError(
            "Every card left gives the dealer blackjack, so the hand is not played.",
            Cause.BAD_CARDS,
        )
    allowed = legal.hand_moves(rules, player, hands=hands, funds=0, up=up) or (Move.STAND,)
    moves = tuple(move for move in allowed if may_split or move is not Move.SPLIT)
    return Situation(
        rules=rules,
        hand=tuple(sorted(card.points for card in cards)),
        up=up,
        unseen=unseen,
        moves=INSURANCE_MOVES if insurance else moves,
        hands=hands,
        face_down=int(rules.hole_card),
    )


def split_note(situation: Situation) -> str:
    """Which card a typed hand is taken to have been split from, where that makes a difference."""
    hand, one_card = situation.hand, situation.rules.split_aces_one_card
    if not (one_card and situation.hands > 1 and ACE in hand and set(hand) != {ACE}):
        return ""
    return "The ace is taken as a card that you drew. A split ace gets one card, and must stand."


def offers_insurance(situation: Situation) -> bool:
    """Whether insurance would have been offered just before this decision."""
    first_decision = len(situation.hand) == 2 and situation.hands == 1
    return situation.rules.insurance and situation.up == ACE and first_decision


def after_insurance(situation: Situation) -> str:
    """The words that lead from the values of insurance to those of the hand."""
    checked = situation.rules.hole_card and not situation.is_before_check
    return "Then, if the dealer has no blackjack:" if checked else "And for the hand itself:"


def values_note(situation: Situation) -> str:
    """What the values of a situation mean."""
    unchecked = situation.is_before_check or not situation.rules.hole_card
    risk = unchecked and blackjack_partner(situation.up) and not situation.is_insurance
    counted = ", counting the risk of a dealer's blackjack" if risk else ""
    return f"Values are the average win for each unit of the first bet{counted}."


def _check_hand(rules: Rules, hand: Hand, hands: int) -> None:
    """Refuse a hand that nobody could be asked about."""
    if len(hand.cards) < 2:
        raise RefusalError(
            f"A hand has at least two cards, not {len(hand.cards)}.", Cause.BAD_CARDS
        )
    if hand.is_bust:
        raise RefusalError(
            f"That hand is bust with {hand.total}, so there is nothing to decide.", Cause.BAD_CARDS
        )
    if rules.split_aces_one_card and hand.is_split_ace and len(hand.cards) > 2:
        raise RefusalError(
            f"A split ace gets one card, so it can't hold {len(hand.cards)} aces.", Cause.BAD_CARDS
        )
    if hands < 1:
        raise RefusalError(f"A player holds at least 1 hand, not {hands}.", Cause.BAD_CARDS)
    if rules.max_hands and hands > rules.max_hands:
        raise RefusalError(
            f"These rules allow {rules.max_hands} hands, not {hands}.", Cause.BAD_CARDS
        )


def _check_insurance(rules: Rules, hand: Hand, up: int) -> None:
    """Refuse a question about insurance where none is offered."""
    if not rules.insurance:
        raise RefusalError("These rules have no insurance.", Cause.ILLEGAL_MOVE)
    if up != ACE or len(hand.cards) != 2 or hand.from_split:
        raise RefusalError(
            "Insurance is offered only before play, when the dealer shows an ace.",
            Cause.ILLEGAL_MOVE,
        )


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
            raise RefusalError(
                f"That is {count} cards of {name}, but a shoe of {shoe} has {held}.",
                Cause.BAD_CARDS,
            )
