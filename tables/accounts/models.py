"""Players, guests' keys, notices from staff, and the switches for who may join."""

from collections.abc import Iterable
from datetime import datetime
from hashlib import sha256
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import connection, models
from django.db.models.signals import pre_save
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tables.accounts import hashing, names
from tables.common import case_folding

NAME_TAKEN = "That name is taken. Names that differ only in letter case count as the same."


class PlayerManager(UserManager["Player"]):
    """Finds players by name, whatever its letter case or Unicode form."""

    def named(self, name: str) -> models.QuerySet["Player"]:
        """The player of this name, if any, found through the unique index.

        Where old accounts such as Sıla and Sila share a key, the closer spelling wins.
        """
        key, narrow = case_folding.name_key(name), case_folding.narrow_key(name)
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
    """An account; a guest, who has only their browser's login; or a bot, which has an owner."""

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
    shows_count = models.BooleanField("shows the count", default=False)
    is_guest = models.BooleanField("guest", default=False, editable=False)
    coaching = models.CharField("coach", max_length=5, choices=Coaching, default=Coaching.AFTER)
    my_game_json = models.TextField(blank=True, editable=False, help_text="The last rules.")
    adjusted_game_json = models.TextField(
        blank=True, default="", editable=False, help_text="The last rules that were adjusted."
    )
    my_systems_json = models.TextField(
        blank=True, default="", editable=False, help_text="Each count's ramp and edited indices."
    )
    count_system = models.CharField(
        max_length=80, blank=True, default="", editable=False, help_text="The count in use."
    )
    online_until = models.DateTimeField(
        null=True, blank=True, editable=False, help_text="Kept in the future by an open socket."
    )
    login_epoch = models.PositiveIntegerField(
        default=0, editable=False, help_text="Raising it ends every login."
    )
    suspension_reason = models.CharField(max_length=200, blank=True, editable=False)
    managed_by = models.ForeignKey(
        "clubs.Club",
        models.SET_NULL,
        null=True,
        blank=True,
        editable=False,
        related_name="pupils",
        help_text="The class whose teachers made this account, until they release it.",
    )
    owner = models.ForeignKey(
        "self",
        models.CASCADE,
        null=True,
        blank=True,
        editable=False,
        related_name="bots",
        help_text="The player whose bot this is.",
    )

    objects: ClassVar[PlayerManager] = PlayerManager()

    REQUIRED_FIELDS = []

    class Meta:
        indexes = [
            models.Index(fields=["last_login"], condition=models.Q(is_guest=True), name="guests")
        ]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(owner=None)
                | models.Q(password__startswith="!", is_staff=False, is_superuser=False),
                name="bots_have_no_login",
            )
        ]

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        """Tidy a name, however the account is made."""
        return case_folding.tidy_name(username) if isinstance(username, str) else username

    def _get_session_auth_hash(self, secret: str | None = None) -> str:
        """What a session must hold: Django's hash of the password, and the login epoch if any."""
        plain: str = super()._get_session_auth_hash(secret)  # type: ignore[misc]
        if not self.login_epoch:
            return plain
        return salted_hmac(plain, str(self.login_epoch), secret, algorithm="sha256").hexdigest()

    def check_password(self, raw_password: str) -> bool:
        """Check a slip's password here. Django would hash it anew, which ends the other logins."""
        if self.has_slip_password:
            return hashing.SlipHasher().verify(raw_password or "", self.password)
        return super().check_password(raw_password)

    @property
    def has_slip_password(self) -> bool:
        """Whether the password is still one that a teacher printed."""
        return self.password.startswith(hashing.SLIP_PREFIX)

    @property
    def suspension_notice(self) -> str:
        """What a suspended player is told."""
        reason = f" The reason given: “{self.suspension_reason}”" if self.suspension_reason else ""
        return f"This account is suspended.{reason} Ask the site's administrator."

    @property
    def is_bot(self) -> bool:
        """Whether a program plays this account, with a token in place of a password."""
        return self.owner_id is not None

    @property
    def person(self) -> "Player":
        """Who answers for this account: a bot's owner, or else the player."""
        return self.owner or self

    @property
    def may_chat(self) -> bool:
        """Whether this is a person whom no teacher keeps from reading and writing chat."""
        return not self.is_bot and (self.managed_by is None or self.managed_by.allows_chat)

    @property
    def may_use_public_tables(self) -> bool:
        """Whether no teacher keeps this player, or this bot's owner, from public tables."""
        return (club := self.person.managed_by) is None or club.allows_public_tables

    @property
    def may_side_bet(self) -> bool:
        """Whether no teacher keeps this player, or this bot's owner, from side bets."""
        return (club := self.person.managed_by) is None or club.allows_side_bets

    def local_time(self, moment: datetime) -> str:
        """A time in ISO 8601, in the player's zone."""
        return moment.astimezone(ZoneInfo(self.time_zone)).isoformat(timespec="seconds")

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
        instance.name_key = case_folding.name_key(instance.username)


def lock_players(ids: Iterable[int | None]) -> None:
    """Keep out others who lock or delete these accounts. SQLite's one lock already does."""
    if connection.features.has_select_for_update:
        players = Player.objects.filter(pk__in=set(ids))
        list(players.select_for_update(no_key=True).order_by("pk").values_list("pk"))


def key_digest(key: str) -> str:
    """What is stored of a key. It takes no secret of the site's, so it holds on any machine."""
    return sha256(key.encode(errors="replace")).hexdigest()


class GuestKey(models.Model):
    """A guest's credential on one browser. It outlasts the session, and is their private link."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="guest_keys")
    digest = models.CharField(max_length=64, unique=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        """Whose key."""
        return f"Key of player {self.player_id}"


class RunningDay(models.Model):
    """A recent day, in UTC, on which a server ran."""

    day = models.DateField(primary_key=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        """The date."""
        return str(self.day)


class NoticeCode(models.TextChoices):
    """What was changed. templates/accounts/staff_notice.html has the words."""

    PASSWORD = "password"
    EMAIL = "email"
    TIME_ZONE = "time_zone"
    PRIVACY = "privacy"
    PERMISSIONS = "permissions"
    PUPIL_MADE_PRIVATE = "pupil_made_private"
    PUT_IN_CLASS = "put_in_class"
    MOVED = "moved"
    RELEASED = "released"
    MADE_LEADER = "made_leader"


class StaffNotice(models.Model):
    """One change to a player's account. It is on each of their pages until they dismiss it."""

    player = models.ForeignKey("Player", models.CASCADE, related_name="staff_notices")
    code = models.CharField(max_length=20, choices=NoticeCode)
    values = models.JSONField(default=dict, help_text="A setting's old and new value.")
    administrator = models.CharField(max_length=150, blank=True, help_text="Their name.")
    created_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        """What was changed, and for whom."""
        return f"{self.code} of player {self.player_id}"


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
    bots_allowed = models.BooleanField(
        "players may run bots",
        default=True,
        help_text="Turned off, no bot can be made and no token works. Bots keep their history.",
    )

    class Meta:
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
