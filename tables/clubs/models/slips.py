"""Pupils' slips, and the records by which accounts made and invitations sent are limited."""

from django.db import models
from django.utils import timezone

from tables.accounts.models import Player
from tables.clubs.models.clubs import Club


class LoginSlip(models.Model):
    """A pupil's latest slip. Neither its password nor its QR code can be had from this row."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="login_slip")
    digest = models.CharField(max_length=64, unique=True, help_text="Of the QR code's key.")
    sheet = models.CharField(max_length=16, db_index=True, help_text="Those printed with it.")
    printed_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    printed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        """Whose slip."""
        return f"Slip of player {self.player_id}"


class MadeAccount(models.Model):
    """Who made an account. It outlasts the class and a release, so neither gets round a limit."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="+")
    teacher = models.ForeignKey(Player, models.CASCADE, related_name="made_accounts")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        """Who made whom."""
        return f"Player {self.player_id}, made by player {self.teacher_id}"


class SentInvite(models.Model):
    """An invitation that was not accepted. It outlasts its club, so a new club can't ask again."""

    sender = models.ForeignKey(Player, models.CASCADE, related_name="sent_invites")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    club = models.ForeignKey(Club, models.SET_NULL, null=True, related_name="+")
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        """Who invited whom."""
        return f"Player {self.player_id}, invited by player {self.sender_id}"
