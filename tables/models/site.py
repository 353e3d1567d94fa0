"""What the operator decides for the whole site, and what its hourly limits have counted."""

from django.db import models


class SiteSettings(models.Model):
    """The site's switches. There is one row at most, and none until a switch is first changed."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    signups_open = models.BooleanField(
        "anyone may sign up",
        default=True,
        help_text="Turn this off for a private site. Administrators can still create accounts.",
    )

    class Meta:
        """Only one."""

        verbose_name = verbose_name_plural = "site settings"
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_site")]

    def __str__(self) -> str:
        """What the admin calls it."""
        return "Site settings"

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
