"""What a player is told when staff change their account."""

from django.db import models
from django.utils import timezone


class NoticeCode(models.TextChoices):
    """What was changed. templates/parts/staff_notice.html has the words."""

    PASSWORD = "password"
    EMAIL = "email"
    TIME_ZONE = "time_zone"
    PRIVACY = "privacy"
    PERMISSIONS = "permissions"
    PUPIL_MADE_PRIVATE = "pupil_made_private"


class StaffNotice(models.Model):
    """One change to a player's account. It is on each of their pages until they dismiss it."""

    player = models.ForeignKey("Player", models.CASCADE, related_name="staff_notices")
    code = models.CharField(max_length=20, choices=NoticeCode)
    values = models.JSONField(default=dict, help_text="A setting's old and new value.")
    administrator = models.CharField(max_length=150, blank=True, help_text="Their name.")
    created_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(null=True)

    class Meta:
        """The admin never shows these."""

        default_permissions = ()

    def __str__(self) -> str:
        """What was changed, and for whom."""
        return f"{self.code} of player {self.player_id}"
