"""What a settled round adds to its players' history."""

from tables.engine.view import RoundView
from tables.models import Play, RoundRecord
from tables.models.live_table import LiveTable, Sitter
from tables.models.recording import add_plays


def record_plays(
    live: LiveTable, record: RoundRecord, view: RoundView, sitters: list[Sitter]
) -> None:
    """Store each seat's result, in the settling transaction and after its payout."""
    assert live.game is not None
    plays = []
    for sitter in sitters:
        play = Play.of(record, view, live.game.log, sitter.seat.number)
        play.player_id, play.balance = sitter.seat.player_id, sitter.bankroll.balance
        plays.append(play)
    add_plays(live.rows, plays)
