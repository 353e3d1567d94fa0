"""The receivers by which work follows new members, and each player's saved progress."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from tables.accounts.models import Player
from tables.accounts.saved_state import state_saved
from tables.clubs.changes import members_admitted
from tables.clubs.models.assignments import AssignmentKind
from tables.clubs.models.clubs import Club, Member
from tables.clubs.work import tracking
from tables.learning.counting.progress import BestScores
from tables.learning.drill.services import Runs
from tables.learning.lesson.progress import FinishedHands

# An answer in the drill saves its weak spot and then its run, so following the run is enough.
_KINDS = {
    FinishedHands: AssignmentKind.LESSON,
    Runs: AssignmentKind.CHART,
    BestScores: AssignmentKind.COUNTING,
}


@receiver(state_saved)
def follow_progress(sender: Any, player: Player, **_: Any) -> None:
    """Bring up to date the work that a kind of saved progress counts towards."""
    if kind := _KINDS.get(sender):
        tracking.track_player(player.pk, [kind])


@receiver(members_admitted)
def follow_newcomers(club: Club, members: Sequence[Member], **_: Any) -> None:
    """Count what newcomers did before they joined."""
    tracking.track_members(club, members)
