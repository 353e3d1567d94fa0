"""Links that show a round to people who were not in it."""

import secrets

from tables.models import Player, RoundRecord
from tables.models.rounds import ShareLink


def share(*, player: Player, record: RoundRecord) -> None:
    """Make the player's link to a round, unless they have one."""
    token = secrets.token_urlsafe(16)
    ShareLink.objects.get_or_create(player=player, round=record, defaults={"token": token})


def withdraw(*, player: Player, record: RoundRecord) -> None:
    """Stop the player's link to a round from working."""
    ShareLink.objects.filter(player=player, round=record).delete()
