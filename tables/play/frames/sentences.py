"""The sentences that tell one person how things stand at a table."""

from tables.coach.computer import computer_name
from tables.common.templatetags import signed
from tables.engine.money import Currency
from tables.engine.rules import MAX_SEATS
from tables.engine.view import CardNeed, RoundView
from tables.felt.status import PLACE_YOUR_BET, Status, StatusCode, question
from tables.play.frames.people import short_names
from tables.play.live_table import LiveTable, Sitter
from tables.play.models.tables import Seat
from tables.play.services.change import DAMAGED
from tables.play.services.dealer import MISSED_BETS_ALLOWED

HINTS_OFF = "The host has turned hints off at this table, and with them warnings and the count."


def watcher_status(live: LiveTable) -> Status:
    """How things stand for someone without a seat."""
    mode, watching = live.table.mode, "You are watching."
    if len(live.sitters) >= MAX_SEATS:
        watching += " Every seat is taken."
    elif not mode.seats_others:
        watching += f" This {mode.name.lower()} table seats only its host."
    return _stopped(live) or Status(StatusCode.WATCHING, _waiting(live) or watching)


def seat_status(
    live: LiveTable, view: RoundView | None, sitter: Sitter, commands: list[str]
) -> Status:
    """What happens next for a seated player."""
    if stopped := _stopped(live):
        return stopped
    if not (view and view.need):
        return _between_rounds(live, sitter, commands)
    if not live.was_dealt_in(sitter):
        return Status(StatusCode.NEXT_ROUND, f"You join the next round. {_waiting(live)}")
    receiver = view.need.seat if isinstance(view.need, CardNeed) else None
    if receiver is not None and view.seat(receiver).owner != sitter.seat.number:
        return Status(StatusCode.CARD, f"Card for {computer_name(receiver)}")
    return question(view, sitter.seat.number) or Status(StatusCode.WAITING, _waiting(live))


def warning(live: LiveTable, seat: Seat) -> str:
    """What is about to cost a player their seat, if anything."""
    if seat.departure:
        return f"{seat.parting.text(seat.removal_reason)} Your hands are still paid."
    if len(live.sitters) == 1:
        return ""
    if seat.timeouts:
        return "Time ran out on your last decision. Once more, and you lose your seat."
    if seat.missed_bets and not (seat.bet or seat.sits_out):
        more = MISSED_BETS_ALLOWED - seat.missed_bets
        return f"You missed a bet. Miss {more} more in a row, and you lose your seat."
    return ""


def farewell(live: LiveTable, gone: Sitter) -> str:
    """Why a player has just lost their seat, and what they take with them."""
    currency = live.table.rules.currency
    sentences = [] if live.table.closed_at else [gone.seat.parting.text(gone.seat.removal_reason)]
    if live.game and live.record and live.was_dealt_in(gone) and live.record.ended_at == live.now:
        net = sum(box.net for box in live.game.view().boxes(gone.seat.number))
        sentences.append(f"Your last round came to {signed(net, currency)}.")
    if not gone.bankroll.is_pretend:
        sentences.append(f"You have {currency.amount(gone.bankroll.balance)}.")
    return " ".join(sentences)


def _stopped(live: LiveTable) -> Status | None:
    """Why nothing can be played here, if so."""
    if live.table.closed_at:
        return Status(StatusCode.CLOSED, "This table is closed.")
    return Status(StatusCode.STOPPED, DAMAGED) if live.is_damaged else None


def _waiting(live: LiveTable) -> str:
    """Whom the round is waiting for, if anyone."""
    if live.awaited_computer() is not None:
        return "The computer players are working out the chart for these rules."
    names = [sitter.name for sitter in live.awaited()]
    if not names:
        return ""
    if len(names) > 2:
        return f"Waiting for {len(names)} players."
    short = short_names(live)
    return f"Waiting for {' and '.join(short.get(name, name) for name in names)}."


def _between_rounds(live: LiveTable, sitter: Sitter, commands: list[str]) -> Status:
    """Whether a player may bet, or why not."""
    rules, seat, bankroll = live.table.rules, sitter.seat, sitter.bankroll
    if seat.bet:
        return Status(StatusCode.BET_PLACED, "Your bet is placed. Waiting for the others.")
    if live.is_kept_out(sitter):
        return Status(
            StatusCode.NEXT_ROUND, "A bet is already on your seat. You join the next round."
        )
    if bankroll.balance >= rules.min_bet:
        sitting_out = Status(StatusCode.SITTING_OUT, "You are sitting this round out.")
        return sitting_out if seat.sits_out else PLACE_YOUR_BET
    if "start_again" in commands:
        money = "money" if rules.currency is Currency.DOLLARS else rules.currency
        return Status(StatusCode.OUT_OF_MONEY, f"You are out of {money}.")
    if bankroll.is_spent:
        return Status(StatusCode.STAKED_ELSEWHERE, "Your money is staked at another table.")
    least = rules.currency.amount(rules.min_bet)
    return Status(StatusCode.SHORT_OF_MONEY, f"You need {least} to play at this table.")
