"""What learning holds on a person: their progress in the lesson, the drill and the course."""

from collections.abc import Iterator

from tables.accounts.models import Player
from tables.accounts.personal_data import ExportSection, PersonalData
from tables.learning.counting.progress import BEST_SCORES
from tables.learning.counting.tries import bring_tries_along, exported_tries
from tables.learning.drill.queries import rating_of
from tables.learning.drill.rated import DRILL_STATE
from tables.learning.drill.services import MISSES, RUNS
from tables.learning.lesson.progress import FINISHED_HANDS
from tables.learning.models import (
    CourseResult,
    CourseTry,
    DrillProgress,
    DrillRating,
    LessonProgress,
)


class LearningData(PersonalData):
    """Where a guest and an account both have a record, the better is kept."""

    def export(self, player: Player) -> Iterator[ExportSection]:
        """Progress in each part."""
        runs = RUNS.load(player).items()
        yield ExportSection("drill", ({"square": key, "right_in_a_row": run} for key, run in runs))
        rating = rating_of(player)
        figures = DrillRating.fields_of(rating)
        del figures["history"]
        yield ExportSection("rating", [figures] if rating.answered or rating.best_run else [])
        points = (
            {
                "at": point.at,
                "rating": point.rating,
                "answered": point.answered,
                "right": point.right,
            }
            for point in rating.history
        )
        yield ExportSection("rating_history", points)
        lesson = LessonProgress.objects.filter(player=player)
        yield ExportSection("lesson", lesson.values("hands_done", "later_hands"))
        fields = ("system", "step", "passed", "right", "asked", "seconds", "tried_at")
        results = CourseResult.objects.filter(player=player).order_by("id")
        yield ExportSection("counting", results.values(*fields))
        yield ExportSection("counting_tries", exported_tries(player))

    def describe(self, guest: Player) -> Iterator[str]:
        """The parts in which a guest has made progress."""
        if LessonProgress.objects.filter(player=guest).exists():
            yield "Your progress in the first lesson"
        if DrillProgress.objects.filter(player=guest).exists():
            yield "Your weak spots and mastered squares in the drill"
        if (rating := rating_of(guest)).answered:
            yield f"Your rating of {rating.value}, unless the account has its own"
        if rating.best_run:
            yield f"Your best run of {rating.best_run}"
        if any(model.objects.filter(player=guest).exists() for model in (CourseResult, CourseTry)):
            yield "Your scores in the counting course"

    def bring_along(self, guest: Player, account: Player) -> list[str]:
        """Add each part to the account's."""
        for saved in (FINISHED_HANDS, MISSES, RUNS, DRILL_STATE, BEST_SCORES):
            saved.bring_along(guest, account)
        bring_tries_along(guest, account)
        return []


PERSONAL_DATA = LearningData()
