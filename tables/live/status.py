"""The sentences that tell one person how things stand at a table."""

from tables.engine.money import Currency
from tables.engine.rules import MAX_SEATS
from tables.engine.view import CardNeed, Phase, RoundView
from tables.models import Departure, Seat
from tables.models.live_table import LiveTable, Sitter
from tables.services.change import DAMAGED
from tables.services.dealer import MISSED_BETS_ALLOWED


def watching(live: LiveTable) -> str:
    """For someone without a seat."""
    full = " Every seat is taken." if len(live.sitters) >= MAX_SEATS else ""
    return _stopped(live) or _waiting(live) or f"You are watching.{full}"


def seated(live: LiveTable, view: RoundView | None, sitter: Sitter, commands: list[str]) -> str:
    """What happens next for a seated player."""
    if stopped := _stopped(live):
        return stopped
    if view and view.need:
        return _in_round(live, view, sitter)
    rules, seat = live.table.rules, sitter.seat
    if "start_again" in commands:
        return (
            f"You are out of {'money' if rules.currency is Currency.DOLLARS else rules.currency}."
        )
    if seat.bet:
        return "Your bet is placed. Waiting for the others."
    if sitter.bankroll.is_spent:
        return "Your money is staked at another table."
    if sitter.bankroll.balance < rules.min_bet:
        return f"You need {rules.currency.amount(rules.min_bet)} to play at this table."
    return "You are sitting this round out." if seat.sits_out else "Place your bet."


def warning(live: LiveTable, seat: Seat) -> str:
    """What is about to cost a player their seat, if anything."""
    if seat.departure:
        return f"{Departure(seat.departure).label} Your hands are still paid."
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
    sentences = [] if live.table.closed_at else [str(Departure(gone.seat.departure).label)]
    if live.game and live.record and live.was_dealt_in(gone) and live.record.ended_at == live.now:
        net = live.game.view().seat(gone.seat.number).net
        sentences.append(f"Your last round came to {currency.signed(net)}.")
    if not gone.bankroll.is_pretend:
        sentences.append(f"You have {currency.amount(gone.bankroll.balance)}.")
    return " ".join(sentences)


def _stopped(live: LiveTable) -> str:
    """Why nothing can be played here, if so."""
    return "This table is closed." if live.table.closed_at else DAMAGED if live.is_damaged else ""


def _waiting(live: LiveTable) -> str:
    """Whom the round is waiting for, if anyone."""
    names = [sitter.name for sitter in live.awaited()]
    if len(names) > 2:
        return f"Waiting for {len(names)} players."
    return f"Waiting for {' and '.join(names)}." if names else ""


def _in_round(live: LiveTable, view: RoundView, sitter: Sitter) -> str:
    """What the round in play is waiting for."""
    need, number = view.need, sitter.seat.number
    if not live.was_dealt_in(sitter):
        return f"You join the next round. {_waiting(live)}"
    if isinstance(need, CardNeed):
        yours = f"your hand {need.hand + 1}" if len(view.seat(number).hands) > 1 else "you"
        return f"Card for {'the dealer' if need.seat is None else yours}"
    if need is None or number not in need.seats:
        return _waiting(live)
    if view.phase is Phase.INSURANCE:
        return "The dealer shows an ace. Insure your hand?"
    hands = view.seat(number).hands
    which = f"hand {need.hand + 1} of {len(hands)}, " if len(hands) > 1 else ""
    return f"Your turn: {which}{hands[need.hand].total}."
