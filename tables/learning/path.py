"""The path of learning: the lesson, the three tables of the chart, then counting."""

from typing import NamedTuple

from django.http import HttpRequest
from django.urls import reverse

from tables.coach.cells import Section
from tables.coach.mastery import Mastery, MasteryTable
from tables.engine.rules import Rules
from tables.learning.counting.progress import course_progress
from tables.learning.lesson.progress import FINISHED_HANDS
from tables.learning.lesson.script import HANDS
from tables.strategy.rules_form import rules_query

_ABOUT = {
    Section.HARD: "Hands with no ace that counts 11. Most decisions are these.",
    Section.SOFT: "Hands with an ace that counts 11, which one card can't bust.",
    Section.PAIR: "Which pairs to split, and against what.",
}


class PathPart(NamedTuple):
    """One part of the path, and how much of it the learner has done."""

    title: str
    about: str
    address: str
    done: int
    total: int
    unit: str
    action: str
    table: MasteryTable | None = None
    note: str = ""

    @property
    def is_done(self) -> bool:
        """Whether nothing of it is left."""
        return self.done >= self.total


def path_parts(request: HttpRequest, rules: Rules, mastery: Mastery) -> list[PathPart]:
    """The reader's path, with the chart of these rules."""
    return [
        _lesson(len(FINISHED_HANDS.read(request))),
        *(_drill(rules, table) for table in mastery.tables),
        _counting(request),
    ]


def next_part(path: list[PathPart]) -> PathPart | None:
    """What to do next. Someone who has begun a later part is not sent back to the lesson."""
    skips_lesson = any(part.done for part in path[1:])
    return next((part for part in path[skips_lesson:] if not part.is_done), None)


def _lesson(done: int) -> PathPart:
    """The first lesson."""
    about = "Six hands in three minutes: the goal, the cards and each move. No account is needed."
    action = {0: "Start the lesson", len(HANDS): "Play it again"}.get(done, "Go on with the lesson")
    return PathPart("The first lesson", about, reverse("lesson"), done, len(HANDS), "hands", action)


def _drill(rules: Rules, table: MasteryTable) -> PathPart:
    """The drill of one table of the chart."""
    return PathPart(
        title=table.title,
        about=_ABOUT[table.section],
        address=reverse("drill", query={**rules_query(rules), "only": table.section}),
        done=table.mastered,
        total=table.total,
        unit="squares mastered",
        action=f"Drill {table.title.lower()}",
        table=table,
    )


def _counting(request: HttpRequest) -> PathPart:
    """The counting course."""
    course = course_progress(request)
    return PathPart(
        title="Counting cards",
        about="Keep track of the shoe, and bet more when it favours you.",
        address=reverse("counting"),
        done=course.passed,
        total=course.total,
        unit="steps passed" + f" in {course.name}" * course.has_begun,
        action="Open the course",
        note=course.elsewhere,
    )
