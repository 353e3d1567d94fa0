"""Whether a move is allowed on a hand, and why not."""

from tables.engine.cards import TWENTY_ONE
from tables.engine.hand import Hand
from tables.engine.inputs import Move
from tables.engine.rules import DoubleOn, Rules

HAND_MOVES = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
# Every decision looks these up, which is slow on an enum.
HIT, _, DOUBLE, SPLIT, SURRENDER = HAND_MOVES


def is_finished(rules: Rules, hand: Hand, hands: int) -> bool:
    """Whether a hand of a seat with `hands` hands needs no more cards and no more decisions."""
    if hand.stood or hand.surrendered:
        return True
    if hand.doubled:
        return len(hand.cards) == 3
    if len(hand.cards) < 2:
        return False
    points = hand.total.points
    if points >= TWENTY_ONE and (points > TWENTY_ONE or rules.stands_on_21 or hand.is_blackjack):
        return True
    if not (rules.split_aces_one_card and hand.is_split_ace):
        return False
    return not rules.resplit_aces or bool(_split_refusal(rules, hand, hands))


def hand_refusal(
    rules: Rules, hand: Hand, move: Move, *, hands: int, funds: int, up: int
) -> str | None:
    """Why this move can't be made on an unfinished hand of a seat with `hands` hands, if so.

    `up` is the points of the dealer's up card, on which surrender can depend.
    """
    if hand.is_split_ace and rules.split_aces_one_card and move in (HIT, DOUBLE):
        return "A split ace gets only one card."
    if move is DOUBLE:
        return _double_refusal(rules, hand) or _funds_refusal(rules, hand, move, funds)
    if move is SPLIT:
        return _split_refusal(rules, hand, hands) or _funds_refusal(rules, hand, move, funds)
    if move is SURRENDER:
        return _surrender_refusal(rules, hand, up)
    return None if move in HAND_MOVES else _offer_refusal(rules, move)


def hand_moves(rules: Rules, hand: Hand, *, hands: int, funds: int, up: int) -> tuple[Move, ...]:
    """Every move that `hand_refusal` lets through. A finished hand has none."""
    if is_finished(rules, hand, hands):
        return ()
    return tuple(
        move
        for move in HAND_MOVES
        if not hand_refusal(rules, hand, move, hands=hands, funds=funds, up=up)
    )


def most_insurance(bet: int, funds: int) -> int:
    """The largest insurance that a player may take."""
    return min(bet // 2, funds)


def insurance_refusal(rules: Rules, amount: int, *, bet: int, funds: int) -> str | None:
    """Why this insurance stake can't be placed, if so."""
    most = most_insurance(bet, funds)
    if most < 1:
        return "You have nothing left to insure with."
    if 1 <= amount <= most:
        return None
    money = rules.currency.amount
    limit = "half your bet" if most == bet // 2 else "all that you have left"
    return f"Insurance must be {money(1)} to {money(most)} ({limit}), not {money(amount)}."


def _offer_refusal(rules: Rules, move: Move) -> str:
    """Why an answer to insurance or early surrender is out of place during play."""
    if move is Move.PLAY_ON:
        return "No early surrender is on offer. Choose a move for your hand."
    if rules.insurance:
        return "Insurance is offered only before play, when the dealer shows an ace."
    return "These rules have no insurance."


def _double_refusal(rules: Rules, hand: Hand) -> str | None:
    """Why the rules forbid a double."""
    if len(hand.cards) != 2:
        return "You can double only on a hand of two cards."
    if hand.from_split and not rules.double_after_split:
        return "These rules don't allow a double after a split."
    if not rules.double_on.allows(hand.total.points):
        totals = "10 or 11" if rules.double_on is DoubleOn.TEN_TO_ELEVEN else "9, 10 or 11"
        return f"You can double only on {totals}, and this hand is {hand.total}."
    return None


def _split_refusal(rules: Rules, hand: Hand, hands: int) -> str | None:
    """Why the rules forbid a split."""
    if not hand.is_pair:
        return "You can split only two cards of equal value."
    if rules.max_hands is not None and hands >= rules.max_hands:
        return f"You can't split again: these rules allow {rules.max_hands} hands."
    return None


def _surrender_refusal(rules: Rules, hand: Hand, up: int) -> str | None:
    """Why the rules forbid a surrender."""
    if not rules.surrender:
        return "These rules have no surrender."
    if not rules.surrenders_against(up):
        return "These rules have no surrender against an ace."
    if len(hand.cards) != 2 or hand.from_split:
        return "You can surrender only as your first decision."
    return None


def _funds_refusal(rules: Rules, hand: Hand, move: Move, funds: int) -> str | None:
    """Why the player can't put up a second stake."""
    if funds >= hand.stake:
        return None
    money = rules.currency.amount
    return f"You need {money(hand.stake)} more to {move}, and you have {money(funds)}."
