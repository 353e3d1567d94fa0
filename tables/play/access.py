"""Who may open a table: a club's is for its members, and a teacher may close the public ones."""

from collections.abc import Collection, Mapping

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Q

from tables.accounts.memberships import MEMBERS_ONLY, Membership, roll
from tables.accounts.models import Player
from tables.play.models.tables import Table, TableKind
from tables.play.pupils import NO_PUBLIC_TABLES

FORMER_MEMBER = "Former member"


def members_among(table: Table, player_ids: Collection[int]) -> dict[int, Membership]:
    """Those of some players who are in a table's club. One that was deleted has nobody."""
    return roll().members(table.club_id, player_ids) if table.club_id and player_ids else {}


def leads_its_club(table: Table, player_id: int) -> bool:
    """Whether a player leads the club whose table this is."""
    return any(found.is_leader for found in members_among(table, [player_id]).values())


def is_outsider(table: Table, player_id: int | None) -> bool:
    """Whether this is the table of a club that someone is not in."""
    return table.is_for_club and not members_among(table, [player_id or 0])


def is_barred(table: Table, player_id: int) -> bool:
    """Whether a host has removed someone, or a bot's owner. A leader at their club's never is."""
    barred = table.barred.filter(Q(pk=player_id) | Q(bots=player_id))
    return barred.exists() and not leads_its_club(table, player_id)


def why_kept_away(table: Table, reader: Player | AnonymousUser) -> str:
    """Why someone may neither watch a table nor sit at it, or nothing."""
    if is_outsider(table, reader.pk):
        return MEMBERS_ONLY
    if table.kind == TableKind.PUBLIC and isinstance(reader, Player):
        return "" if reader.may_use_public_tables else NO_PUBLIC_TABLES
    return ""


def check_may_watch(table: Table, reader: Player | AnonymousUser) -> None:
    """Refuse a table's pages to someone who is kept away from it."""
    if why := why_kept_away(table, reader):
        raise PermissionDenied(why)


def names_at(table: Table, usernames: Mapping[int, str]) -> Mapping[int, str]:
    """What some players are called at a table. At a club's, one who is not in it has no name."""
    if not table.is_for_club:
        return usernames
    return {pk: member.name for pk, member in members_among(table, usernames).items()}
