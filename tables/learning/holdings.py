"""The learning that a guest brings along to an account. The better of the two records is kept."""

from collections.abc import Iterator

from tables.accounts.holdings import Belongings
from tables.accounts.models import Player
from tables.learning.counting import progress as course
from tables.learning.drill import services as drill
from tables.learning.lesson import progress as lesson
from tables.learning.models import CourseResult, DrillProgress, LessonProgress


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
    drill.bring_along(guest, account)
    course.bring_along(guest, account)


BELONGINGS = Belongings(_describe, _bring_along)
