"""A player's record in the daily deal."""

from datetime import date, timedelta
from itertools import count, takewhile
from typing import NamedTuple

from tables.tournaments.models import Entry, Kind
from tables.tournaments.ranking import in_bets
from tables.tournaments.reports.hands import GradedHand


class PastDay(NamedTuple):
    """A day, and what the player's mistakes cost on it, in bets, if they finished its deal."""

    day: date
    cost: float | None


class Record(NamedTuple):
    """How a player stands with today's deal: their attempt, if any, and their streak of days."""

    entry: Entry | None
    streak: int


def record(player_id: int | None, today: date) -> Record:
    """A player's record. A visitor has none."""
    if player_id is None:
        return Record(None, 0)
    entry = Entry.objects.filter(player_id=player_id, tournament__day=today).first()
    return Record(entry, streak(costs_by_day(player_id), today))


def costs_by_day(player_id: int | None) -> dict[date, float]:
    """The cost of mistakes on each daily deal that a player finished on its own day."""
    if player_id is None:
        return {}
    finished = Entry.objects.competing().filter(
        player_id=player_id, tournament__kind=Kind.DAILY, finished_at__isnull=False
    )
    days = finished.values_list("tournament__day", "cost")
    return {day: in_bets(cost) for day, cost in days if day}


def streak(costs: dict[date, float], today: date) -> int:
    """The days played in a row. Until today's deal is played, yesterday's keeps the run alive."""
    last = today if today in costs else today - timedelta(days=1)
    run = takewhile(costs.__contains__, (last - timedelta(days=back) for back in count()))
    return len(list(run))


def past_days(costs: dict[date, float], today: date, days: int) -> list[PastDay]:
    """Some days before today, the latest first."""
    earlier = (today - timedelta(days=back) for back in range(1, days + 1))
    return [PastDay(day, costs.get(day)) for day in earlier]


def share_line(day: date, hands: list[GradedHand], link: str) -> str:
    """A line to copy. It marks each hand right or wrong, and names no card and no move."""
    squares = "".join("🟥" if hand.cost else "🟩" for hand in hands)
    right = sum(not hand.cost for hand in hands)
    return f"Blackjack daily deal {day} {squares} {right}/{len(hands)} {link}"
