"""Asking the solver for the values that the grader left out, when somebody wants to see them."""

from tables.coach.advice import Advice
from tables.coach.grade import Grade
from tables.coach.situation import Situation
from tables.models import Play
from tables.reports.grades import grades_of, with_values
from tables.services.solver import CoachUnavailableError, Worker, advice_for_page, wait_for

# A download may ask thousands of questions, so it has a worker that no page waits for.
DOWNLOADS: Worker[Situation, Advice] = Worker("--low-priority", most_waiting=200, patience=90)


def advice_for_download(situation: Situation) -> Advice:
    """Advice for a player's own data. It blocks the request's own thread."""
    return wait_for(DOWNLOADS.ask(situation))


def valued_grades(play: Play) -> list[Grade] | None:
    """A play's grades with every value, or as they are stored if the solver is busy."""
    grades = grades_of(play)
    try:
        return grades and with_values(play, grades, advice_for_page)
    except CoachUnavailableError:
        return grades
