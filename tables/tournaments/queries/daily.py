"""A player's record in the daily deal."""

from collections import Counter
from collections.abc import Container
from datetime import date, timedelta
from itertools import count, takewhile
from math import ceil
from typing import NamedTuple

from django.db.models import Count, F
from django.utils import timezone

from tables.tournaments.models import Entry, Kind, Tournament
from tables.tournaments.previews import DailyScore
from tables.tournaments.queries.hands import GradedHand


class PastDay(NamedTuple):
    """A day, and the player's score if they finished its deal."""

    day: date
    score: DailyScore | None


class Record(NamedTuple):
    """How a player stands with today's deal: their attempt, if any, and their streak of days.

    `unfinished` is an earlier day's attempt that they can still finish.
    """

    entry: Entry | None
    streak: int
    unfinished: Entry | None = None


class Bar(NamedTuple):
    """How many played exactly `right` hands right. `height` is in percent of the tallest bar."""

    right: int
    players: int
    height: int


class Spread(NamedTuple):
    """The scores of all who finished a deal, and the reader's own if they are among them."""

    bars: list[Bar]
    own: int | None

    @property
    def players(self) -> int:
        """How many finished."""
        return sum(bar.players for bar in self.bars)

    @property
    def above(self) -> int:
        """How many had more hands right than the reader."""
        return sum(bar.players for bar in self.bars[(self.own or 0) + 1 :])

    @property
    def below(self) -> int:
        """How many had fewer."""
        return sum(bar.players for bar in self.bars[: self.own or 0])

    @property
    def level(self) -> int:
        """How many others had as many."""
        return self.players - self.above - self.below - 1


def record(player_id: int | None, today: date) -> Record:
    """A player's record. A visitor has none."""
    if player_id is None:
        return Record(None, 0)
    entry = attempt_on(player_id, today)
    return Record(entry, streak(scores_by_day(player_id), today), unfinished(player_id, today))


def attempt_on(player_id: int | None, day: date) -> Entry | None:
    """A player's real attempt at a day's deal."""
    return Entry.objects.competing().filter(player_id=player_id or 0, tournament__day=day).first()


def unfinished(player_id: int | None, today: date) -> Entry | None:
    """The attempt that a player began on an earlier day, and has time left to finish."""
    if player_id is None:
        return None
    begun = Entry.objects.competing().filter(
        player_id=player_id,
        tournament__day__lt=today,
        tournament__deadline__gt=timezone.now(),
        hands_played__lt=F("tournament__hands"),
    )
    return begun.select_related("tournament").order_by("tournament__day").last()


def spread(tournament: Tournament, entry: Entry | None) -> Spread:
    """How many hands each finisher played right."""
    finished = tournament.entries.competing().filter(finished_at__isnull=False)
    players = Counter(dict(finished.values_list("hands_right").annotate(players=Count("*"))))
    most = max(players.values(), default=1)
    bars = [
        Bar(right, players[right], ceil(100 * players[right] / most))
        for right in range(tournament.hands + 1)
    ]
    is_among = entry and entry.finished_at and not (entry.is_practice or entry.is_removed)
    return Spread(bars, entry.hands_right if entry and is_among else None)


def scores_by_day(player_id: int | None) -> dict[date, DailyScore]:
    """The score in each daily deal that a player began on its own day and finished."""
    if player_id is None:
        return {}
    finished = Entry.objects.competing().filter(
        player_id=player_id, tournament__kind=Kind.DAILY, finished_at__isnull=False
    )
    days = finished.values_list("tournament__day", "hands_right", "tournament__hands")
    return {day: DailyScore(day, right, hands) for day, right, hands in days if day}


def streak(played: Container[date], today: date) -> int:
    """The days played in a row. Until today's deal is played, yesterday's keeps the run alive."""
    last = today if today in played else today - timedelta(days=1)
    run = takewhile(played.__contains__, (last - timedelta(days=back) for back in count()))
    return len(list(run))


def past_days(scores: dict[date, DailyScore], today: date, days: int) -> list[PastDay]:
    """Some days before today, the latest first."""
    earlier = (today - timedelta(days=back) for back in range(1, days + 1))
    return [PastDay(day, scores.get(day)) for day in earlier]


def share_line(score: DailyScore, hands: list[GradedHand]) -> str:
    """The words before a score's link. They mark each hand, and name no card and no move."""
    squares = "".join("🟥" if hand.cost else "🟩" for hand in hands)
    return f"{score.headline} {squares}"
