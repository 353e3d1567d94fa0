"""What learners have achieved."""

from tables.learning.models.course import CourseResult
from tables.learning.models.lesson import LessonProgress

__all__ = ["CourseResult", "LessonProgress"]
