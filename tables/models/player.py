"""The people who log in."""

from typing import ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.validators import RegexValidator
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse

NAME_TAKEN = "That name is taken. Names that differ only in letter case count as the same."


class PlayerManager(UserManager["Player"]):
    """Finds players by name, whatever its letter case."""

    def named(self, name: str) -> models.QuerySet["Player"]:
        """The player of this name, if any, found through the unique index."""
        if not name.isprintable():
            # No name holds a control character, and PostgreSQL can't even be asked about NUL.
            return self.none()
        return self.alias(lower_name=Lower("username")).filter(lower_name=name.lower())

    def get_by_natural_key(self, username: str | None) -> "Player":
        """The player who logs in under this name."""
        return self.named(username or "").get()


class Player(AbstractUser):
    """An account. Names are ASCII, so that they fit in a link and can't be imitated."""

    username = models.CharField(
        "username",
        max_length=30,
        unique=True,
        validators=[
            RegexValidator(
                r"\A[A-Za-z0-9][A-Za-z0-9_.-]*\Z",
                "Use only the letters A to Z, digits and _ . -, and begin with a letter or digit.",
            )
        ],
        help_text="Up to 30 letters, digits and _ . -",
        error_messages={"unique": NAME_TAKEN},
    )
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    time_zone = models.CharField(max_length=64, default="UTC")
    is_private = models.BooleanField("private page", default=False)
    shows_count = models.BooleanField("shows the Hi-Lo count", default=False)
    online_until = models.DateTimeField(
        null=True, blank=True, editable=False, help_text="Kept in the future by an open socket."
    )

    objects: ClassVar[PlayerManager] = PlayerManager()

    REQUIRED_FIELDS = []

    class Meta:
        """One player to a name, whatever its case."""

        constraints = [
            models.UniqueConstraint(
                Lower("username"), name="one_player_a_name", violation_error_message=NAME_TAKEN
            )
        ]

    def get_absolute_url(self) -> str:
        """The player's page."""
        return reverse("player", args=[self.username])

    def get_full_name(self) -> str:
        """A player has only the one name."""
        return self.username

    get_short_name = get_full_name
