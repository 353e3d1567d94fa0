"""A learner's speed and accuracy by day, in their own time zone."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from django.db.models import BigIntegerField, Case, F, Min, Q, Sum, Value, When
from django.db.models.functions import Least
from django.http import HttpRequest
from django.utils import timezone
from django.utils.formats import date_format

from tables.accounts.models import Player
from tables.coach.systems import WITH_ACES, CountSystem
from tables.common.line_chart import Dot, Line, LineChart, Point, round_levels
from tables.learning.counting.countdown import ABANDONED
from tables.learning.counting.steps import COUNTDOWN, EXAM, PAIRS, PRACTICE
from tables.learning.counting.tries import session_tries
from tables.learning.models import CourseTry

# The charts end on the day of the last try, and hold at most so many days.
MOST_DAYS = 90
# With more days than this on a chart, dots would hide its lines.
MOST_DOTS = 31
# A chart's summary compares the first and the last so many days with a try.
DAYS_COMPARED = 3
# A few countdowns make a day's accuracy jump about, so its line averages so many days each way.
SMOOTHING = 3
_DAY = 24 * 60 * 60
_STYLES = ("", "series-2", "series-4")


class WorkKind(StrEnum):
    """What shares a line on the chart of accuracy. A shoe's answers would swamp a countdown's."""

    COUNTDOWNS = "Countdowns"
    DRILLS = "Drills"
    TABLE = "At the table"

    @staticmethod
    def of(step: str) -> "WorkKind":
        """The kind of the step with this key."""
        if step in (COUNTDOWN.key, PAIRS.key):
            return WorkKind.COUNTDOWNS
        return WorkKind.TABLE if step in (EXAM.key, PRACTICE) else WorkKind.DRILLS


class StepDay(NamedTuple):
    """Some tries at one step on one day: their answers, and their fastest right countdown."""

    day: date
    step: str
    right: int
    asked: int
    fastest: float | None


class Trend(NamedTuple):
    """A chart by day, whose legend says how far each line has moved."""

    title: str
    about: str
    chart: LineChart


Series = Mapping[str, Mapping[date, float]]


def trends(request: HttpRequest, system: CountSystem) -> list[Trend]:
    """The charts of someone's tries in a system, with or without its side count."""
    work = step_days(request, system)
    if not work:
        return []
    days = min(each.day for each in work), max(each.day for each in work)
    speed = _chart("Speed", _speeds(work), days, "{:.0f} s".format)
    accuracy = _chart("Accuracy", _accuracies(work), days, "{:.0f}%".format, SMOOTHING)
    charts = [
        ("Speed", "Seconds a deck, in each day's fastest right countdown.", speed),
        (
            "Accuracy",
            "Each day's share of right answers. Past a week, lines are smoothed.",
            accuracy,
        ),
    ]
    return [Trend(title, about, chart) for title, about, chart in charts if chart]


def step_days(request: HttpRequest, system: CountSystem) -> list[StepDay]:
    """The work of the days that are charted. A day and step may come more than once."""
    names = (system.key, system.key + WITH_ACES)
    if isinstance(request.user, Player):
        return _summed(request.user, names)
    work = [
        StepDay(
            timezone.localdate(each.tried_at),
            each.step,
            each.right,
            each.asked,
            each.seconds if each.right else None,
        )
        for each in session_tries(request)
        if each.system in names
    ]
    return [each for each in work if (work[-1].day - each.day).days < MOST_DAYS]


def _summed(player: Player, systems: Sequence[str]) -> list[StepDay]:
    """A player's tries, added up by the database."""
    rows = CourseTry.objects.filter(player=player, system__in=systems)
    latest = rows.order_by("-second").first()
    if latest is None:
        return []
    first = timezone.localdate(latest.tried_at) - timedelta(MOST_DAYS - 1)
    midnights = [_midnight(first + timedelta(number)) for number in range(MOST_DAYS + 1)]
    sums = (
        rows.filter(second__gte=midnights[0], second__lt=midnights[-1])
        .annotate(day=_day_number(midnights))
        .values_list("day", "step")
        .annotate(Sum("right"), Sum("asked"), fastest=Min("seconds", filter=Q(right__gt=0)))
    )
    return [StepDay(first + timedelta(day), *rest) for day, *rest in sums]


def _midnight(day: date) -> int:
    """The second at which a day begins for the reader."""
    return int(datetime.combine(day, time(), timezone.get_current_timezone()).timestamp())


def _day_number(midnights: Sequence[int]) -> Case:
    """Which day a try was on. For a time zone SQLite would call Python on each row, so divide.

    Days are 24 hours long, but for the last one of each run between changes of the clocks.
    """
    runs = groupby(range(len(midnights) - 1), lambda day: midnights[day] - day * _DAY)
    lasts = [(origin, max(days)) for origin, days in runs]
    whens = [
        When(second__lt=midnights[last + 1], then=Least((F("second") - origin) / _DAY, Value(last)))
        for origin, last in lasts
    ]
    return Case(*whens, output_field=BigIntegerField())


def _speeds(work: Sequence[StepDay]) -> Series:
    """Each day's fastest right count, at each of the two timed steps."""
    fastest: dict[str, dict[date, float]] = {COUNTDOWN.key: {}, PAIRS.key: {}}
    for day, step, _, _, seconds in work:
        if step in fastest and seconds is not None and seconds < ABANDONED:
            fastest[step][day] = min(seconds, fastest[step].get(day, seconds))
    return {"Countdown": fastest[COUNTDOWN.key], "Pairs": fastest[PAIRS.key]}


def _accuracies(work: Sequence[StepDay]) -> Series:
    """Each day's percentage of right answers, in each kind of work."""
    kinds: dict[str, dict[date, list[StepDay]]] = {kind: defaultdict(list) for kind in WorkKind}
    for each in work:
        if each.asked:
            kinds[WorkKind.of(each.step)][each.day].append(each)
    return {
        kind: {
            day: 100 * sum(each.right for each in done) / sum(each.asked for each in done)
            for day, done in days.items()
        }
        for kind, days in kinds.items()
    }


def _chart(
    title: str,
    series: Series,
    days: tuple[date, date],
    label: Callable[[float], str],
    smoothing: int = 0,
) -> LineChart | None:
    """A line for each series that has a value, from one day to another."""
    first, span = days[0], (days[1] - days[0]).days
    # Within a single week, an average would flatten all that there is to see.
    reach = smoothing if span > 2 * smoothing else 0
    lines: list[Line] = []
    dots: list[Dot] = []
    for (name, values), style in zip(series.items(), _STYLES, strict=False):
        by_day = sorted(values.items())
        # A lone day stands in the middle.
        points = [Point((day - first).days if span else 0.5, value) for day, value in by_day]
        marked = [
            Dot(
                point,
                style + " pale" * bool(reach),
                f"{name}, {date_format(day, 'j M')}: {label(value)}",
            )
            for point, (day, value) in zip(points, by_day, strict=True)
        ]
        if points:
            lines.append(Line(_averaged(points, reach), style, f"{name}: {_change(points, label)}"))
            dots += marked if span <= MOST_DOTS else marked[-1:]
    if not lines:
        return None
    heights = [*(point.y for line in lines for point in line.points), *(e.point.y for e in dots)]
    middle = [first + timedelta(span // 2)] * (span % 2 == 0)
    named = [date_format(day, "j M") for day in (first, *middle, days[1])]
    return LineChart(
        description=f"{title} by day. {'. '.join(line.name for line in lines)}.",
        lines=lines,
        dots=dots,
        legend=lines,
        # A flat line needs some room, and there is none above a perfect score or below 0.
        grid=round_levels(max(min(heights) - 1, 0), max(heights), label, finest=5),
        x_labels=named if span else ["", named[0], ""],
        right=span or 1,
    )


def _averaged(points: Sequence[Point], reach: int) -> list[Point]:
    """Each point at the average height of those within so many days of it."""
    return [
        Point(x, fmean(near.y for near in points if abs(near.x - x) <= reach)) for x, _ in points
    ]


def _change(points: Sequence[Point], label: Callable[[float], str]) -> str:
    """How a line began and ended, each as the average of a few days so that one can't mislead."""
    days = min(DAYS_COMPARED, len(points) // 2)
    if not days:
        return label(points[0].y)
    ends = (points[:days], points[-days:])
    return " to ".join(label(fmean(point.y for point in end)) for end in ends)
