"""Who is online."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from tables.models import Player

STAYS_ONLINE = timedelta(seconds=60)
RENEWED_WITHIN = timedelta(seconds=20)


def mark_online(player_ids: list[int]) -> None:
    """Keep these players counted as online, writing only for those whose mark is running out."""
    now = timezone.now()
    lapsing = Q(online_until=None) | Q(online_until__lt=now + RENEWED_WITHIN)
    due = Player.objects.filter(lapsing, pk__in=player_ids)
    if due.exists():
        with transaction.atomic():
            # Waiting for a row could deadlock with the grader, and the next heartbeat will do.
            free = due.select_for_update(no_key=True, skip_locked=True).values("pk")
            Player.objects.filter(pk__in=free).update(online_until=now + STAYS_ONLINE)
