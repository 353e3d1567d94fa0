"""Site-wide rows: the operator's switches, the hourly limits' counts, and forms sent lately."""

from django.db import models
from django.utils import timezone


class SiteSettings(models.Model):
    """The site's switches. There is one row at most, and none until a switch is first changed."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    signups_open = models.BooleanField(
        "anyone may sign up",
        default=True,
        help_text="Turn this off for a private site. Administrators can still create accounts.",
    )
    guests_allowed = models.BooleanField(
        "visitors may play as guests",
        default=True,
        help_text="A guest plays at once, with no password. None is admitted while sign-ups are "
        "closed.",
    )

    class Meta:
        """The database allows only one row."""

        verbose_name = verbose_name_plural = "site settings"
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_site")]

    def __str__(self) -> str:
        """What the admin calls it."""
        return "Site settings"

    @property
    def admits_guests(self) -> bool:
        """Whether a visitor may play without an account."""
        return self.signups_open and self.guests_allowed

    @classmethod
    def current(cls) -> "SiteSettings":
        """The stored settings, or else the defaults."""
        return cls.objects.first() or cls()


class Allowance(models.Model):
    """How often someone has done a limited thing in their current hour."""

    key = models.CharField(max_length=64, primary_key=True, help_text="A digest of who and what.")
    used = models.PositiveIntegerField(default=0)
    renews_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        """The count and its end."""
        return f"{self.used} until {self.renews_at}"


class Submission(models.Model):
    """One form as it was sent and, once its view has finished, the redirect that it got."""

    key = models.CharField(max_length=64, primary_key=True, help_text="A digest of what was sent.")
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)
    is_finished = models.BooleanField(default=False)
    answer = models.TextField(blank=True, help_text="Encrypted. Empty if the view failed part-way.")

    class Meta:
        """The admin never shows these."""

        default_permissions = ()

    def __str__(self) -> str:
        """When it came."""
        return f"Form sent at {self.sent_at}"
