"""How far a player has come in the first lesson."""

from django.db import models


class LessonProgress(models.Model):
    """The furthest that a player has played the first lesson."""

    player = models.OneToOneField(
        "tables.Player", models.CASCADE, primary_key=True, related_name="+"
    )
    hands_done = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        """Whose progress."""
        return f"Lesson progress of player {self.pk}"
