"""What keeps a guest: the keys that their browsers hold, and the days that count as idle."""

from hashlib import sha256

from django.db import models

from tables.models.player import Player


def key_digest(key: str) -> str:
    """What is stored of a key. It takes no secret of the site's, so it holds on any machine."""
    return sha256(key.encode(errors="replace")).hexdigest()


class GuestKey(models.Model):
    """A guest's credential on one browser. It outlasts the session, and is their private link."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="guest_keys")
    digest = models.CharField(max_length=64, unique=True)

    class Meta:
        """The admin never shows these."""

        default_permissions = ()

    def __str__(self) -> str:
        """Whose key."""
        return f"Key of player {self.player_id}"


class RunningDay(models.Model):
    """A recent day, in UTC, on which a server ran."""

    day = models.DateField(primary_key=True)

    class Meta:
        """The admin never shows these."""

        default_permissions = ()

    def __str__(self) -> str:
        """The date."""
        return str(self.day)
