"""The part of a frame that is for one person: their money, their moves and their result."""

from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from tables.coach.hilo import HiLo
from tables.engine.inputs import Move
from tables.engine.legal import most_insurance
from tables.engine.money import Currency
from tables.engine.rules import MAX_SEATS
from tables.engine.view import CardNeed, DecisionNeed, Phase, RoundView, SeatView
from tables.live import status
from tables.models.live_table import LiveTable, Sitter
from tables.services.bank import has_stake_in_play

_LETTERS = {move.value: move.key for move in Move} | {"bet": "d [bet]", "shuffle": "s"}


def watcher_part(live: LiveTable, gone: Sitter | None = None) -> dict[str, Any]:
    """For someone without a seat, with the reason if they have just lost one."""
    table = live.table
    may_sit = not (table.closed_at or live.is_damaged) and len(live.sitters) < MAX_SEATS
    return {
        "seat": None,
        "commands": ["sit"] if may_sit else [],
        "letters": "?",
        "status": status.watching(live),
        "farewell": status.farewell(live, gone) if gone else "",
    }


def seat_part(live: LiveTable, view: RoundView | None, sitter: Sitter) -> dict[str, Any]:
    """For a seated player."""
    seat, balance, currency = sitter.seat, sitter.bankroll.balance, live.table.rules.currency
    mine = view.seat(seat.number) if view and live.was_dealt_in(sitter) else None
    commands = _commands(live, sitter)
    part: dict[str, Any] = {
        "seat": seat.number,
        "turn": seat.turn,
        "is_host": seat.player_id == live.table.host_id,
        "in_round": mine is not None,
        "balance": balance,
        "balance_text": currency.amount(balance),
        "default_bet": seat.last_bet,
        "seed": seat.seed,
        "commands": commands,
        "letters": _letters(live, sitter, commands),
        "status": status.seated(live, view, sitter, commands),
    }
    if view and mine and view.is_settled and not seat.bet:
        part["result"] = _draw_result(mine, view.dealer.is_blackjack, currency, balance)
        part["unpaid_text"] = currency.amount(max(0, balance - mine.returned))
    if view and mine and isinstance(view.need, DecisionNeed) and seat.number in view.need.seats:
        part["hand"], part["up"] = str(mine.hands[view.need.hand]), str(view.up_card)
        if view.phase is Phase.INSURANCE:
            part["most_insurance"] = most_insurance(mine.bet, balance)
    if warning := status.warning(live, seat):
        part["warning"] = warning
    if live.table.is_demo:
        part["cards_ahead"] = live.table.cards_ahead
    if sitter.shows_count and live.table.allows_hints and not live.is_damaged:
        part["count"] = _count(live, view)._asdict()
    return part


def letters_for(live: LiveTable, sitter: Sitter | None) -> str:
    """What the command box takes from someone now."""
    return _letters(live, sitter, _commands(live, sitter)) if sitter else "?"


def _commands(live: LiveTable, sitter: Sitter) -> list[str]:
    """What a seated player may send now."""
    seat, table, game = sitter.seat, live.table, live.game
    commands = ["report"] if seat.is_absent else ["report", "leave"]
    if live.is_damaged:
        return commands
    if table.is_demo:
        commands += ["cards", "draw"] if game and isinstance(game.need, CardNeed) else ["cards"]
    if game and live.in_play:
        moves = game.moves(seat.number, sitter.bankroll.balance)
        return [*commands, *moves, *(["hint"] if moves and table.allows_hints else [])]
    if seat.bet:
        commands.append("take_back")
    else:
        is_out = sitter.bankroll.is_spent and not has_stake_in_play(sitter.bankroll)
        commands.append("start_again" if is_out else "bet")
    if len(live.sitters) > 1 and not seat.sits_out:
        commands.append("sit_out")
    if seat.player_id == table.host_id and not live.bettors:
        commands.append("shuffle")
    return commands


def _letters(live: LiveTable, sitter: Sitter, commands: list[str]) -> str:
    """What the command box takes now."""
    letters = [_LETTERS[command] for command in commands if command in _LETTERS]
    if "shuffle" in commands and live.table.rules.choose_decks:
        letters[-1] += " [decks]"
    if "draw" in commands:
        letters.append("a card")
    return ", ".join([*letters, "?"] if live.has_hand(sitter) else [*letters, "i", "q", "?"])


def _count(live: LiveTable, view: RoundView | None) -> HiLo:
    """The Hi-Lo count of the cards that have been shown."""
    if view and live.record and live.in_play:
        return HiLo.in_round(live.record.rules, view, live.record.counts)
    return HiLo.of(live.shoe.shoe().counts())


@lru_cache(maxsize=2048)
def _draw_result(
    seat: SeatView, dealer_blackjack: bool, currency: Currency, balance: int
) -> SafeString:
    """What a player bet and won in the round just settled."""
    context = {
        "seat": seat,
        "outcome": seat.hands[0].outcome if len(seat.hands) == 1 else None,
        "dealer_blackjack": dealer_blackjack,
        "insurance_won": seat.insurance_returned - seat.insurance,
        "lost": -seat.net,
        "currency": currency,
        "balance": balance,
    }
    return render_to_string("table/result.html", context)
