"""A guest's place in a club changing hands: at a login, or when a leader hands it back."""

from contextlib import suppress
from datetime import timedelta
from functools import partial

from django.core import signing
from django.db import transaction

from tables.accounts.models import Player, lock_players
from tables.clubs import roll
from tables.clubs.changes import changing, member_departed, members_admitted
from tables.clubs.members.services import check_may_join_more, check_teacher_allows, set_status
from tables.clubs.models.clubs import Club, Member, MemberStatus
from tables.engine.errors import Cause, RefusalError
from tables.realtime.sockets import recheck_sockets
from tables.tournaments.services import clubs as tournaments

LINK_LASTS = timedelta(days=3)
USED_UP = "This link has been used or has expired. Ask a leader of the club for a new one."


def merge(club: Club, place: Member, player: Player, *, takes_name: bool = False) -> Member:
    """Make a guest's place in a locked club another player's, and return that player's row.

    A row that the player has is kept, with all that hangs on it, and a removal stands.
    """
    guest_id, own = place.player_id, club.members.filter(player=player).first()
    if own is None:
        club.members.filter(pk=place.pk).update(player=player)
        own = club.members.get(pk=place.pk)
        recheck_sockets(guest_id)
    else:
        seasons, work = own.final_scores.values("season"), own.records.values("assignment")
        place.final_scores.exclude(season__in=seasons).update(member=own)
        place.records.exclude(assignment__in=work).update(member=own)
        status = MemberStatus(own.status)
        if place.status != MemberStatus.LEFT and status != MemberStatus.REMOVED and not own.belongs:
            status, takes_name = MemberStatus(place.status), True
        own.name = place.name if takes_name else own.name
        own.joined_at = min(filter(None, [own.joined_at, place.joined_at]), default=None)
        set_status(own, status)
        set_status(place, MemberStatus.LEFT)
    roll.tell_players([guest_id, player.pk])
    # The guest's entries change hands later in the same transaction.
    transaction.on_commit(partial(_follow, club, place, own), robust=True)
    return own


def _follow(club: Club, place: Member, own: Member) -> None:
    """Have events drop what the guest still has there, and call the new holder by their name."""
    member_departed.send(Club, member=place)
    if own.belongs:
        members_admitted.send(Club, club=club, members=[own])
    else:
        member_departed.send(Club, member=own)


def can_be_handed_back(member: Member) -> bool:
    """Whether a place is a guest's, who may have lost their browser. An account just logs in."""
    return member.belongs and member.player.is_guest


def hand_back_token(member: Member) -> str:
    """What lets its holder take a guest's place. It stops working once that has changed hands."""
    return _signer(member).sign("")


def check_token(member: Member | None, token: str) -> Member:
    """The place that a token is good for, or `RefusalError`."""
    if member and can_be_handed_back(member):
        with suppress(signing.BadSignature):
            _signer(member).unsign(token, max_age=LINK_LASTS)
            return member
    raise RefusalError(USED_UP, Cause.STALE)


@transaction.atomic
def claim(shown: Member, token: str, player: Player) -> None:
    """Give a token's holder the guest's place, name and results in this club, and nothing else."""
    lock_players([shown.player_id, player.pk])
    with changing(shown.club_id) as club:
        place = check_token(club.members.filter(pk=shown.pk).first(), token)
        own = club.members.filter(player=player).first()
        if own and own.status in (MemberStatus.LEADER, MemberStatus.REMOVED):
            raise RefusalError(
                f"This link is for {place.name} to open, on their own device.", Cause.NOT_ALLOWED
            )
        if not (own and own.belongs):
            check_teacher_allows(player, club)
            check_may_join_more(player)
        if place != own:
            tournaments.hand_over(club.pk, place.player_id, player)
            merge(club, place, player, takes_name=True)


def _signer(member: Member) -> signing.TimestampSigner:
    """The signer for one place while one guest holds it."""
    return signing.TimestampSigner(salt=f"club-hand-back:{member.pk}:{member.player_id}", sep=".")
