"""A player's part in a settled round: the rows that history and statistics read."""

from django.db import models

from tables.models.bank import CURRENCIES


class Play(models.Model):
    """One seat's result. It loses its player when their account is deleted."""

    round = models.ForeignKey("RoundRecord", models.PROTECT, related_name="plays", db_index=False)
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        "Player", models.SET_NULL, null=True, related_name="plays", db_index=False
    )
    rules_key = models.CharField("rules", max_length=10)
    currency = models.CharField(max_length=10, choices=CURRENCIES)
    bet = models.PositiveBigIntegerField("first bet")
    staked = models.PositiveBigIntegerField()
    net = models.BigIntegerField()
    balance = models.PositiveBigIntegerField("balance after")
    ended_at = models.DateTimeField()
    is_graded = models.BooleanField(default=False)

    class Meta:
        """A seat is settled once."""

        constraints = [models.UniqueConstraint(fields=["round", "seat"], name="one_settlement")]
        indexes = [
            models.Index(fields=["player", "id"], name="plays_by_player"),
            models.Index(
                fields=["player", "id"], condition=models.Q(is_graded=False), name="plays_to_grade"
            ),
        ]

    def __str__(self) -> str:
        """The round and the seat."""
        return f"Round {self.round_id}, seat {self.seat + 1}"
