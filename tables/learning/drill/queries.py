"""Ratings for other pages: a player's own, its history as a chart, and the leaderboard."""

from typing import NamedTuple

from django.db.models import QuerySet, Window
from django.db.models.functions import Rank, Round
from django.utils import timezone
from django.utils.formats import date_format

from tables.accounts.models import Player
from tables.coach.rated.rating import PROVISIONAL_ANSWERS, Rating
from tables.common.line_chart import Dot, Line, LineChart, evenly_spaced, round_levels
from tables.history.queries.leaderboards import IS_LISTED, PLACES, is_listed
from tables.learning.models import DrillRating

# Up to so many days, the chart has a point for each recent answer.
FEW_DAYS = 4


class RatingRow(NamedTuple):
    """A player's place. Equal ratings share a rank, and one who is not on the board has none."""

    rank: int | None
    name: str
    rating: int
    answered: int
    best_run: int

    @property
    def answers_needed(self) -> int:
        """How many more answers it takes to be ranked."""
        return max(PROVISIONAL_ANSWERS - self.answered, 0)


def rating_of(player: Player) -> Rating:
    """A player's rating. Until they have `answered`, it is only the one that everyone starts at."""
    row = DrillRating.objects.filter(player=player).defer("dealt").first()
    return row.read() if row else Rating()


def rating_chart(rating: Rating) -> LineChart | None:
    """The rating by day, or by answer while there are few days. One point makes no chart."""
    zone = timezone.get_current_timezone()
    days = {point.day(zone): point for point in rating.history}
    points = list(days.values() if len(days) > FEW_DAYS else rating.history)
    if len(points) < 2:
        return None
    values = [point.rating for point in points]
    line = evenly_spaced(values)
    ends = (points[0], points[-1])
    return LineChart(
        description=f"The rating went from {values[0]} to {values[-1]}. Highest: {max(values)}.",
        lines=[Line(line)],
        dots=[Dot(line[-1], name=str(rating))],
        grid=round_levels(min(values), max(values), "{:.0f}".format, finest=10, gaps=3),
        x_labels=[
            date_format(end.day(zone), "j M Y") if len(days) > 1 else f"Answer {end.answered}"
            for end in ends
        ],
    )


def rating_board() -> list[RatingRow]:
    """The highest ratings that are not provisional."""
    rows = (
        _ranked()
        .annotate(rank=Window(Rank(), order_by=Round("rating").desc()))
        .order_by("rank", "-answered", "player_id")
        .values_list("rank", "player__username", "rating", "answered", "best_run")
    )
    return [
        RatingRow(rank, name, round(value), *rest) for rank, name, value, *rest in rows[:PLACES]
    ]


def rating_place(player: Player) -> RatingRow:
    """Where a player stands, however far down."""
    own = rating_of(player)
    is_ranked = is_listed(player) and not own.is_provisional
    rank = _ranked().filter(rating__gte=own.value + 0.5).count() + 1 if is_ranked else None
    return RatingRow(rank, player.username, own.value, own.answered, own.best_run)


def _ranked() -> QuerySet[DrillRating]:
    """The ratings that take part in the board."""
    return DrillRating.objects.filter(IS_LISTED, answered__gte=PROVISIONAL_ANSWERS)
