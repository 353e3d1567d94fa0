"""The people who log in."""

from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.db.models.signals import pre_save
from django.dispatch import receiver
from django.urls import reverse
from django.utils.crypto import salted_hmac

from tables.models import names

NAME_TAKEN = "That name is taken. Names that differ only in letter case count as the same."


class PlayerManager(UserManager["Player"]):
    """Finds players by name, whatever its letter case or Unicode form."""

    def named(self, name: str) -> models.QuerySet["Player"]:
        """The player of this name, if any, found through the unique index.

        Where old accounts such as Sıla and Sila share a key, the closer spelling wins.
        """
        key, narrow = names.name_key(name), names.narrow_key(name)
        # No name holds a control character, and PostgreSQL can't even be asked about NUL.
        if not key.isprintable():
            return self.none()
        closer = self.filter(name_key=narrow)
        return closer if narrow == key or closer.exists() else self.filter(name_key=key)

    def get_by_natural_key(self, username: str | None) -> "Player":
        """The player who logs in under this name."""
        return self.named(username or "").get()


class Coaching(models.TextChoices):
    """When the coach speaks at a table."""

    OFF = "off", "Off"
    AFTER = "after", "After the round"
    WARN = "warn", "Warn me first"


class Player(AbstractUser):
    """An account, or a guest: one who has no password yet, and only their browser's login."""

    username = models.CharField(
        "username",
        max_length=names.LONGEST,
        unique=True,
        validators=[names.validate_name],
        help_text=names.NAME_HELP,
        error_messages={"unique": NAME_TAKEN},
    )
    name_key = names.NameKeyField(max_length=4 * names.LONGEST, unique=True, editable=False)
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    time_zone = models.CharField(max_length=64, default="UTC")
    is_zone_known = models.BooleanField(
        default=False, editable=False, help_text="Until then, UTC gives way to the browser's zone."
    )
    is_private = models.BooleanField("private page", default=False)
    shows_count = models.BooleanField("shows the Hi-Lo count", default=False)
    is_guest = models.BooleanField("guest", default=False, editable=False)
    coaching = models.CharField("coach", max_length=5, choices=Coaching, default=Coaching.AFTER)
    my_game_json = models.TextField(blank=True, editable=False, help_text="The rules of My game.")
    online_until = models.DateTimeField(
        null=True, blank=True, editable=False, help_text="Kept in the future by an open socket."
    )
    login_epoch = models.PositiveIntegerField(
        default=0, editable=False, help_text="Raising it ends every login."
    )
    suspension_reason = models.CharField(max_length=200, blank=True, editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()

    REQUIRED_FIELDS = []

    class Meta:
        """The sweeper looks for the guests who have been away longest."""

        indexes = [
            models.Index(fields=["last_login"], condition=models.Q(is_guest=True), name="guests")
        ]

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        """Tidy a name, however the account is made."""
        return names.tidy_name(username) if isinstance(username, str) else username

    def _get_session_auth_hash(self, secret: str | None = None) -> str:
        """What a session must hold: Django's hash of the password, and the login epoch if any."""
        plain: str = super()._get_session_auth_hash(secret)  # type: ignore[misc]
        if not self.login_epoch:
            return plain
        return salted_hmac(plain, str(self.login_epoch), secret, algorithm="sha256").hexdigest()

    @property
    def suspension_notice(self) -> str:
        """What a suspended player is told."""
        reason = f" The reason given: “{self.suspension_reason}”" if self.suspension_reason else ""
        return f"This account is suspended.{reason} Ask the site's administrator."

    def get_absolute_url(self) -> str:
        """The player's page."""
        return reverse("player", args=[self.username])

    def get_full_name(self) -> str:
        """A player has only the one name."""
        return self.username

    get_short_name = get_full_name


@receiver(pre_save, sender=Player)
def _key_loaded_player(instance: Player, raw: bool, **_: Any) -> None:
    """Give a name key to a player from a dump that has none. Loading skips the field's hook."""
    if raw and not instance.name_key:
        instance.name_key = names.name_key(instance.username)
