"""The learning that a guest brings along to an account. The better of the two records is kept."""

from collections.abc import Iterator

from tables.learning.counting import progress as course
from tables.learning.lesson import progress as lesson
from tables.learning.models import CourseResult, LessonProgress
from tables.models import Player
from tables.models.coaching import DrillProgress
from tables.services import drills
from tables.services.belongings import Belongings


def _describe(guest: Player) -> Iterator[str]:
    """The parts in which a guest has made progress."""
    if LessonProgress.objects.filter(player=guest).exists():
        yield "Your progress in the first lesson"
    if DrillProgress.objects.filter(player=guest).exists():
        yield "Your weak spots and mastered squares in the drill"
    if CourseResult.objects.filter(player=guest).exists():
        yield "Your scores in the counting course"


def _bring_along(guest: Player, account: Player) -> None:
    """Add each part to the account's."""
    lesson.bring_along(guest, account)
    drills.bring_along(guest, account)
    course.bring_along(guest, account)


BELONGINGS = Belongings(_describe, _bring_along)
