"""What becomes of a player's tournaments when their account goes. The results stay whole."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from tables.models import Player
from tables.services.guests import IDLE_DAYS
from tables.tournaments.models import Kind, Stage
from tables.tournaments.services.organising import end_as_admin


def before_deletion(instance: Player, **_: Any) -> None:
    """End the live tournaments that would wait for this organiser, and erase their typed names.

    A guest who was only idle never asked to be forgotten, and a class's results need the name.
    """
    running = instance.tournaments.filter(kind=Kind.LIVE).exclude(stage=Stage.ENDED)
    for code in list(running.values_list("code", flat=True)):
        end_as_admin(code)
    idle_since = timezone.now() - timedelta(days=IDLE_DAYS)
    if not (instance.is_guest and instance.last_login and instance.last_login < idle_since):
        instance.tournament_entries.update(typed_name="")
