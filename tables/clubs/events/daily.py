"""The members' scores in the daily deal. They get no places, as anyone can look at its cards."""

from collections import defaultdict
from datetime import date, timedelta
from typing import NamedTuple

from django.utils import timezone

from tables.clubs.models.clubs import Member
from tables.clubs.names import by_name
from tables.tournaments.models import Entry

DAYS_SHOWN = 7


class DailyRow(NamedTuple):
    """How many hands a member played right on each day, if they finished its deal."""

    member: Member
    scores: list[int | None]

    @property
    def has_played_today(self) -> bool:
        """Whether they have finished today's deal."""
        return self.scores[-1] is not None


class DailyBoard(NamedTuple):
    """The last few days up to the reader's today, and whether the reader has begun today's deal."""

    days: list[date]
    rows: list[DailyRow]
    members: int
    own: DailyRow | None
    has_begun: bool

    @property
    def played_today(self) -> int:
        """How many have finished today's deal."""
        return sum(row.has_played_today for row in self.rows)


def daily_board(reader: Member, members: list[Member]) -> DailyBoard:
    """The reader, then those who have played today, then the rest who played lately, by name."""
    today = timezone.localdate()
    days = [today - timedelta(days=back) for back in reversed(range(DAYS_SHOWN))]
    attempts = Entry.objects.competing().filter(
        player__in=[member.player_id for member in members], tournament__day__in=days
    )
    scores: dict[int, dict[date | None, int]] = defaultdict(dict)
    has_begun = False
    for player_id, day, right, finished_at in attempts.values_list(
        "player", "tournament__day", "hands_right", "finished_at"
    ):
        has_begun |= (player_id, day) == (reader.player_id, today)
        if finished_at:
            scores[player_id][day] = right
    rows = [
        DailyRow(member, [scores[member.player_id].get(day) for day in days])
        for member in by_name(each for each in members if each.player_id in scores)
    ]
    rows.sort(key=lambda row: (row.member != reader, not row.has_played_today))
    own = next((row for row in rows if row.member == reader), None)
    return DailyBoard(days, rows, len(members), own, has_begun)
