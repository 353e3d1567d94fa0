"""The bookkeeper's queue: who sat where in the rounds that have just been settled."""

from django.db import models


class PendingPlay(models.Model):
    """All that a settled round's log can't say of one player, until their books are kept.

    A bankroll's rows are made under its lock, so their ids are in the order of play.
    """

    round = models.ForeignKey("RoundRecord", models.PROTECT, related_name="+", db_index=False)
    seat = models.PositiveSmallIntegerField(help_text="Their own, which names their boxes.")
    player = models.ForeignKey("Player", models.PROTECT, related_name="+", db_index=False)
    bankroll_id = models.PositiveBigIntegerField(help_text="A pretend one may be gone.")
    balance = models.PositiveBigIntegerField(help_text="After the payout.")
    version = models.PositiveBigIntegerField(help_text="The table's, at the payout.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        """The round and the seat."""
        return f"Round {self.round_id}, seat {self.seat + 1}"
