"""What a settled round adds to its players' history."""

from tables.engine.view import RoundView
from tables.models import Play, RoundRecord
from tables.models.live_table import LiveTable, Sitter


def record_plays(
    live: LiveTable, record: RoundRecord, view: RoundView, sitters: list[Sitter]
) -> None:
    """Store each seat's result, in the settling transaction and after its payout."""
    rules = record.rules
    for sitter in sitters:
        seat = view.seat(sitter.seat.number)
        live.rows.add(
            Play(
                round_id=record.pk,
                seat=seat.seat,
                player_id=sitter.seat.player_id,
                rules_key=rules.key,
                currency=rules.currency.value,
                bet=seat.bet,
                staked=seat.staked,
                net=seat.net,
                balance=sitter.bankroll.balance,
                ended_at=live.now,
            )
        )
