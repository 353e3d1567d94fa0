"""Joining and leaving, and what leaders do about members. A repeat of any of it changes nothing."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone

from tables.accounts.models import Player
from tables.clubs import limits, roll
from tables.clubs.changes import (
    changing,
    leading,
    member_departed,
    member_renamed,
    members_admitted,
    need_open,
)
from tables.clubs.models.clubs import Club, Member, MemberStatus
from tables.clubs.names import free_name
from tables.engine.errors import Cause, RefusalError
from tables.realtime.sockets import recheck_sockets


def check_open(club: Club, own: Member | None, *, is_guest: bool) -> None:
    """Raise `RefusalError` unless someone may join. Ask before making a guest for them."""
    if own and own.status == MemberStatus.REMOVED:
        what = "removed you from" if own.joined_at else "declined your request to join"
        raise RefusalError(
            f"A {club.leader_word} has {what} this {club.kind}. Only they can let you in.",
            Cause.REMOVED,
        )
    need_open(club)
    if is_guest and club.is_class:
        raise RefusalError("You need an account to join a class.", Cause.ACCOUNT_NEEDED)
    check_room(club, 1)
    waiting = club.members.filter(status=MemberStatus.WAITING)
    if club.needs_approval and waiting.count() >= limits.MOST_WAITING:
        raise RefusalError(
            f"{limits.MOST_WAITING} people are waiting for approval, the limit. Try again later.",
            Cause.FULL,
        )


def check_room(club: Club, newcomers: int) -> None:
    """Refuse more members than a club may have."""
    room = limits.MOST_MEMBERS - club.members.belonging().count()
    if newcomers > room:
        state = f"has room for only {room} more" if room > 0 else "is full"
        raise RefusalError(
            f"This {club.kind} {state}: the limit is {limits.MOST_MEMBERS} people.", Cause.FULL
        )


def check_teacher_allows(player: Player, club: Club | None) -> None:
    """Keep a managed pupil to their teachers' clubs, as a stranger could write to them in titles.

    None stands for a new club of the pupil's own.
    """
    own_class = player.managed_by
    if own_class is None or own_class.allows_other_clubs or own_class == club:
        return
    if club is None or roll.leaders(own_class.pk).isdisjoint(roll.leaders(club.pk)):
        raise RefusalError(
            "Your account is only for your teachers' classes and clubs. Ask your teacher to allow "
            "others.",
            Cause.NOT_ALLOWED,
        )


def check_may_join_more(player: Player) -> None:
    """Refuse one more club to a player who is in the most allowed."""
    if player.memberships.belonging().count() >= limits.MOST_JOINED:
        raise RefusalError(
            f"An account can be in {limits.MOST_JOINED} clubs and classes. Leave one first.",
            Cause.TOO_MANY_OPEN,
        )


def check_may_lead_more(player: Player) -> None:
    """Refuse one more club to a player who leads the most allowed."""
    if player.memberships.leaders().count() >= limits.MOST_LED:
        raise RefusalError(
            f"An account can lead {limits.MOST_LED} clubs and classes, archived ones too. "
            "Delete or leave one first.",
            Cause.TOO_MANY_OPEN,
        )


def check_is_person(player: Player) -> None:
    """Refuse a bot."""
    if player.is_bot:
        raise RefusalError("A bot is in a club only through its owner.", Cause.NOT_ALLOWED)


def join(club_id: int, player: Player, name: str) -> Member:
    """Let a player in, or have them wait for approval. One who was invited needs none."""
    check_is_person(player)
    with changing(club_id) as club:
        own = club.members.filter(player=player).first()
        if own and (own.belongs or own.status == MemberStatus.WAITING):
            return own
        check_open(club, own, is_guest=player.is_guest)
        check_teacher_allows(player, club)
        check_may_join_more(player)
        member = own or Member(club=club, player=player)
        member.name = name
        if club.needs_approval and member.status != MemberStatus.INVITED:
            set_status(member, MemberStatus.WAITING)
        else:
            admit(club, member)
    if member.belongs:
        members_admitted.send(Club, club=club, members=[member])
    return member


def admit(club: Club, member: Member) -> None:
    """Make someone a member of a locked club. The caller sends `members_admitted` afterwards."""
    check_room(club, 1)
    member.name = free_name(member.name, _other_names(club, member))
    member.joined_at = member.joined_at or timezone.now()
    set_status(member, MemberStatus.MEMBER)


def leave(own: Member) -> None:
    """Leave a club, withdraw a request or decline an invitation."""
    with changing(own.club_id) as club:
        member = _current(club, own.pk)
        if not (member.belongs or member.is_pending):
            return
        if member.is_managed:
            raise RefusalError(
                "This class made your account, so ask your teacher to release it first.",
                Cause.NOT_ALLOWED,
            )
        _check_is_not_last_leader(club, member)
        set_status(member, MemberStatus.LEFT)
    member_departed.send(Club, member=member)


def let_in(leader: Member, member_ids: list[int]) -> list[Member]:
    """Approve some who wait, or let back in some who were removed."""
    with leading(leader) as club:
        outside = (MemberStatus.WAITING, MemberStatus.REMOVED)
        members = list(club.members.filter(pk__in=member_ids, status__in=outside).order_by("pk"))
        check_room(club, len(members))
        for member in members:
            check_may_join_more(member.player)
            admit(club, member)
    members_admitted.send(Club, club=club, members=members)
    return members


def remove(leader: Member, member_id: int) -> None:
    """Put someone out, or decline their request. The link no longer lets them in."""
    with _acting_on(leader, member_id) as member:
        if member.status == MemberStatus.INVITED:
            # They never agreed to join, so no leader may let them in later.
            set_status(member, MemberStatus.LEFT)
        elif member.belongs or member.is_pending:
            set_status(member, MemberStatus.REMOVED)
    member_departed.send(Club, member=member)


def rename(leader: Member, member_id: int, name: str) -> None:
    """Change what someone is called in the club."""
    with leading(leader, even_if_archived=True) as club:
        member = _current(club, member_id)
        if free_name(name, _other_names(club, member)) != name:
            raise RefusalError(
                f"Someone here is already called {name}. Add an initial.", Cause.NAME_TAKEN
            )
        member.name = name
        member.save(update_fields=["name"])
        roll.tell_players([member.player_id])
    member_renamed.send(Club, member=member)


def promote(leader: Member, member_id: int) -> None:
    """Make a member a co-leader."""
    with leading(leader, even_if_archived=True) as club:
        appoint(club, _current(club, member_id))


def appoint(club: Club, member: Member) -> None:
    """Make a member of a locked club one of its leaders."""
    if member.is_leader:
        return
    if why := why_cannot_lead(member):
        raise RefusalError(why, Cause.NOT_ALLOWED)
    if club.members.leaders().count() >= limits.MOST_LEADERS:
        raise RefusalError(
            f"A {club.kind} can have {limits.MOST_LEADERS} {club.leader_word}s.", Cause.FULL
        )
    check_may_lead_more(member.player)
    set_status(member, MemberStatus.LEADER)


def why_cannot_lead(member: Member) -> str:
    """Why a member can't be made a leader, or nothing."""
    if not member.belongs:
        return f"{member.name} is not in the {member.club.kind}."
    if member.player.is_guest:
        return f"{member.name} is a guest, and must sign up first."
    if member.player.managed_by_id:
        return f"{member.name} has a pupil's account, which their teacher must release first."
    return ""


def demote(leader: Member, member_id: int) -> None:
    """Make a leader a plain member again: oneself, or one who has led for less time."""
    with _acting_on(leader, member_id) as member:
        if not member.is_leader:
            return
        set_status(member, MemberStatus.MEMBER)
    members_admitted.send(Club, club=member.club, members=[member])


@contextmanager
def _acting_on(leader: Member, member_id: int) -> Iterator[Member]:
    """A member whom a leader may put out of their place, in a change of the club."""
    with leading(leader, even_if_archived=True) as club:
        member = _current(club, member_id)
        if member.pk != leader.pk and not _current(club, leader.pk).outranks(member):
            raise RefusalError(
                f"{member.name} has led the {club.kind} for longer than you, so only they can "
                "step down.",
                Cause.NOT_ALLOWED,
            )
        _check_is_not_last_leader(club, member)
        yield member


def _current(club: Club, member_id: int) -> Member:
    """A member as they stand under the club's lock."""
    if member := club.members.filter(pk=member_id).first():
        return member
    raise RefusalError(f"That person is no longer in the {club.kind}.", Cause.NO_SUCH_PLAYER)


def _check_is_not_last_leader(club: Club, member: Member) -> None:
    """Refuse to leave a club with nobody to lead it."""
    if member.is_leader and club.members.leaders().count() == 1:
        word = club.leader_word
        raise RefusalError(
            f"You are the only {word}. Make someone a co-{word} first, or delete the {club.kind}.",
            Cause.NOT_ALLOWED,
        )


def _other_names(club: Club, member: Member) -> list[str]:
    """What everyone else in a club is called."""
    others = club.members.belonging().exclude(player=member.player_id)
    return list(others.values_list("name", flat=True))


def set_status(member: Member, status: MemberStatus) -> None:
    """Store where someone stands, and have their open pages and sockets follow."""
    member.status = status
    member.leads_since = (member.leads_since or timezone.now()) if member.is_leader else None
    member.save()
    roll.tell_players([member.player_id])
    if not member.belongs:
        bots = Player.objects.filter(owner=member.player_id).values_list("pk", flat=True)
        for player_id in [member.player_id, *bots]:
            recheck_sockets(player_id)
