"""Who is online."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from tables.models import Player

STAYS_ONLINE = timedelta(seconds=60)
RENEWED_WITHIN = timedelta(seconds=20)


def mark_online(player_ids: list[int]) -> None:
    """Keep these players counted as online, writing only for those whose mark is running out."""
    now = timezone.now()
    lapsing = Q(online_until=None) | Q(online_until__lt=now + RENEWED_WITHIN)
    due = list(Player.objects.filter(lapsing, pk__in=player_ids).values_list("pk", flat=True))
    Player.objects.filter(pk__in=due).update(online_until=now + STAYS_ONLINE)
