"""What learning holds on a person: their progress in the lesson, the drill and the course."""

from collections.abc import Iterator

from tables.accounts.holdings import ExportSection, Holdings
from tables.accounts.models import Player
from tables.learning.counting import progress as course
from tables.learning.drill import services as drill
from tables.learning.lesson import progress as lesson
from tables.learning.models import CourseResult, DrillProgress, LessonProgress


class LearningHoldings(Holdings):
    """Where a guest and an account both have a record, the better is kept."""

    def export(self, player: Player) -> Iterator[ExportSection]:
        """Progress in each part."""
        drilled = DrillProgress.objects.filter(player=player).values_list("runs", flat=True)
        runs = (drilled.first() or {}).items()
        yield ExportSection("drill", ({"square": key, "right_in_a_row": run} for key, run in runs))
        yield ExportSection("lesson", lesson.own_data(player))
        yield ExportSection("counting", course.own_results(player))

    def describe(self, guest: Player) -> Iterator[str]:
        """The parts in which a guest has made progress."""
        if LessonProgress.objects.filter(player=guest).exists():
            yield "Your progress in the first lesson"
        if DrillProgress.objects.filter(player=guest).exists():
            yield "Your weak spots and mastered squares in the drill"
        if CourseResult.objects.filter(player=guest).exists():
            yield "Your scores in the counting course"

    def bring_along(self, guest: Player, account: Player) -> list[str]:
        """Add each part to the account's."""
        lesson.bring_along(guest, account)
        drill.bring_along(guest, account)
        course.bring_along(guest, account)
        return []


HOLDINGS = LearningHoldings()
