"""What the lobby asks its reader to practise, which depends on what they have done so far."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef
from django.http import HttpRequest
from django.urls import reverse

from tables.accounts.models import Player
from tables.coach.rated.rating import Rating
from tables.engine.rules import Rules
from tables.history.models.plays import Play
from tables.learning.counting.progress import BEST_SCORES
from tables.learning.counting.tries import session_tries
from tables.learning.drill.queries import rating_of
from tables.learning.drill.rated import state_of
from tables.learning.drill.services import MISSES, RUNS
from tables.learning.lesson.progress import FINISHED_HANDS
from tables.learning.lesson.script import HANDS
from tables.learning.models import CourseResult, CourseTry, DrillProgress
from tables.learning.next_step import NextStep, next_step
from tables.tournaments.models import Entry


class Practice(NamedTuple):
    """The one thing to practise, the reader's rating if any, and whether they were here before."""

    step: NextStep
    rating: Rating | None = None
    is_returning: bool = True


def practice_for(request: HttpRequest, rules: Rules, *, is_seated: bool) -> Practice:
    """The lesson for a newcomer, and the next step for anyone who has played, drilled or had it."""
    player = request.user if isinstance(request.user, Player) else None
    rating = rating_of(player) if player else state_of(request).rating
    has_begun = rating.answered or is_seated or _has_begun(request, player)
    if not has_begun and (done := len(FINISHED_HANDS.read(request))) < len(HANDS):
        return Practice(_lesson(done), is_returning=done > 0)
    return Practice(next_step(request, rules, rating), rating if rating.answered else None)


def _has_begun(request: HttpRequest, player: Player | None) -> bool:
    """Whether someone has played at a table, in a tournament, in the drill or on the course."""
    if not player:
        saved = (RUNS, MISSES, BEST_SCORES)
        return any(each.read(request) for each in saved) or bool(session_tries(request))
    play, entry, drill, course, tried = (
        Exists(model._default_manager.filter(player=OuterRef("pk")))
        for model in (Play, Entry, DrillProgress, CourseResult, CourseTry)
    )
    return Player.objects.filter(play | entry | drill | course | tried, pk=player.pk).exists()


def _lesson(done: int) -> NextStep:
    """The first lesson, of which so many hands are done."""
    why = f"{done} of {len(HANDS)} hands done" if done else "Learn it in 3 minutes"
    return NextStep("The first lesson", why, "Go on" if done else "Start", reverse("lesson"))
