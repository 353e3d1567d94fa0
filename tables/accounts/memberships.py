"""Who belongs to a club, for the features below clubs that hold its tables and tournaments."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import NamedTuple, Protocol

from django.core.exceptions import PermissionDenied

from tables.common.features import declared
from tables.engine.errors import Cause, RefusalError

MEMBERS_ONLY = (
    "This is only for the members of a club, and you are not one. Its leaders can let you in."
)
OWNER_NO_MEMBER = "This is only for the members of a club, and this bot's owner is not one."


class Membership(NamedTuple):
    """What a player is called in a club, and whether they lead it."""

    name: str
    is_leader: bool


class ClubRoll(Protocol):
    """What the module `roll` of the feature that keeps clubs answers."""

    def members(self, club_id: int, player_ids: Collection[int]) -> dict[int, Membership]:
        """Those of some players who belong to a club. A member's bot does, and never leads."""

    def bot_name(self, owner: str, username: str) -> str:
        """What a club calls a bot, given its owner's club name."""

    def leaders(self, club_id: int) -> frozenset[int]:
        """The ids of the players who lead a club."""

    def everyone(self, club_id: int) -> frozenset[int]:
        """The ids of the people who belong to a club."""

    def hold_due_time(self, tournament_id: int, player_id: int) -> datetime:
        """Lock some homework's club, and give a member's due time. `RefusalError` if it is shut."""

    def tell_players(self, player_ids: Iterable[int]) -> None:
        """Have some players' open pages read their clubs again, once this change commits."""

    def tell(self, club_id: int, *, leaders_only: bool = False) -> None:
        """Have the open pages of a club's members read it again, once this change commits."""


def roll() -> ClubRoll:
    """The roll of every club."""
    [module] = declared("roll")
    return module


def membership(club_id: int | None, player_id: int | None) -> Membership | None:
    """A player's membership of a club, if there is such a club, player and membership."""
    return roll().members(club_id, [player_id]).get(player_id) if club_id and player_id else None


def is_shut_out(club_id: int | None, player_id: int | None) -> bool:
    """Whether something belongs to a club that a player is not in."""
    return club_id is not None and membership(club_id, player_id) is None


def check_may_read(club_id: int | None, player_id: int | None) -> None:
    """Refuse a club's page to all but its members."""
    if is_shut_out(club_id, player_id):
        raise PermissionDenied(MEMBERS_ONLY)


def name_in(club_id: int, player_id: int) -> str:
    """A member's club name, or `RefusalError` for anyone else."""
    if found := membership(club_id, player_id):
        return found.name
    raise RefusalError(MEMBERS_ONLY, Cause.NOT_ALLOWED)
