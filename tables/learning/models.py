"""What learners have achieved in the lesson, the drill and the counting course."""

from datetime import UTC, datetime
from typing import Any

from django.conf import settings
from django.db import models

from tables.coach.rated.rating import Rating

# Ten tags such as -11.5, and a side count.
LONGEST_SYSTEM = 70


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


class CourseResult(models.Model):
    """A player's best score at one step of the course, in one counting system."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="course_results", db_index=False
    )
    system = models.CharField(max_length=LONGEST_SYSTEM)
    step = models.CharField(max_length=20)
    passed = models.BooleanField()
    right = models.PositiveSmallIntegerField()
    asked = models.PositiveSmallIntegerField()
    seconds = models.FloatField(null=True, help_text="Only where the step is timed.")
    tried_at = models.DateTimeField(help_text="The last try, whether or not it was the best.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "system", "step"], name="one_course_result")
        ]

    def __str__(self) -> str:
        """The step and the system."""
        return f"{self.step} in {self.system}"


class CourseTry(models.Model):
    """One finished try at a step of the course, or one shoe at the practice table."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="course_tries", db_index=False
    )
    token = models.CharField(max_length=32, help_text="The same for each send of its last answer.")
    second = models.BigIntegerField(help_text="When it ended, in seconds since 1970.")
    system = models.CharField(max_length=LONGEST_SYSTEM, help_text="With any side count.")
    step = models.CharField(max_length=20)
    passed = models.BooleanField()
    right = models.PositiveIntegerField()
    asked = models.PositiveIntegerField()
    seconds = models.FloatField(null=True, help_text="A countdown's seconds for each deck.")
    speed = models.FloatField(null=True, help_text="Its cards a second, or 0 if self-paced.")
    decks = models.PositiveSmallIntegerField(null=True, help_text="The decks that it counted.")
    at_a_time = models.PositiveSmallIntegerField(null=True, help_text="Its cards at a time.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "token"], name="one_course_try")]
        indexes = [models.Index(fields=["player", "second"], name="course_tries_by_time")]

    def __str__(self) -> str:
        """The step and the system."""
        return f"A try at {self.step} in {self.system}"

    @property
    def tried_at(self) -> datetime:
        """When it ended."""
        return datetime.fromtimestamp(self.second, UTC)


class DrillRating(models.Model):
    """A player's rating in the drill, their best run, and the questions that they were dealt."""

    player = models.OneToOneField(
        "tables.Player", models.CASCADE, primary_key=True, related_name="+"
    )
    rating = models.FloatField(db_index=True)
    deviation = models.FloatField()
    volatility = models.FloatField()
    answered = models.PositiveIntegerField()
    right = models.PositiveIntegerField()
    history = models.JSONField(help_text="The rating after recent answers, and each earlier day.")
    best_run = models.PositiveSmallIntegerField()
    dealt = models.JSONField(default=dict, help_text="The questions in play, and any run.")

    def __str__(self) -> str:
        """Whose rating."""
        return f"Drill rating of player {self.pk}"

    def read(self) -> Rating:
        """The rating that it holds."""
        glicko = self.rating, self.deviation, self.volatility
        return Rating.from_json([glicko, self.answered, self.right, self.history, self.best_run])

    @staticmethod
    def fields_of(rating: Rating) -> dict[str, Any]:
        """A rating as the fields of a row."""
        return {
            "rating": rating.glicko.value,
            "deviation": rating.glicko.deviation,
            "volatility": rating.glicko.volatility,
            "answered": rating.answered,
            "right": rating.right,
            "history": rating.history,
            "best_run": rating.best_run,
        }


class DrillProgress(models.Model):
    """The squares of the chart that a player has answered rightly in drills."""

    player = models.OneToOneField(
        "tables.Player", models.CASCADE, primary_key=True, related_name="+"
    )
    runs = models.JSONField(default=dict, help_text="Right answers in a row, by cell and move.")
    last_deal = models.CharField(max_length=32, blank=True, default="")

    class Meta:
        # Its table is older than this app.
        app_label = "tables"

    def __str__(self) -> str:
        """Whose progress."""
        return f"Drill progress of player {self.pk}"
