"""Which clock runs at a table, and until when."""

from datetime import timedelta

from django.conf import settings

from tables.engine.view import Phase
from tables.models import Clock, TableKind
from tables.models.live_table import LiveTable

# Browsers land cards at this pace, and clocks wait for them.
CARD_MILLISECONDS = 350
EMPTY_TABLE = timedelta(minutes=1)
IDLE_PUBLIC_TABLE = timedelta(hours=1)
IDLE_TABLE = timedelta(days=1)


class Progress:
    """How far a table's round had come before a change."""

    def __init__(self, live: LiveTable) -> None:
        """Note the round, its cards, and the question being asked."""
        game = live.game
        self.round_id = live.table.round_id
        self.cards = game.cards_dealt + (game.need is None) if game else 0
        # All seats answer insurance on one clock, so an answer is no new question.
        self.question = len(game.log) if game and game.phase is not Phase.INSURANCE else 0


def wind_clock(live: LiveTable, before: Progress) -> None:
    """Set the table's clock after a change, leaving alone one that is rightly running."""
    table, after = live.table, Progress(live)
    same_round = after.round_id == before.round_id
    if new_cards := after.cards - (before.cards if same_round else 0):
        table.cards_land_at = live.now + timedelta(milliseconds=CARD_MILLISECONDS * new_cards)
    clock = _clock(live)
    same_question = same_round and after.question == before.question
    if clock is Clock.STOPPED:
        table.deadline = None
    elif clock is Clock.CLOSING:
        table.deadline = live.now + _patience(live)
    elif clock != table.clock or not same_question:
        seconds = settings.BET_SECONDS if clock is Clock.BETTING else settings.DECISION_SECONDS
        table.deadline = max(live.now, table.cards_land_at) + timedelta(seconds=seconds)
    table.clock = clock.value


def _clock(live: LiveTable) -> Clock:
    """The clock that should be running. None that closes the table runs with a stake in play."""
    if live.table.closed_at or live.is_damaged:
        return Clock.STOPPED
    if live.in_play:
        return Clock.DECISION if len(live.sitters) > 1 else Clock.STOPPED
    return Clock.BETTING if live.bettors else Clock.CLOSING


def _patience(live: LiveTable) -> timedelta:
    """How long a table with nothing at stake stays open if nothing happens."""
    if not live.sitters:
        return EMPTY_TABLE
    return IDLE_PUBLIC_TABLE if live.table.kind == TableKind.PUBLIC else IDLE_TABLE
