"""The running result under one rule set, for a bankroll that several rule sets share."""

from itertools import accumulate
from typing import NamedTuple

from tables.accounts.models import Player
from tables.history.models.plays import Play
from tables.history.queries.coaching import graded_periods
from tables.history.queries.selection import Selection
from tables.history.queries.statistics import MOST_POINTS, Point

MOST_ROUNDS_READ = 5000


class ResultCourse(NamedTuple):
    """The net result from 0. A long course has a point for each period of time with play in it."""

    points: list[Point]
    is_by_period: bool


def result_course(player: Player, selection: Selection, *, rounds: int, net: int) -> ResultCourse:
    """The course of a selection that is known to hold so many rounds, with this net result."""
    plays = Play.objects.filter(
        selection.during(),
        player=player,
        currency=selection.currency,
        rules_key=selection.rules_key,
    ).order_by("ended_at", "id")
    if rounds <= MOST_ROUNDS_READ:
        ids, nets = zip(*plays.values_list("id", "net"), strict=True)
        totals = list(accumulate(nets))
        places = {(len(ids) - 1) * step // MOST_POINTS for step in range(MOST_POINTS + 1)}
        places |= {totals.index(max(totals)), totals.index(min(totals))}
        chosen = {ids[place]: totals[place] for place in sorted(places)}
        times = dict(Play.objects.filter(pk__in=chosen).values_list("pk", "ended_at"))
        points = [Point(times[pk], total) for pk, total in chosen.items()]
        return ResultCourse([Point(points[0].at, 0), *points], is_by_period=False)
    periods = graded_periods(player, selection)
    totals = list(accumulate(period.net for period in periods))
    points = [Point(period.ended_at, total) for period, total in zip(periods, totals, strict=True)]
    times_of = plays.values_list("ended_at", flat=True)
    # The last point is exact even while some rounds wait to be graded.
    ends = Point(times_of[0], 0), Point(times_of.reverse()[0], net)
    return ResultCourse([ends[0], *points[:-1], ends[1]], is_by_period=True)
