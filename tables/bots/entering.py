"""Entering a bot in a tournament, or in a club's homework."""

from django.db import transaction

from tables.accounts.memberships import OWNER_NO_MEMBER, is_shut_out, roll
from tables.accounts.models import Player, lock_players
from tables.engine.errors import Cause, RefusalError
from tables.tournaments.models import Tournament
from tables.tournaments.services import joining
from tables.tournaments.services.change import REMOVED


@transaction.atomic
def enter(tournament: Tournament, bot: Player) -> None:
    """Enter a bot, or raise `RefusalError`. A repeat does nothing, even after the end."""
    lock_players([bot.pk, bot.owner_id])
    if not Player.objects.filter(pk=bot.pk).exists():
        raise RefusalError("This bot has been deleted.", Cause.LOGGED_OUT)
    # This comes first, so that an outsider learns nothing of what a club does.
    if is_shut_out(tournament.club_id, bot.pk):
        raise RefusalError(OWNER_NO_MEMBER, Cause.NOT_ALLOWED)
    if entry := tournament.entry_of(bot.pk):
        if entry.is_removed:
            raise RefusalError(REMOVED, Cause.REMOVED)
        return
    due_at = (
        roll().hold_due_time(tournament.pk, bot.person.pk) if tournament.is_club_homework else None
    )
    try:
        joining.join(code=tournament.code, player=bot, closes_at=due_at)
    except Tournament.DoesNotExist:
        raise RefusalError("This tournament has been deleted.", Cause.CLOSED) from None
