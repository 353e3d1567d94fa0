"""Every round, stored as the inputs that replay it."""

from django.db import models
from django.urls import reverse

from tables.coach.side_bets import CardCounts, side_cost
from tables.common.models import HasRules
from tables.engine.errors import RefusalError
from tables.engine.inputs import Bet
from tables.engine.log import read_bets, read_log, write_bets
from tables.engine.round import Round
from tables.engine.view import RoundView


class DamagedRoundError(Exception):
    """A stored round does not replay. The text names the round, and never a card."""


class RoundStatus(models.TextChoices):
    """Where a stored round stands."""

    BETTING = "betting"
    PLAYING = "playing"
    SETTLED = "settled"
    VOID = "void"


class RoundRecord(HasRules):
    """A round, from its first bet on. `log` holds face-down cards until the round is settled."""

    table = models.ForeignKey("Table", models.PROTECT, related_name="rounds")
    status = models.CharField(max_length=10, choices=RoundStatus, default=RoundStatus.BETTING)
    bets_text = models.TextField(blank=True, editable=False, help_text="seat:amount:funds, each.")
    log = models.TextField(blank=True, editable=False)
    shoe = models.ForeignKey("ShoeRecord", models.PROTECT, null=True, related_name="rounds")
    first_card = models.PositiveIntegerField(default=0, help_text="Its place in the shoe, from 0.")
    counts_text = models.CharField(max_length=60, blank=True, editable=False)
    card_counts_text = models.TextField(
        blank=True, editable=False, help_text="Only for a round with side bets."
    )
    dealt_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        verbose_name = "round"

    def __str__(self) -> str:
        """The round's number."""
        return f"Round {self.pk}"

    def get_absolute_url(self) -> str:
        """The round's replay."""
        return reverse("round", args=[self.pk])

    @property
    def bets(self) -> list[Bet]:
        """The bets that were dealt to."""
        return read_bets(self.bets_text)

    @bets.setter
    def bets(self, bets: list[Bet]) -> None:
        """Store the bets."""
        self.bets_text = write_bets(bets)

    @property
    def counts(self) -> tuple[int, ...]:
        """What the shoe held before the first card: how many of each point value, aces first."""
        return tuple(map(int, self.counts_text.split()))

    @counts.setter
    def counts(self, counts: tuple[int, ...]) -> None:
        """Store the counts."""
        self.counts_text = " ".join(map(str, counts))

    @property
    def card_counts(self) -> CardCounts:
        """How many of each of the 52 cards the shoe held before the first, for side bets."""
        return tuple(map(int, self.card_counts_text.split()))

    @card_counts.setter
    def card_counts(self, counts: CardCounts) -> None:
        """Store the counts of each card."""
        self.card_counts_text = " ".join(map(str, counts))

    def side_cost(self, view: RoundView, seat: int) -> float:
        """What a box's side bets in this round cost on average, for the cards that were left."""
        if not view.seat(seat).sides:
            return 0.0
        try:
            return side_cost(self.rules, view, seat, self.card_counts)
        except (IndexError, ValueError, ZeroDivisionError):
            raise DamagedRoundError(f"{self} has a damaged count of its shoe.") from None

    def replay(self) -> Round:
        """The round as its log leaves it."""
        try:
            return Round.replay(self.rules, self.bets, read_log(self.log))
        except (KeyError, RefusalError, TypeError, ValueError):
            # The cause could quote a face-down card, so it stays out of tracebacks.
            raise DamagedRoundError(f"Round {self.pk} does not replay.") from None
