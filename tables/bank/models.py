"""Bankrolls, and the ledger that explains every balance."""

from django.db import models
from django.utils import timezone

from tables.engine.money import Currency
from tables.engine.outcomes import Tally

CURRENCIES = [(currency.value, currency.title()) for currency in Currency]


class Bankroll(models.Model):
    """A player's money in one currency. One with no player is a demo table's pretend money."""

    player = models.ForeignKey(
        "Player", models.CASCADE, null=True, related_name="bankrolls", db_index=False
    )
    currency = models.CharField(max_length=10, choices=CURRENCIES)
    balance = models.BigIntegerField(default=0)
    hands_played = models.PositiveIntegerField(default=0)
    hands_won = models.PositiveIntegerField(default=0)
    hands_pushed = models.PositiveIntegerField(default=0)
    hands_lost = models.PositiveIntegerField(default=0)
    player_blackjacks = models.PositiveIntegerField(default=0)
    dealer_blackjacks = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "currency"], name="one_bankroll_a_currency"),
            models.CheckConstraint(condition=models.Q(balance__gte=0), name="no_negative_balance"),
        ]

    def __str__(self) -> str:
        """Whose money, and which."""
        return f"{self.player or 'Demo'}: {self.currency}"

    @property
    def is_pretend(self) -> bool:
        """Whether this is demo money, which has no ledger."""
        return self.player_id is None

    @property
    def is_spent(self) -> bool:
        """Whether the smallest standard bet is out of reach."""
        return self.balance < Currency(self.currency).smallest_bet

    @property
    def tally(self) -> Tally:
        """The counters together."""
        return Tally(*(getattr(self, name) for name in Tally._fields))

    @tally.setter
    def tally(self, tally: Tally) -> None:
        """Set every counter."""
        for name, count in zip(Tally._fields, tally, strict=True):
            setattr(self, name, count)


class EntryKind(models.TextChoices):
    """Why a balance changed."""

    OPENING = "opening"
    BET = "bet"
    DOUBLE = "double"
    SPLIT = "split"
    INSURANCE = "insurance"
    SIDE_BET = "side_bet", "Side bets"
    SIDE_PAYOUT = "side_paid", "Side bets' payout"
    PAYOUT = "payout"
    REFUND = "refund"
    REVERSAL = "reversal", "Side bets' payout taken back"
    RESTART = "restart"
    ADJUSTMENT = "adjustment"


class LedgerEntry(models.Model):
    """One change to a bankroll. It is never edited: a correction is a new entry."""

    bankroll = models.ForeignKey(Bankroll, models.CASCADE, related_name="entries", db_index=False)
    kind = models.CharField(max_length=10, choices=EntryKind)
    amount = models.BigIntegerField()
    balance = models.BigIntegerField("balance after")
    round = models.ForeignKey("RoundRecord", models.PROTECT, null=True, related_name="entries")
    reason = models.CharField(max_length=200, blank=True)
    administrator = models.CharField(max_length=30, blank=True)
    created_at = models.DateTimeField("time", default=timezone.now)

    class Meta:
        verbose_name_plural = "ledger entries"
        indexes = [
            models.Index(fields=["bankroll", "id"], name="ledger_by_bankroll"),
            models.Index(
                fields=["bankroll", "created_at"],
                condition=models.Q(round=None),
                name="ledger_outside_rounds",
            ),
        ]
        constraints = [
            models.CheckConstraint(condition=models.Q(balance__gte=0), name="no_negative_entry"),
            models.UniqueConstraint(
                fields=["round", "bankroll"],
                condition=models.Q(kind="payout"),
                name="one_payout_a_round",
            ),
        ]

    def __str__(self) -> str:
        """The kind and the amount."""
        return f"{self.kind} {self.amount:+}"
