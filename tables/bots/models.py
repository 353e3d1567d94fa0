"""A bot's token. The bot itself is a `Player` with an `owner`."""

from django.db import models
from django.utils import timezone

from tables.accounts.models import Player


class BotToken(models.Model):
    """The hash of a bot's one token. Revoking the token deletes the row."""

    bot = models.OneToOneField(Player, models.CASCADE, related_name="token")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        """Whose token."""
        return f"Token of player {self.bot_id}"
