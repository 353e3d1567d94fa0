"""Who belongs to each club. Lower features reach it through `accounts.memberships`."""

from collections.abc import Collection, Iterable

from tables.accounts.memberships import Membership
from tables.clubs.models.clubs import Member, MemberStatus
from tables.realtime.hub import announce


def members(club_id: int, player_ids: Collection[int]) -> dict[int, Membership]:
    """Those of some players who belong to a club."""
    found = Member.objects.belonging().filter(club=club_id, player__in=player_ids)
    return {
        player_id: Membership(name, status == MemberStatus.LEADER)
        for player_id, name, status in found.values_list("player", "name", "status")
    }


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
