"""Shoes, stored so that they can be verified later."""

from functools import lru_cache

from django.db import models
from django.urls import reverse
from django.utils import timezone

from tables.engine import shuffle
from tables.engine.cards import Card, read_cards
from tables.engine.receipt import Receipt
from tables.engine.shoe import Shoe

_read_order = lru_cache(maxsize=512)(read_cards)


class ShoeRecord(models.Model):
    """A shoe: committed, shuffled for its first card, retired, and at last revealed.

    `server_seed` and `order` are secret until `revealed_at` is set.
    """

    table = models.ForeignKey("Table", models.PROTECT, related_name="shoes")
    commitment = models.CharField(max_length=64)
    server_seed = models.CharField(max_length=64, editable=False)
    player_seeds = models.TextField(blank=True, help_text="Joined by commas, in seat order.")
    decks = models.PositiveSmallIntegerField()
    order = models.TextField(blank=True, editable=False, help_text="Empty until the first card.")
    dealt = models.PositiveIntegerField(default=0)
    first_round = models.ForeignKey("RoundRecord", models.PROTECT, null=True, related_name="+")
    committed_at = models.DateTimeField(default=timezone.now)
    retired_at = models.DateTimeField(null=True)
    revealed_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = "shoe"

    def __str__(self) -> str:
        """The shoe's number."""
        return f"Shoe {self.pk}"

    def get_absolute_url(self) -> str:
        """The shoe's page."""
        return reverse("shoe", args=[self.pk])

    @property
    def cards_left(self) -> int:
        """How many cards have not been dealt."""
        return self.decks * 52 - self.dealt

    def shoe(self) -> Shoe:
        """The cards as they lie now. This is secret while the shoe is live."""
        return Shoe(_read_order(self.order), self.dealt)

    def next_card(self) -> Card:
        """The card on top of an opened shoe that is not empty. This is secret too."""
        return _read_order(self.order)[self.dealt]

    def receipt(self) -> Receipt | None:
        """What anyone needs to verify the shoe, once it is revealed."""
        if self.revealed_at is None:
            return None
        return Receipt(
            version=shuffle.VERSION,
            decks=self.decks,
            commitment=self.commitment,
            server_seed=self.server_seed,
            player_seeds=tuple(filter(None, self.player_seeds.split(","))),
            dealt=tuple(self.shoe().dealt),
        )
