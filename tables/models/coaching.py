"""What the coach stores: charts, grades, and the sums of grades that pages read."""

from django.db import models


class StoredChart(models.Model):
    """A cached chart, under its `chart_key`. Any may be deleted: it is computed again."""

    key = models.CharField(max_length=120, unique=True)
    house_edge = models.FloatField()
    chart = models.JSONField()

    def __str__(self) -> str:
        """The rules that it is for."""
        return self.key


class GradedPlay(models.Model):
    """The grades of one play. `mistakes` and `cost` leave out what the table decided."""

    play = models.OneToOneField("Play", models.CASCADE, primary_key=True, related_name="graded")
    mistakes = models.PositiveSmallIntegerField()
    cost = models.FloatField()
    unmarked = models.PositiveSmallIntegerField(default=0, help_text="Too near a shoe's end.")
    grades_json = models.TextField()

    def __str__(self) -> str:
        """The play that was graded."""
        return f"Grades of play {self.pk}"


class PlayerSum(models.Model):
    """Figures of one player's that the grader adds to. Its one constraint names its key."""

    player = models.ForeignKey("tables.Player", models.CASCADE, related_name="+", db_index=False)

    class Meta:
        """Only a base."""

        abstract = True


class PeriodSum(PlayerSum):
    """Figures for one rule set and one period of `tables.coach.periods`."""

    currency = models.CharField(max_length=10)
    period = models.PositiveIntegerField()
    rules_key = models.CharField(max_length=10)

    class Meta:
        """Only a base."""

        abstract = True


class GradeSum(PeriodSum):
    """The graded rounds of a period. `expected` is what the house edge gives on their bets."""

    rounds = models.PositiveBigIntegerField()
    damaged = models.PositiveBigIntegerField()
    decisions = models.PositiveBigIntegerField()
    hinted = models.PositiveBigIntegerField()
    mistakes = models.PositiveBigIntegerField()
    net = models.BigIntegerField()
    expected = models.FloatField()
    cost = models.FloatField()
    last_second = models.BigIntegerField(help_text="When the last round ended, in Unix time.")

    class Meta:
        """One row to a period."""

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

    cell = models.CharField(max_length=16)
    move = models.CharField(max_length=10)
    chart_move = models.CharField(max_length=10)
    times = models.PositiveBigIntegerField()
    cost = models.FloatField()
    last_round = models.BigIntegerField()

    class Meta:
        """One row to a mistake and a period."""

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

    rules_key = models.CharField(max_length=10)
    week = models.DateField()
    decisions = models.PositiveBigIntegerField()
    mistakes = models.PositiveBigIntegerField()

    class Meta:
        """One row to a week, found by player or by board."""

        constraints = [
            models.UniqueConstraint(fields=["player", "rules_key", "week"], name="one_accuracy_sum")
        ]
        indexes = [models.Index(fields=["rules_key", "week"], name="accuracy_board")]

    def __str__(self) -> str:
        """The week."""
        return f"Accuracy in the week of {self.week}"


class WeakSpot(PlayerSum):
    """A cell of the chart that a player gets wrong. Right answers in drills wear `misses` down."""

    cell = models.CharField(max_length=16)
    misses = models.PositiveBigIntegerField()

    class Meta:
        """One row to a cell."""

        constraints = [models.UniqueConstraint(fields=["player", "cell"], name="one_weak_spot")]

    def __str__(self) -> str:
        """The cell."""
        return self.cell
