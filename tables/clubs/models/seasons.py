"""Seasons that have closed. The present one has no row: it is every event that none of them has."""

from django.db import models
from django.utils import timezone

from tables.clubs.models.clubs import Club, Member
from tables.tournaments.models import Tournament


class Season(models.Model):
    """A closed season. Nothing of it changes, but the names of its members."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons", db_index=False)
    number = models.PositiveIntegerField(help_text="From 1, in its club.")
    closed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["club", "number"], name="one_season")]

    def __str__(self) -> str:
        """The season by number."""
        return f"Season {self.number}"


class SeasonEvent(models.Model):
    """What a season holds on a live tournament: whether it is left out, and where it fell."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="in_season")
    season = models.ForeignKey(
        Season, models.CASCADE, null=True, related_name="events", help_text="Once it has closed."
    )
    is_left_out = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        """The tournament by number."""
        return f"Tournament {self.tournament_id} in its season"


class FinalScore(models.Model):
    """A member's row in a closed season. It outlives their account, though their name does not."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="scores")
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="final_scores")
    place = models.PositiveIntegerField()
    points = models.PositiveIntegerField()
    places = models.JSONField(help_text="Their place in each event, by the tournament's id.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        """The place and the season."""
        return f"Place {self.place} in season {self.season_id}"
