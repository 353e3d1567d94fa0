"""A club's life: made, given a new link, archived, reopened and deleted."""

from django.db import transaction
from django.utils import timezone

from tables.accounts.models import Player
from tables.clubs import limits, roll
from tables.clubs.changes import changing, club_archived, leading
from tables.clubs.members.services import (
    check_may_join_more,
    check_may_lead_more,
    check_teacher_allows,
)
from tables.clubs.models.clubs import Club, FormerCode, Member, MemberStatus, new_code
from tables.clubs.work.tracking import track_members
from tables.common import hourly_limits
from tables.engine.errors import Cause, RefusalError

NEW_CLUBS = hourly_limits.Limit(limits.NEW_CLUBS_AN_HOUR, "new clubs from one account")
NEW_LINKS = hourly_limits.Limit(limits.NEW_LINKS_AN_HOUR, "new links for one club")


@transaction.atomic
def create(club: Club, founder: Player, leader_name: str = "") -> Member:
    """Store a new club, with its founder as its leader."""
    if founder.is_guest:
        raise RefusalError(
            f"Sign up to lead a {club.kind}. Your play so far is kept.", Cause.ACCOUNT_NEEDED
        )
    check_teacher_allows(founder, None)
    # This locks the founder's count, so two requests can't both take the last place.
    hourly_limits.spend(NEW_CLUBS, str(founder.pk))
    check_may_lead_more(founder)
    check_may_join_more(founder)
    club.code = _unused_code()
    club.save()
    now, name = timezone.now(), leader_name or founder.username
    return club.members.create(
        player=founder, name=name, status=MemberStatus.LEADER, joined_at=now, leads_since=now
    )


def change_link(leader: Member, shown_code: str) -> Club:
    """Give the club a new code, unless it has had one since a page showed this one."""
    with leading(leader, even_if_archived=True) as club:
        if club.code == shown_code.lower():
            hourly_limits.spend(NEW_LINKS, str(club.pk))
            club.former_codes.create(code=club.code)
            club.code = _unused_code()
            club.save(update_fields=["code"])
    return club


def set_archived(leader: Member, *, is_archived: bool) -> None:
    """Put a club away, which ends its events, or open it again."""
    with leading(leader, even_if_archived=True) as club:
        _set_archived(club, is_archived)
    if is_archived:
        club_archived.send(Club, club=club)
    else:
        track_members(club, list(club.members.learners()))


def delete(club_id: int) -> None:
    """Delete a club with its work and its events. Accounts that it still manages are released."""
    with changing(club_id) as club:
        _set_archived(club, True)
    club_archived.send(Club, club=club)
    with changing(club_id) as club:
        roll.tell_players(club.members.values_list("player", flat=True))
        club.delete()


def _set_archived(club: Club, is_archived: bool) -> None:
    """Mark a locked club, and tell its members."""
    club.archived_at = (club.archived_at or timezone.now()) if is_archived else None
    club.save(update_fields=["archived_at"])
    roll.tell(club.pk)


def _unused_code() -> str:
    """A code that no club has or had."""
    code = new_code()
    is_used = Club.objects.filter(code=code).exists() or FormerCode.objects.filter(code=code)
    return _unused_code() if is_used else code
