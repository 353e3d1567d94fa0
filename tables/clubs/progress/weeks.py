"""A member's accuracy and rating, week by week since they joined."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from django.db.models import Sum
from django.utils import timezone
from django.utils.formats import date_format

from tables.clubs.models.clubs import Member
from tables.coach.rated.rating import PROVISIONAL_ANSWERS, RatingPoint
from tables.common.line_chart import Dot, Line, LineChart, Point, round_levels
from tables.history.models.grades import AccuracySum
from tables.history.models.summaries import week_of
from tables.learning.drill.queries import rating_of
from tables.tournaments.models import Entry
from tables.tournaments.queries.profile import Decisions

MOST_WEEKS = 52
WEEK = timedelta(weeks=1)


class Week(NamedTuple):
    """A week from a Monday in UTC: its decisions, its rated answers, and the rating at its end."""

    monday: date
    decisions: Decisions
    answers: int
    rating: int | None
    is_provisional: bool


def weeks_of(member: Member) -> list[Week]:
    """Each week since the member joined, up to a year of them, the oldest first."""
    now = timezone.now()
    last = week_of(now)
    first = max(week_of(member.joined_at or now), last - (MOST_WEEKS - 1) * WEEK)
    decisions, history = _decisions(member, first), rating_of(member.player).history
    weeks = []
    for monday in (first + number * WEEK for number in range((last - first) // WEEK + 1)):
        before, after = _rating_before(history, monday), _rating_before(history, monday + WEEK)
        answered = after.answered if after else 0
        weeks.append(
            Week(
                monday,
                decisions.get(monday, Decisions(0, 0)),
                answers=answered - (before.answered if before else 0),
                rating=after.rating if after else None,
                is_provisional=answered < PROVISIONAL_ANSWERS,
            )
        )
    return weeks


def accuracy_by_week(weeks: Sequence[Week]) -> LineChart | None:
    """The share of decisions that were right, in the weeks that had any."""
    shares = [100 * week.decisions.accuracy if week.decisions.made else None for week in weeks]
    return _chart("Accuracy", weeks, shares, "{:.0f}%".format, finest=5)


def rating_by_week(weeks: Sequence[Week]) -> LineChart | None:
    """The rating at the end of each week."""
    return _chart("The rating", weeks, [week.rating for week in weeks], "{:.0f}".format, finest=10)


def _decisions(member: Member, first: date) -> dict[date, Decisions]:
    """The decisions at tables and in tournaments, as the profile counts them."""
    sums = AccuracySum.objects.filter(player=member.player_id, week__gte=first).values_list("week")
    counted = list(sums.annotate(Sum("decisions"), Sum("mistakes")))
    entries = Entry.objects.filter(
        player=member.player_id, is_practice=False, joined_at__gte=_start_of(first)
    )
    counted += [
        (week_of(joined), decisions, mistakes)
        for joined, decisions, mistakes in entries.values_list("joined_at", "decisions", "mistakes")
    ]
    made, wrong = Counter[date](), Counter[date]()
    for monday, decisions, mistakes in counted:
        made[monday] += int(decisions)
        wrong[monday] += int(mistakes)
    return {monday: Decisions(made[monday], wrong[monday]) for monday in made}


def _rating_before(history: Sequence[RatingPoint], monday: date) -> RatingPoint | None:
    """The rating as a week began."""
    second = _start_of(monday).timestamp()
    return next((point for point in reversed(history) if point.second < second), None)


def _start_of(monday: date) -> datetime:
    """The moment at which a week begins."""
    return datetime.combine(monday, time(), UTC)


def _chart(
    name: str,
    weeks: Sequence[Week],
    values: Sequence[float | None],
    label: Callable[[float], str],
    *,
    finest: int,
) -> LineChart | None:
    """A line through the weeks that have a value. One point makes no chart."""
    points = [Point(x, y) for x, y in enumerate(values) if y is not None]
    if len(points) < 2:
        return None
    heights = [point.y for point in points]
    return LineChart(
        description=f"{name} went from {label(heights[0])} to {label(heights[-1])}.",
        lines=[Line(points)],
        dots=[Dot(point, name=label(point.y)) for point in points],
        # A flat line needs some room, and there is none above a perfect score or below 0.
        grid=round_levels(max(min(heights) - 1, 0), max(heights), label, finest=finest, gaps=3),
        x_labels=[date_format(week.monday, "j M") for week in (weeks[0], weeks[-1])],
        right=len(weeks) - 1,
    )
