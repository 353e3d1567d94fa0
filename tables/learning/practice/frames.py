"""What the player sees: the felt and the discard tray, but neither the count nor the cards left."""

from typing import Any

from django.template.loader import render_to_string

from tables.coach.computer import computer_name
from tables.coach.counts import blackjack_partner
from tables.coach.systems import signed
from tables.engine.rules import Rules
from tables.engine.view import RoundView
from tables.felt.frames import Frame, felt_frame
from tables.felt.status import Status, StatusCode
from tables.learning.counting.study import Tray
from tables.learning.practice.reports import report_context
from tables.learning.practice.table import Awaited, PracticeTable

_QUESTIONS = {
    Awaited.COUNT: "What is the running count?",
    Awaited.ACES: "How many aces have been dealt?",
    Awaited.NEW_SHOE: "That was the shoe's last round.",
    Awaited.NOTHING: "The exam is over.",
}
_FIELD_LABELS = {Awaited.COUNT: "Running count", Awaited.ACES: "Aces dealt"}


def table_frame(table: PracticeTable) -> Frame:
    """The frame with the open question. A round that has just been `paid` is shown before it.

    So no card lies on the felt while a count or a bet is asked for.
    """
    view = table.game.view() if table.game else None
    if view and not view.is_settled:
        return _round_frame(table, view)
    frame = _clear_frame(table)
    if view:
        frame["paid"] = paid = _round_frame(table, view)
        if frame["you"]["status_code"] is StatusCode.BET and not (table.told or frame["notice"]):
            frame["you"]["result"] = paid["you"].get("result")
    return frame


def _round_frame(table: PracticeTable, view: RoundView) -> Frame:
    """A round in play, or just paid. Its cards have yet to reach the tray."""
    sits_out = not view.boxes(table.seat)
    frame = _frame(
        table,
        view,
        balance=table.funds,
        commands=() if view.is_settled else table.commands,
        status=Status(StatusCode.SITTING_OUT, "You sit this round out.") if sits_out else None,
    )
    frame["practice"] |= _standing(table, table.round, table.study.cards - sum(table.before))
    notice = "The shoe ran out, so the rest of this round is not marked." * bool(view.reshuffles)
    return frame | {"notice": notice, "sweeps": _sweeps(table.study.rules, view)}


def _clear_frame(table: PracticeTable) -> Frame:
    """The felt between rounds."""
    study, is_betting = table.study, table.awaited is Awaited.BET
    question = _QUESTIONS.get(table.awaited)
    frame = _frame(
        table,
        None,
        balance=table.purse if is_betting else table.funds,
        commands=table.commands,
        status=Status(StatusCode.ROUND_OVER, question) if question else None,
    )
    frame["you"]["default_boxes"] = [{"amount": stake} for stake in table.last_stakes]
    if len(own := table.setup.own_seats(study)) > 1:
        frame["you"]["open_boxes"] = list(own)
    frame["practice"] |= _standing(table, table.round + is_betting, table.shoe.cards_gone)
    frame["practice"]["field"] = _FIELD_LABELS.get(table.awaited)
    if table.is_in_review:
        context = report_context(table, table.review()) | {"shoe": table.marks.shoe}
        frame["practice"]["review"] = render_to_string("learning/practice/review.html", context)
    notices = {
        f"A new shoe. The count starts at {signed(study.start)}.": not table.shoe.cards_gone,
        "Your pretend money is topped up.": table.round and table.purse != table.funds,
    }
    return frame | {"notice": " ".join(text for text in notices if is_betting and notices[text])}


def _frame(table: PracticeTable, view: RoundView | None, **state: Any) -> Frame:
    """What every frame has."""
    study, setup = table.study, table.setup
    own = setup.own_seats(study)
    seats = {table.seat, *setup.other_seats(study), *(s.seat for s in (view.seats if view else ()))}
    frame = felt_frame(
        study.rules,
        view,
        names={seat: "You" if seat in own else computer_name(seat) for seat in seats},
        seat=table.seat,
        turn=table.turn,
        round_id=f"{table.first_turn}-{table.round}",
        default_bet=table.last_stakes[0],
        computers=seats - set(own),
        version=table.answers,
        shows_totals=setup.shows_totals,
        **state,
    )
    remark = table.told and table.told._asdict()
    return frame | {"pace": round(setup.pace * 1000), "practice": {"remark": remark}}


def _standing(table: PracticeTable, number: int, discarded: int) -> dict[str, str]:
    """The round's number, and the tray."""
    setup, tray = table.setup, Tray(discarded, table.study.rules.decks)
    context = {"tray": tray, "scale": setup.shows_crib}
    return {
        "round": f"Round {number}" + f" of {setup.rounds}" * setup.is_exam,
        "tray": render_to_string("learning/counting/tray.html", context),
    }


def _sweeps(rules: Rules, view: RoundView) -> list[dict[str, Any]]:
    """The hands that a dealer takes away at once: their cards, and the card that they go `after`.

    A blackjack waits while the dealer may have one too, and a face-down double until the end.
    """
    dealt = 2 * len(view.seats) + rules.hole_card
    may_tie = view.up_card is None or blackjack_partner(view.up_card.points)
    is_checked = rules.hole_card and not (view.phase.asks_all or view.dealer.is_blackjack)
    return [
        {"orders": hand.orders, "after": max(*hand.orders, dealt)}
        for hand in view.hands[1:]
        if (hand.is_bust and not (hand.doubled and rules.double_face_down))
        or (hand.is_blackjack and (is_checked or not may_tie))
    ]
