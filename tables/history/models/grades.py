"""Stored grades, and the sums of them that pages read."""

import json
from typing import ClassVar

from django.db import models

from tables.coach.grade import Grade

# Raise this when a grade's row or a sum changes its meaning, or gains a figure that is not 0 for
# every earlier round, and no migration can work it out. The grader then brings each player's up to
# date. Version 1 lacks the columns that have a `db_default`, except `cost_in_bets`, and versions 1
# and 2 gave no verdict with under 15 cards in the shoe.
GRADES_VERSION = 3


def read_grades(text: str) -> list[Grade]:
    """The grades in a `grades_json` of any version."""
    return [Grade.from_stored(grade) for grade in json.loads(text)]


class GradedPlay(models.Model):
    """The grades of one play. `mistakes` and `cost` leave out what the table decided."""

    play = models.OneToOneField("Play", models.CASCADE, primary_key=True, related_name="graded")
    mistakes = models.PositiveSmallIntegerField()
    cost = models.FloatField()
    cost_in_bets = models.FloatField(db_default=0, help_text="That cost, over the first bet.")
    unmarked = models.PositiveSmallIntegerField(default=0, help_text="Too near a shoe's end.")
    grades_json = models.TextField()
    version = models.PositiveSmallIntegerField(default=GRADES_VERSION, db_default=1)
    player = models.ForeignKey(
        "Player",
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="Only on a play with mistakes, so that the worst are found by an index.",
        db_index=False,
    )
    decisions = models.PositiveSmallIntegerField(db_default=0)
    worst = models.FloatField(db_default=0, help_text="Its costliest mistake, in first bets.")
    expected = models.FloatField(db_default=0, help_text="What the house edge gives on its bet.")
    is_damaged = models.BooleanField(db_default=False)

    class Meta:
        indexes = [
            models.Index(
                fields=["player", "cost_in_bets", "play"],
                condition=models.Q(player__isnull=False),
                name="plays_by_cost",
            ),
            models.Index(
                fields=["player", "worst", "play"],
                condition=models.Q(player__isnull=False),
                name="plays_by_worst_mistake",
            ),
        ]

    def __str__(self) -> str:
        """The play that was graded."""
        return f"Grades of play {self.pk}"

    @property
    def grades(self) -> list[Grade]:
        """The play's decisions in order. One that was the chart's move may have no values."""
        return read_grades(self.grades_json)


class PlayerSum(models.Model):
    """A row of figures that the grader adds to. `KEY` lists the columns that identify it."""

    KEY: ClassVar[tuple[str, ...]]

    player = models.ForeignKey("tables.Player", models.CASCADE, related_name="+", db_index=False)

    class Meta:
        abstract = True


class PeriodSum(PlayerSum):
    """Figures for one rule set and one period of `tables.history.models.periods`."""

    currency = models.CharField(max_length=10)
    period = models.PositiveIntegerField()
    rules_key = models.CharField(max_length=10)

    class Meta:
        abstract = True


class GradeSum(PeriodSum):
    """The graded plays of a period. `expected` is what the house edge gives on their first bets.

    `rounds` counts each box, and `net` includes side bets.
    """

    KEY = ("player_id", "currency", "period", "rules_key")

    rounds = models.PositiveBigIntegerField()
    damaged = models.PositiveBigIntegerField()
    decisions = models.PositiveBigIntegerField()
    hinted = models.PositiveBigIntegerField()
    mistakes = models.PositiveBigIntegerField()
    net = models.BigIntegerField()
    expected = models.FloatField()
    cost = models.FloatField()
    last_second = models.BigIntegerField(help_text="When the last round ended, in Unix time.")
    unmarked = models.PositiveBigIntegerField(db_default=0, help_text="Too approximate to grade.")
    side_staked = models.PositiveBigIntegerField(db_default=0)
    side_net = models.BigIntegerField(db_default=0)
    side_cost = models.FloatField(db_default=0)
    version = models.PositiveSmallIntegerField(default=GRADES_VERSION, db_default=1)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "currency", "period", "rules_key"], name="one_grade_sum"
            )
        ]

    def __str__(self) -> str:
        """The period."""
        return f"Grades in period {self.period}"


class MistakeSum(PeriodSum):
    """How often one wrong move was made in one cell of the chart in a period."""

    KEY = (*GradeSum.KEY, "cell", "move", "chart_move")

    cell = models.CharField(max_length=16)
    move = models.CharField(max_length=10)
    chart_move = models.CharField(max_length=10)
    times = models.PositiveBigIntegerField()
    cost = models.FloatField()
    last_round = models.BigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "currency", "period", "rules_key", "cell", "move", "chart_move"],
                name="one_mistake_sum",
            )
        ]

    def __str__(self) -> str:
        """The mistake."""
        return f"{self.move} on {self.cell}"


class AccuracySum(PlayerSum):
    """Unhinted decisions in the week from a Monday in UTC, or in `ALL_TIME`."""

    KEY = ("player_id", "rules_key", "week")

    rules_key = models.CharField(max_length=10)
    week = models.DateField()
    decisions = models.PositiveBigIntegerField()
    mistakes = models.PositiveBigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "rules_key", "week"], name="one_accuracy_sum")
        ]
        indexes = [models.Index(fields=["rules_key", "week"], name="accuracy_board")]

    def __str__(self) -> str:
        """The week."""
        return f"Accuracy in the week of {self.week}"


class WeakSpot(PlayerSum):
    """A cell of the chart that a player gets wrong. Right answers in drills lower `misses`."""

    KEY = ("player_id", "cell")

    cell = models.CharField(max_length=16)
    misses = models.PositiveBigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "cell"], name="one_weak_spot")]

    def __str__(self) -> str:
        """The cell."""
        return self.cell
