"""A learner's rating, with its history."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, tzinfo
from typing import Any, NamedTuple

from tables.coach.rated.glicko import Glicko, RatedResult

PROVISIONAL_ANSWERS = 20
# A difficulty comes from a formula, and not from anyone's answers.
QUESTION_DEVIATION = 100
# An answer is one rating period, and so is each day without one.
PERIOD_SECONDS = 24 * 60 * 60
# Past the easiest and the hardest questions, more answers say nothing more.
LOWEST_RATING, HIGHEST_RATING = 100.0, 3000.0
RECENT_POINTS = 100


class RatingPoint(NamedTuple):
    """The rating at one second, with the answers and the right answers up to then."""

    second: int
    rating: int
    answered: int
    right: int

    @property
    def at(self) -> datetime:
        """The second as a time."""
        return datetime.fromtimestamp(self.second, UTC)

    def day(self, zone: tzinfo | None) -> date:
        """The date in a time zone."""
        return self.at.astimezone(zone).date()


class Rating(NamedTuple):
    """All that is kept of someone's rated answers, and their best run.

    `history` has a point for each recent answer, and for the last of each earlier day.
    """

    glicko: Glicko = Glicko()
    answered: int = 0
    right: int = 0
    history: tuple[RatingPoint, ...] = ()
    best_run: int = 0

    def __str__(self) -> str:
        """The rating as it is shown, with a question mark while it is provisional."""
        return f"{self.value}{'?' * self.is_provisional}"

    @property
    def value(self) -> int:
        """The rating in whole points."""
        return round(self.glicko.value)

    @property
    def answers_needed(self) -> int:
        """How many more answers it takes before the rating is established."""
        return max(PROVISIONAL_ANSWERS - self.answered, 0)

    @property
    def is_provisional(self) -> bool:
        """Whether it rests on too few answers to be ranked."""
        return self.answers_needed > 0

    def after(self, difficulty: int, is_right: bool, now: datetime) -> "Rating":
        """The rating after one more answer. Days are those of the time zone of `now`."""
        second = int(now.timestamp())
        away = max(second - self.history[-1].second, 0) if self.history else 0
        result = RatedResult(difficulty, QUESTION_DEVIATION, is_right)
        glicko = self.glicko.idle(away / PERIOD_SECONDS).after([result])
        glicko = glicko._replace(value=min(max(glicko.value, LOWEST_RATING), HIGHEST_RATING))
        answered, right = self.answered + 1, self.right + is_right
        points = (*self.history, RatingPoint(second, round(glicko.value), answered, right))
        return Rating(glicko, answered, right, _thinned(points, now.tzinfo), self.best_run)

    @staticmethod
    def from_json(stored: Sequence[Any]) -> "Rating":
        """Read back the lists that JSON makes of one."""
        glicko, answered, right, history, best_run = stored
        points = tuple(RatingPoint(*point) for point in history)
        return Rating(Glicko(*glicko), answered, right, points, best_run)


def _thinned(points: tuple[RatingPoint, ...], zone: tzinfo | None) -> tuple[RatingPoint, ...]:
    """A history without the point that is no longer recent, unless that ended its day."""
    if len(points) <= RECENT_POINTS:
        return points
    oldest, following = points[-RECENT_POINTS - 1], points[-RECENT_POINTS]
    if oldest.day(zone) != following.day(zone):
        return points
    return points[: -RECENT_POINTS - 1] + points[-RECENT_POINTS:]
