"""Progress through the counting course."""

from django.conf import settings
from django.db import models


class CourseResult(models.Model):
    """A player's best score at one step of the course, in one counting system."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="course_results", db_index=False
    )
    system = models.CharField(max_length=20)
    step = models.CharField(max_length=20)
    passed = models.BooleanField()
    right = models.PositiveSmallIntegerField()
    asked = models.PositiveSmallIntegerField()
    seconds = models.FloatField(null=True, help_text="Only where the step is timed.")
    tried_at = models.DateTimeField(help_text="The last try, whether or not it was the best.")

    class Meta:
        """Only the best is kept."""

        constraints = [
            models.UniqueConstraint(fields=["player", "system", "step"], name="one_course_result")
        ]

    def __str__(self) -> str:
        """The step and the system."""
        return f"{self.step} in {self.system}"
