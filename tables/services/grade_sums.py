"""The released names of the grade sums, which live in `tables.models`."""

from tables.models.additions import LATEST, Additions
from tables.models.grade_sums import Sums
from tables.models.play_grades import PlayGrades as Marked

__all__ = ["LATEST", "Additions", "Marked", "Sums"]
