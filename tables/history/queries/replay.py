"""A settled round, step by step, as it looked to one player."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import NamedTuple

from tables.coach.grade import Grade
from tables.coach.sitting import SideFigures
from tables.engine.cards import Card
from tables.engine.inputs import Decider, Decision, Input, Move, ShoeEvent
from tables.engine.round import Round
from tables.engine.view import CardNeed, DecisionNeed, HandView, Phase, RoundView, SideView
from tables.history.models.plays import Play

_VERBS = {
    Move.HIT: "hits",
    Move.STAND: "stands",
    Move.DOUBLE: "doubles",
    Move.SPLIT: "splits",
    Move.INSURE: "insures for",
    Move.DECLINE: "declines insurance",
    Move.SURRENDER: "surrenders",
    Move.PLAY_ON: "plays on",
}
_EVENTS = {
    ShoeEvent.RESHUFFLE: "The shoe is empty, and a new one is shuffled",
    ShoeEvent.RUN_OUT: "The shoe runs out, so every undecided hand wins",
}
START, SIDES, END = "start", "sides", "end"
_MARKS = {Decider.CLOCK: "by the clock", Decider.ABSENCE: "after leaving"}


class ReplayStep(NamedTuple):
    """The table after one input, and the balance of the player being followed.

    `key` names it in a link: the input's place in the log, or a word if it has no input.
    `paid` has the boxes whose side bets the step pays.
    """

    view: RoundView
    balance: int
    text: str
    key: str
    card: Card | None = None
    mark: str = ""
    grade: Grade | None = None
    move: Move | None = None
    paid: Sequence[Play] = ()


def side_figures(boxes: Sequence[Play]) -> SideFigures:
    """The side bets of a player's boxes together."""
    each = (SideFigures(box.side_staked, box.side_net, box.side_cost) for box in boxes)
    return reduce(SideFigures.plus, each)


def replay_steps(
    whole: Round, boxes: Sequence[Play], names: Mapping[int, str], grades: list[Grade]
) -> list[ReplayStep]:
    """The bets, then a step for each card and decision, and one for side bets after the deal."""
    game = Round(whole.rules, whole.bets.values())
    graded, seats = {grade.step: grade for grade in grades}, [box.seat for box in boxes]
    balance, last_balance = game.bets[seats[0]].funds, boxes[0].balance
    sides_are_open = any(bet.sides for bet in game.bets.values())
    steps = [ReplayStep(game.view(), balance, "Bets are placed", START)]
    for index, entry in enumerate(whole.log):
        need, order = game.need, game.cards_dealt
        game.apply(entry)
        if isinstance(entry, Decision) and entry.seat in seats:
            balance = entry.funds - game.cost(entry)
        held = last_balance if game.need is None else balance
        step = ReplayStep(game.view(), held, "", str(index))
        if isinstance(need, CardNeed) and isinstance(entry, Card):
            step = _card_step(step, order, "Dealer" if need.seat is None else names[need.seat])
        else:
            step = step._replace(text=_told(entry, game, names), mark=_mark(entry))
        if isinstance(entry, Decision):
            step = step._replace(grade=graded.get(index), move=entry.move)
        if sides_are_open and game.phase is not Phase.DEALING:
            steps += _end_of_deal(step, boxes, balance)
            balance, sides_are_open = steps[-1].balance, False
        else:
            steps.append(step)
    view = game.view()
    hole = next(iter(view.dealer.cards), None) if view.hole_card else None
    call = _call(view.dealer)
    ending = f"Dealer ends on {call}, with the hole card" if hole else f"Dealer ends on {call}"
    return [*steps, ReplayStep(view, last_balance, ending, END, hole)]


def _end_of_deal(last: ReplayStep, boxes: Sequence[Play], balance: int) -> list[ReplayStep]:
    """The deal's last step with the side bets still open, and then the step that pays them."""
    paid = [box for box in boxes if box.side_staked]
    text = "Side bets are returned" if last.view.ran_out else "Side bets are settled"
    dealt = _as_dealt(last.view)
    still_open = tuple(
        seat._replace(sides=tuple(SideView(side.key, side.stake) for side in seat.sides))
        for seat in dealt.seats
    )
    returned = sum(dealt.seat(box.seat).side_returned for box in boxes)
    decided = last.view if isinstance(last.view.need, DecisionNeed) else dealt
    return [
        last._replace(view=dealt._replace(seats=still_open), balance=balance),
        ReplayStep(decided, balance + returned, text, SIDES, paid=paid),
    ]


def _as_dealt(view: RoundView) -> RoundView:
    """A round as its deal left it, before the dealer's check or an empty shoe could settle it."""
    dealer = view.dealer
    if view.hole_order is not None:
        dealer = dealer._replace(cards=(None, *dealer.cards[1:]))
    seats = tuple(
        seat._replace(hands=tuple(HandView(h.cards, h.orders, h.stake) for h in seat.hands))
        for seat in view.seats
    )
    return view._replace(phase=Phase.DEALING, dealer=dealer, seats=seats, need=None)


def _call(dealer: HandView) -> str:
    """The dealer's last hand, in words."""
    return "blackjack" if dealer.is_blackjack else f"{dealer.total}{' (bust)' * dealer.is_bust}"


def _card_step(step: ReplayStep, order: int, name: str) -> ReplayStep:
    """A step in which a card lands, face down if it did so at the table."""
    hand = next(hand for hand in step.view.hands if order in hand.orders)
    card = hand.cards[hand.orders.index(order)]
    return step._replace(
        text=f"{name} gets" if card else f"{name} gets a card face down", card=card
    )


def _told(entry: Input, game: Round, names: Mapping[int, str]) -> str:
    """A decision or a shoe event, in words."""
    if not isinstance(entry, Decision):
        return _EVENTS[ShoeEvent(str(entry))]
    amount = f" {game.rules.currency.amount(entry.amount)}" if entry.move is Move.INSURE else ""
    return f"{names[entry.seat]} {_VERBS[entry.move]}{amount}"


def _mark(entry: Input) -> str:
    """What was unusual about how a decision was made."""
    if not isinstance(entry, Decision):
        return ""
    return _MARKS.get(entry.by, "hinted" if entry.hinted else "")
