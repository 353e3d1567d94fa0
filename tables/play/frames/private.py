"""The part of a frame that is for one person: their money, their moves and their result."""

from functools import lru_cache
from typing import Any

from tables.coach.count_text import parse_system
from tables.coach.counts import ACE, unseen_cards
from tables.coach.systems import HI_LO, CountSystem
from tables.engine.boxes import BoxBet
from tables.engine.inputs import Move
from tables.engine.rules import MAX_SEATS
from tables.engine.side_bets import SIDE_BETS
from tables.engine.view import CardNeed, RoundView
from tables.felt.frames import player_part, status_part
from tables.play.chat.services import why_silenced
from tables.play.frames import sentences
from tables.play.frames.card_order import card_orders
from tables.play.frames.places import FeltPlaces
from tables.play.live_table import LiveTable, Sitter
from tables.play.models.tables import News
from tables.play.pupils import NO_SIDE_BETS
from tables.play.services.moves import default_boxes

_LETTERS = {move.value: move.key for move in Move}
_LETTERS |= {"bet": "d [bet]", "start_again": "a (start again)", "shuffle": "s"}


def watcher_part(
    live: LiveTable, gone: Sitter | None = None, *, is_host: bool = False
) -> dict[str, Any]:
    """For someone without a seat, with the reason if they have just lost one."""
    may_sit = _has_room(live) and (is_host or live.table.mode.seats_others)
    return {
        "seat": None,
        "commands": ["sit"] if may_sit else [],
        "letters": "sit, ?" if may_sit else "?",
        **status_part(sentences.watcher_status(live)),
        "farewell": sentences.farewell(live, gone) if gone else "",
        **({"farewell_code": gone.seat.parting} if gone else {}),
    }


def seat_part(
    live: LiveTable, view: RoundView | None, sitter: Sitter, places: FeltPlaces
) -> dict[str, Any]:
    """For a seated player."""
    seat, commands = sitter.seat, _commands(live, sitter)
    own_round = view if live.was_dealt_in(sitter) else None
    part: dict[str, Any] = {
        "seat": seat.number,
        "boxes": places.boxes_of(sitter),
        "turn": seat.turn,
        "is_host": seat.player_id == live.table.host_id,
        "default_bet": seat.last_bet,
        "seed": seat.seed,
        "coaching": sitter.coaching,
        "no_chat": why_silenced(live.table, is_guest=sitter.is_guest, allowed=sitter.allowed),
        "commands": commands,
        "letters": _letters(live, sitter, commands),
        **status_part(sentences.seat_status(live, view, sitter, commands)),
        **player_part(live.table.rules, own_round, seat.number, sitter.bankroll.balance),
    }
    if seat.bet and "result" in part:
        del part["result"], part["net"], part["unpaid_text"]
    if "bet" in commands:
        part |= _bets_on_offer(live, sitter)
    if live.table.rules.side_bets and not sitter.allowed.side_bets:
        part["side_bets_off"] = NO_SIDE_BETS
    if warning := sentences.warning(live, seat):
        part["warning"] = warning
    if seat.news and not seat.departure:
        part["news"], part["news_code"] = News(seat.news).label, seat.news
    if not live.table.allows_hints:
        part["hints_off"] = sentences.HINTS_OFF
    if part["is_host"]:
        part["computers"] = {"free": live.free_seats}
    if live.table.mode.cards_are_typed:
        part["cards_ahead"] = live.table.cards_ahead
        part["card_orders"] = card_orders(live, sitter)
    if sitter.shows_count and live.table.allows_hints and not live.is_damaged:
        part["count"] = _count(live, view, _system(sitter.count_system))
    return part


def letters_for(live: LiveTable, sitter: Sitter | None) -> str:
    """What the command box takes from someone now."""
    if sitter:
        return _letters(live, sitter, _commands(live, sitter))
    return "sit, ?" if _has_room(live) else "?"


def _bets_on_offer(live: LiveTable, sitter: Sitter) -> dict[str, Any]:
    """The boxes and side bets that a player may bet on, and the bets to repeat."""
    has_sides = live.table.rules.side_bets and sitter.allowed.side_bets
    boxes = [box if has_sides else BoxBet(box.amount) for box in default_boxes(live, sitter)]
    return {
        "open_boxes": live.open_boxes(sitter),
        "side_bets": list(SIDE_BETS) if has_sides else [],
        "default_boxes": [box.to_json() for box in boxes],
    }


def _has_room(live: LiveTable) -> bool:
    """Whether the table has room for one more person."""
    return not (live.table.closed_at or live.is_damaged) and len(live.sitters) < MAX_SEATS


def _commands(live: LiveTable, sitter: Sitter) -> list[str]:
    """What a seated player may send now."""
    seat, table, game = sitter.seat, live.table, live.game
    commands = ["report"] if seat.is_absent else ["report", "leave"]
    if live.is_damaged:
        return commands
    if table.mode.cards_are_typed:
        commands += ["cards", "draw"] if game and isinstance(game.need, CardNeed) else ["cards"]
    if game and live.in_play:
        box, funds = live.box_asked(sitter), sitter.bankroll.balance
        moves = game.moves(box, funds) if live.has_hand(sitter) else ()
        return [*commands, *moves, *(["hint"] if moves and table.allows_hints else [])]
    if live.is_kept_out(sitter):
        return commands
    commands += _money_commands(live, sitter)
    if len(live.sitters) > 1 and not seat.sits_out:
        commands.append("sit_out")
    if seat.player_id == table.host_id and not live.bettors:
        commands.append("shuffle")
    return commands


def _money_commands(live: LiveTable, sitter: Sitter) -> list[str]:
    """What a player may do with their money between rounds. At a low minimum, they may choose."""
    bankroll = sitter.bankroll
    if sitter.seat.bet:
        return ["take_back"]
    if not bankroll.is_spent or sitter.has_stake_in_play():
        return ["bet"]
    return (
        ["bet", "start_again"] if bankroll.balance >= live.table.rules.min_bet else ["start_again"]
    )


def _letters(live: LiveTable, sitter: Sitter, commands: list[str]) -> str:
    """What the command box takes now."""
    letters = [_LETTERS[command] for command in commands if command in _LETTERS]
    if "shuffle" in commands and live.table.rules.choose_decks:
        letters[-1] += " [decks]"
    if "draw" in commands:
        letters.append("a card")
    return ", ".join([*letters, "?"] if live.has_hand(sitter) else [*letters, "i", "q", "?"])


@lru_cache(maxsize=256)
def _system(saved: str) -> CountSystem:
    """The count that a player has saved, or else Hi-Lo."""
    return parse_system(saved) if saved else HI_LO


def _count(live: LiveTable, view: RoundView | None, system: CountSystem) -> dict[str, Any]:
    """A system's count of the cards that have been shown."""
    if view and live.record and live.in_play:
        unseen = unseen_cards(live.record.rules, view, live.record.counts)
    else:
        unseen = live.shoe.shoe().counts()
    count: dict[str, Any] = {
        "running": system.running(unseen),
        "true": system.true(unseen) if system.is_balanced else None,
    }
    if system != HI_LO:
        count["system"] = system.name
    if system.counts_aces:
        count |= {"aces_left": unseen[ACE - 1], "betting": system.betting_count(unseen)}
    return count
