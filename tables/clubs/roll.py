"""Who belongs to each club. Lower features reach it through `accounts.memberships`."""

from collections.abc import Collection, Iterable

from django.db.models import Value
from django.utils.text import Truncator

from tables.accounts.memberships import Membership
from tables.clubs.limits import LONGEST_NAME
from tables.clubs.models.clubs import Member, MemberStatus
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
