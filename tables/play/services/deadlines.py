"""Which clock runs at a table, and until when."""

from datetime import timedelta

from django.conf import settings

from tables.play.live_table import LiveTable
from tables.play.models.tables import Clock, TableKind

# Browsers land cards at this pace, and clocks wait for them.
CARD_MILLISECONDS = 350
CHART_PAUSE = timedelta(seconds=0.5)
EMPTY_TABLE = timedelta(minutes=1)
# A teacher may open tables for a class, and sit at none of them.
EMPTY_CLUB_TABLE = timedelta(minutes=15)
IDLE_LISTED_TABLE = timedelta(hours=1)
IDLE_TABLE = timedelta(days=1)


class RoundPosition:
    """How far a table's round had come before a change."""

    def __init__(self, live: LiveTable) -> None:
        """Note the round, its cards, and the question being asked."""
        game = live.game
        self.round_id = live.table.round_id
        self.cards = game.cards_dealt + (game.need is None) if game else 0
        # Where all seats are asked at once, on one clock, an answer is no new question.
        self.question = game and (game.phase if game.phase.asks_all else len(game.log))


def set_clock(live: LiveTable, before: RoundPosition) -> None:
    """Set the table's clock after a change, leaving alone one that is rightly running."""
    table, after = live.table, RoundPosition(live)
    same_round = after.round_id == before.round_id
    if new_cards := after.cards - (before.cards if same_round else 0):
        table.cards_land_at = live.now + timedelta(milliseconds=CARD_MILLISECONDS * new_cards)
    clock = _clock(live)
    same_question = same_round and after.question == before.question
    if clock is Clock.STOPPED:
        table.deadline = None
    elif clock is Clock.CHART:
        table.deadline = live.now + CHART_PAUSE
    elif clock is Clock.CLOSING:
        table.deadline = live.now + _idle_limit(live)
    elif clock != table.clock or not same_question:
        table.deadline = max(live.now, table.cards_land_at) + time_allowed(clock)
    table.clock = clock.value


def time_allowed(clock: str) -> timedelta:
    """How long players have on the betting clock or the decision clock."""
    is_betting = clock == Clock.BETTING
    return timedelta(seconds=settings.BET_SECONDS if is_betting else settings.DECISION_SECONDS)


def _clock(live: LiveTable) -> Clock:
    """The clock that should be running. None that closes the table runs with a stake in play."""
    if live.table.closed_at or live.is_damaged:
        return Clock.STOPPED
    if live.in_play and live.awaited_computer() is not None:
        return Clock.CHART
    if live.in_play:
        return Clock.DECISION if len(live.sitters) > 1 else Clock.STOPPED
    return Clock.BETTING if live.bettors else Clock.CLOSING


def _idle_limit(live: LiveTable) -> timedelta:
    """How long a table with nothing at stake stays open if nothing happens."""
    if not live.sitters:
        return EMPTY_CLUB_TABLE if live.table.is_for_club else EMPTY_TABLE
    is_listed = live.table.kind in (TableKind.PUBLIC, TableKind.CLUB)
    return IDLE_LISTED_TABLE if is_listed else IDLE_TABLE
