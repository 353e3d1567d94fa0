"""One player's part in a tournament."""

from django.db import models
from django.utils import timezone

from tables.accounts.models import Player
from tables.tournaments.ranking import in_bets

MISSED_HANDS_ALLOWED = 2
DELETED = "Deleted player"


class EntryQuerySet(models.QuerySet["Entry"]):
    """Ways to choose entries."""

    def competing(self) -> "EntryQuerySet":
        """Those that belong in the standings."""
        return self.filter(is_practice=False, is_removed=False)

    def present(self) -> "EntryQuerySet":
        """Those that a live tournament waits for: the opposite of `Entry.is_away`."""
        return self.competing().filter(
            has_left=False, missed__lt=MISSED_HANDS_ALLOWED, player__isnull=False
        )

    def named(self) -> "EntryQuerySet":
        """With what `Entry.name` needs, and no more of the player's row."""
        of_player = {name: models.F(f"player__{name}") for name in ("username", "is_guest")}
        namesakes = Entry.objects.competing().filter(
            tournament=models.OuterRef("tournament"),
            typed_name="",
            player__name_key=models.OuterRef("typed_key"),
        )
        return self.annotate(**of_player, has_namesake=models.Exists(namesakes))


class Entry(models.Model):
    """One player's part in a tournament. It outlives their account."""

    tournament = models.ForeignKey("Tournament", models.CASCADE, related_name="entries")
    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="tournament_entries"
    )
    typed_name = models.CharField(max_length=30, blank=True, help_text="What a guest is called.")
    typed_key = models.CharField(max_length=120, blank=True, help_text="That name's `name_key`.")
    is_practice = models.BooleanField(default=False)
    first_hand = models.PositiveSmallIntegerField(default=1)
    hand = models.PositiveSmallIntegerField(default=0, help_text="The self-paced hand, from 1.")
    stack = models.PositiveIntegerField(help_text="Chips after the last hand settled.")
    cost = models.PositiveBigIntegerField(default=0, help_text="In millionths of a bet.")
    hands_played = models.PositiveSmallIntegerField(default=0)
    last_bet = models.PositiveIntegerField(default=0)
    answers = models.PositiveIntegerField(default=0, help_text="How many commands were taken.")
    version = models.PositiveBigIntegerField(default=0, help_text="The last change to its frame.")
    owes_answer = models.BooleanField(default=False)
    missed = models.PositiveSmallIntegerField(default=0, help_text="Hands missed in a row.")
    has_left = models.BooleanField(default=False)
    is_removed = models.BooleanField(default=False)
    is_let_back = models.BooleanField(default=False, help_text="Until they next act.")
    hand_overs = models.PositiveSmallIntegerField(default=0, help_text="Changes of its player.")
    place = models.PositiveIntegerField(null=True, blank=True, help_text="In a live tournament.")
    last_place = models.PositiveIntegerField(null=True, blank=True, help_text="A hand earlier.")
    joined_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True, help_text="Of a self-paced attempt.")

    objects = EntryQuerySet.as_manager()

    username: str | None
    is_guest: bool | None
    has_namesake = False

    class Meta:
        """A player has one attempt, and one practice."""

        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "player", "is_practice"], name="one_attempt_a_player"
            )
        ]

    def __str__(self) -> str:
        """The entry by number."""
        return f"Entry {self.pk}"

    @property
    def name(self) -> str:
        """The name that is shown, for an entry loaded through `named`.

        An account can't be asked to change its name, so a typed one that matches it gives way.
        """
        if self.is_guest_namesake:
            return f"{self.typed_name} (guest)"
        return (not self.has_namesake and self.typed_name) or self.username or DELETED

    @property
    def is_guest_namesake(self) -> bool:
        """Whether an entrant's account has the name typed here, and this one has no account."""
        return self.has_namesake and self.is_guest is not False

    @property
    def needs_guest_mark(self) -> bool:
        """Whether this is a guest whose name does not say so already."""
        return bool(self.is_guest) and not self.has_namesake

    @property
    def account(self) -> str:
        """The name of the account that holds it, if any. An entry can come along from a guest."""
        return "" if self.is_guest else self.username or ""

    @property
    def began_as_guest(self) -> bool:
        """Whether it can be handed back. The wrong account may have brought it along."""
        return bool(self.is_guest or self.typed_name)

    @property
    def cost_in_bets(self) -> float:
        """The cost of this player's mistakes so far."""
        return in_bets(self.cost)

    @property
    def is_away(self) -> bool:
        """Whether nobody waits for this player."""
        return self.has_left or self.missed >= MISSED_HANDS_ALLOWED or self.player_id is None
