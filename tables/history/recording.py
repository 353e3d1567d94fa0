"""Adding a settled round to its players' history, in prepared SQL.

Every row written here belongs to one bankroll, which the table has locked, so none needs a lock.
"""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from tables.common.rows import Rows
from tables.engine.view import RoundView
from tables.history.models.figures import bets_won
from tables.history.models.plays import Play, PlayKind
from tables.history.models.summaries import ALL_TIME, BLOCK_SIZES, Block, Standing, week_of
from tables.play.live_table import LiveTable, Sitter
from tables.play.models.rounds import RoundRecord
from tables.play.services.dealer import round_settled

_NEXT_NUMBER = (
    f"(SELECT COALESCE(MAX(number) + 1, 0) FROM {Play._meta.db_table}"
    " WHERE player_id = %s AND currency = %s)"
)
_LIST_KIND = (
    f"INSERT INTO {PlayKind._meta.db_table} (player_id, rules_key, marks) VALUES (%s, %s, %s)"
    " ON CONFLICT DO NOTHING"
)
_ADD_TO_STANDING = (
    f"INSERT INTO {Standing._meta.db_table} AS standing"
    " (player_id, rules_key, currency, week, rounds, staked, net, bets)"
    " VALUES (%s, %s, %s, %s, 1, %s, %s, %s)"
    " ON CONFLICT (player_id, rules_key, week, currency) DO UPDATE"
    " SET rounds = standing.rounds + 1, staked = standing.staked + excluded.staked,"
    " net = standing.net + excluded.net, bets = standing.bets + excluded.bets"
)


@receiver(round_settled)
def record_plays(
    live: LiveTable, record: RoundRecord, view: RoundView, sitters: list[Sitter], **_: Any
) -> None:
    """Store each seat's result, in the settling transaction and after its payout."""
    assert live.game is not None
    plays = []
    for sitter in sitters:
        play = Play.of(record, view, live.game.log, sitter.seat.number)
        play.player_id, play.balance = sitter.seat.player_id, sitter.bankroll.balance
        plays.append(play)
    add_plays(live.rows, plays)


def add_plays(rows: Rows, plays: list[Play]) -> None:
    """Add the plays of one round to a unit of work, and count them in every summary."""
    if plays:
        _number(rows, plays)
        _add_to_totals(rows, plays)
    for play in plays:
        rows.add(play)
        _close_blocks(rows, play)


def _number(rows: Rows, plays: list[Play]) -> None:
    """Give each play the next number of its player and currency."""
    owners = [value for play in plays for value in (play.player_id, play.currency)]
    [numbers] = rows.query(f"SELECT {', '.join([_NEXT_NUMBER] * len(plays))}", owners)
    for play, number in zip(plays, numbers, strict=True):
        play.number = number


def _add_to_totals(rows: Rows, plays: list[Play]) -> None:
    """List the kinds of one round's plays, and count them in this week's and all-time standings."""
    weeks = week_of(plays[0].ended_at).isoformat(), ALL_TIME.isoformat()
    rows.execute_many(_LIST_KIND, [(p.player_id, p.rules_key, p.marks) for p in plays])
    rows.execute_many(
        _ADD_TO_STANDING,
        [
            (p.player_id, p.rules_key, p.currency, week, p.staked, p.net, bets_won(p.net, p.bet))
            for p in plays
            for week in weeks
        ],
    )


def _close_blocks(rows: Rows, play: Play) -> None:
    """Summarise each block that this play, which is not yet written, completes."""
    end, owner = play.number + 1, [play.player_id, play.currency]
    block = None
    for size in [size for size in BLOCK_SIZES if end % size == 0]:
        parts: Sequence[Play] | Sequence[Block]
        if block is None:
            where = "player_id = %s AND currency = %s AND number >= %s ORDER BY number"
            parts = [*rows.select(Play, where, [*owner, end - size]), play]
        else:
            where = (
                'player_id = %s AND currency = %s AND size = %s AND "first" >= %s ORDER BY "first"'
            )
            parts = [*rows.select(Block, where, [*owner, block.size, end - size]), block]
        block = Block.of(parts)
        rows.add(block)
