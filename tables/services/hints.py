"""The coach at the table: hints and the count."""

from tables.coach.situation import Situation, seat_situation
from tables.engine.errors import Cause, RefusalError
from tables.models import Player
from tables.services.change import StaleError, changing, hosting, seated, unannounced


def ask(*, code: str, player_id: int, turn: int) -> Situation:
    """Mark the player's decision as hinted, and give the question for the solver."""
    with unannounced(code) as live:
        sitter = seated(live, player_id)
        seat, funds = sitter.seat, sitter.bankroll.balance
        if turn != seat.turn:
            raise StaleError
        if not live.table.allows_hints:
            raise RefusalError("The host has turned hints off at this table.", Cause.HINTS_OFF)
        if not (live.record and live.game and live.has_hand(sitter)):
            raise RefusalError("You have no decision to make now.", Cause.NOT_YOUR_TURN)
        seat.hinted_turn = turn
        view, counts = live.game.view(), live.record.counts
        return seat_situation(live.record.rules, view, counts, seat=seat.number, funds=funds)


def allow(*, code: str, player_id: int, allowed: bool) -> None:
    """Have the host turn hints and the count on or off."""
    with changing(code) as live:
        hosting(live, player_id, "turn hints on or off")
        live.table.allows_hints = allowed


def show_count(*, code: str, player_id: int, shown: bool) -> None:
    """Show a player the Hi-Lo count from now on, at every table that allows hints, or stop."""
    with changing(code) as live:
        seated(live, player_id).shows_count = shown
    # After the table's lock is let go, since opening a table locks the player first.
    Player.objects.filter(pk=player_id).update(shows_count=shown)
