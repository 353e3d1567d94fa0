"""A settled round, step by step, as it looked from one seat."""

from collections.abc import Mapping
from typing import NamedTuple

from tables.coach.grade import Grade
from tables.engine.cards import Card
from tables.engine.inputs import Decider, Decision, Input, Move, ShoeEvent
from tables.engine.round import Round
from tables.engine.view import CardNeed, HandView, RoundView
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
_MARKS = {Decider.CLOCK: "by the clock", Decider.ABSENCE: "after leaving"}


class ReplayStep(NamedTuple):
    """The table after one input, and the balance of the seat being followed."""

    view: RoundView
    balance: int
    text: str
    card: Card | None = None
    mark: str = ""
    grade: Grade | None = None
    move: Move | None = None


def replay_steps(play: Play, names: Mapping[int, str], grades: list[Grade]) -> list[ReplayStep]:
    """The bets, then a step for each card and decision."""
    whole = play.round.replay()
    game = Round(whole.rules, whole.bets.values())
    graded = {grade.step: grade for grade in grades}
    balance = game.bets[play.seat].funds
    steps = [ReplayStep(game.view(), balance, "Bets are placed")]
    for index, entry in enumerate(whole.log):
        need, order = game.need, game.cards_dealt
        game.apply(entry)
        if isinstance(entry, Decision) and entry.seat == play.seat:
            balance = entry.funds - game.cost(entry)
        step = ReplayStep(game.view(), play.balance if game.need is None else balance, "")
        if isinstance(need, CardNeed) and isinstance(entry, Card):
            steps.append(
                _card_step(step, order, "Dealer" if need.seat is None else names[need.seat])
            )
        else:
            text, move = (
                _told(entry, game, names),
                entry.move if isinstance(entry, Decision) else None,
            )
            grade = graded.get(index)
            steps.append(step._replace(text=text, mark=_mark(entry), grade=grade, move=move))
    view = steps[-1].view
    hole = next(iter(view.dealer.cards), None) if view.hole_card else None
    call = _call(view.dealer)
    ending = f"Dealer ends on {call}, with the hole card" if hole else f"Dealer ends on {call}"
    return [*steps, ReplayStep(view, play.balance, ending, hole)]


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
