"""How far a player has come in the first lesson."""

from django.db import models


class LessonProgress(models.Model):
    """The hands of the first lesson that a player has finished."""

    player = models.OneToOneField(
        "tables.Player", models.CASCADE, primary_key=True, related_name="+"
    )
    hands_done = models.PositiveSmallIntegerField(help_text="How many, unbroken from the first.")
    later_hands = models.JSONField(default=list, help_text="The numbers of those after a gap.")

    def __str__(self) -> str:
        """Whose progress."""
        return f"Lesson progress of player {self.pk}"
