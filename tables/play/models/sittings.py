"""What a table remembers of each person: their latest sitting, and how it ended."""

from datetime import datetime, timedelta

from django.db import models

from tables.coach.sitting import SittingFigures

# How a sitting can end, besides a `Departure`.
CLOSED, LET_BACK = "closed", "let_back"
# A player alone keeps their seat for a day, but after this long away they begin a new sitting.
LONGEST_BREAK = timedelta(hours=2)


class Sitting(models.Model):
    """A player's latest stay at a table. It outlasts the seat, so that a reload still tells of it.

    Every seat has one, with no `ending`. Lock its row to change it.
    """

    table = models.ForeignKey("Table", models.CASCADE, related_name="sittings", db_index=False)
    player = models.ForeignKey("Player", models.CASCADE, related_name="+")
    revision = models.PositiveBigIntegerField(default=0, help_text="Rises with each change.")
    version = models.PositiveBigIntegerField(
        default=0, help_text="The table's, at its last round or else at its beginning."
    )
    played_at = models.DateTimeField(null=True)
    figures_json = models.TextField(blank=True, editable=False)
    ending = models.CharField(
        max_length=12, blank=True, help_text="A departure, closed or let_back."
    )
    removal_reason = models.TextField(blank=True, help_text="In the host's own words.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "player"], name="one_sitting")]

    def __str__(self) -> str:
        """The player and the table, by their numbers."""
        return f"Sitting of player {self.player_id} at table {self.table_id}"

    @property
    def figures(self) -> SittingFigures:
        """A copy of the totals so far."""
        return SittingFigures.from_text(self.figures_json)

    @figures.setter
    def figures(self, figures: SittingFigures) -> None:
        """Store the totals."""
        self.figures_json = figures.to_text()

    def has_lapsed(self, now: datetime) -> bool:
        """Whether its player has been away for so long that their next round begins a new one."""
        return self.played_at is not None and now - self.played_at > LONGEST_BREAK
