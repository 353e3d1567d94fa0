"""Who belongs to each club. Lower features reach it through `accounts.memberships`."""

from collections.abc import Collection, Iterable
from datetime import datetime

from django.db.models import Value
from django.utils.text import Truncator

from tables.accounts.memberships import Membership
from tables.clubs.limits import LONGEST_NAME
from tables.clubs.models.assignments import Assignment
from tables.clubs.models.clubs import Club, Member, MemberStatus
from tables.engine.errors import Cause, RefusalError
from tables.realtime.hub import announce


def members(club_id: int, player_ids: Collection[int]) -> dict[int, Membership]:
    """Those of some players who belong to a club. A member's bot does, and never leads."""
    belonging = Member.objects.belonging().filter(club=club_id)
    people = belonging.filter(player__in=player_ids).values_list(
        "player", "name", "status", Value("")
    )
    bots = belonging.filter(player__bots__in=player_ids).values_list(
        "player__bots", "name", "status", "player__bots__username"
    )
    return {
        player_id: Membership(bot_name(name, bot), False)
        if bot
        else Membership(name, status == MemberStatus.LEADER)
        for player_id, name, status, bot in people.union(bots, all=True)
    }


def bot_name(owner: str, username: str) -> str:
    """What a club calls a bot, given its owner's club name: Mia's Counter (bot)."""
    ending = f"'s {username}"
    return Truncator(owner).chars(LONGEST_NAME - len(ending)) + ending


def leaders(club_id: int) -> frozenset[int]:
    """The ids of the players who lead a club."""
    return frozenset(Member.objects.leaders().filter(club=club_id).values_list("player", flat=True))


def everyone(club_id: int) -> frozenset[int]:
    """The ids of the people who belong to a club."""
    belonging = Member.objects.belonging().filter(club=club_id)
    return frozenset(belonging.values_list("player", flat=True))


def hold_due_time(tournament_id: int, player_id: int) -> datetime:
    """Lock some homework's club, so that no due time can change, and give a member's."""
    assignments = Assignment.objects.filter(tournament=tournament_id)
    clubs = Club.objects.select_for_update(no_key=True).filter(pk__in=assignments.values("club"))
    club, assignment = clubs.first(), assignments.first()
    if not (club and assignment):
        raise RefusalError("That assignment has been deleted.", Cause.CLOSED)
    if club.archived_at:
        raise RefusalError(f"This {club.kind} is archived, so its work is closed.", Cause.CLOSED)
    later = assignment.records.filter(member__player=player_id, due_at__gt=assignment.due_at)
    return later.values_list("due_at", flat=True).first() or assignment.due_at


def tell(club_id: int, *, leaders_only: bool = False) -> None:
    """Have the open pages of a club's members read it again, once this change commits."""
    told = Member.objects.leaders() if leaders_only else Member.objects.belonging()
    tell_players(told.filter(club=club_id).values_list("player", flat=True))


def tell_players(player_ids: Iterable[int]) -> None:
    """Have some players' open pages read their clubs again, once this change commits."""
    for player_id in player_ids:
        announce(room_of(player_id), "clubs", may_wait=True)


def room_of(player_id: int) -> str:
    """The room in which one player hears of their clubs."""
    return f"clubs.{player_id}"
