"""What teachers do to the accounts that their class manages. They can do it to no other."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet

from tables.accounts import personal_data
from tables.accounts import services as accounts
from tables.accounts.models import NoticeCode, Player, lock_players
from tables.clubs import roll
from tables.clubs.changes import changing, leading, members_admitted, need_open
from tables.clubs.members import services as members
from tables.clubs.models.clubs import Club, ClubKind, Member
from tables.clubs.models.slips import LoginSlip
from tables.clubs.names import by_name
from tables.clubs.pupils import limits
from tables.clubs.pupils.slips import SlipSheet
from tables.common import hourly_limits
from tables.engine.errors import Cause, RefusalError
from tables.realtime.sockets import recheck_sockets

REPRINTS = hourly_limits.Limit(limits.REPRINTS_AN_HOUR, "new slips from one teacher")
NONE_MANAGED = "This class does not manage that account. It may have been released or deleted."


def accounts_of(club_id: int) -> QuerySet[Player]:
    """The accounts that a class's teachers have power over. Staff are out of their reach."""
    return Player.objects.filter(managed_by=club_id, is_staff=False, is_superuser=False)


def managed_pupils(club: Club, member_ids: Collection[int] | None = None) -> list[Member]:
    """The rows of those accounts, or of some of them. Pupils who were removed are among them."""
    rows = club.members.filter(player__in=accounts_of(club.pk)).select_related("player")
    return by_name(rows if member_ids is None else rows.filter(pk__in=member_ids))


def other_classes(leader: Member) -> QuerySet[Club]:
    """The open classes to which a teacher can move a pupil."""
    led = Member.objects.leaders().filter(player=leader.player_id).values("club")
    classes = Club.objects.filter(pk__in=led, kind=ClubKind.CLASS, archived_at=None)
    return classes.exclude(pk=leader.club_id).order_by("name", "pk")


def check_may_manage_more(club: Club, newcomers: int) -> None:
    """Refuse more managed accounts than a class may have."""
    if club.pupils.count() + newcomers > limits.MOST_MANAGED:
        raise RefusalError(
            f"A class can manage {limits.MOST_MANAGED} accounts, those of removed pupils too. "
            "Release or delete some first.",
            Cause.FULL,
        )


def reprint(leader: Member, member_ids: Collection[int]) -> SlipSheet:
    """Give pupils new slips, which ends their old passwords, QR codes, logins and tokens."""
    sheet, teacher = SlipSheet(), str(leader.player_id)
    logins = [member.player.username for member in managed_pupils(leader.club, member_ids)]
    hourly_limits.check(REPRINTS, teacher, len(logins))
    hashes = {login: sheet.hashed_password(login) for login in logins}
    with _acting_on(leader, member_ids) as chosen:
        pupils = [member.player for member in chosen if member.player.username in hashes]
        hourly_limits.spend(REPRINTS, teacher, len(pupils))
        for pupil in pupils:
            pupil.password = hashes[pupil.username]
            pupil.save(update_fields=["password"])
            accounts.end_logins(pupil)
            recheck_sockets(pupil.pk)
        sheet.store(pupils, leader.player_id)
    for pupil in pupils:
        personal_data.password_was_reset(pupil)
    return sheet


def release(leader: Member, member_ids: Collection[int]) -> list[Member]:
    """Make accounts their pupils' own. They stay in the class."""
    with _acting_on(leader, member_ids) as chosen:
        _set_free(leader.club, [member.player for member in chosen])
    _redraw(member.player for member in chosen)
    return chosen


def release_accounts(club_id: int, player_ids: Collection[int]) -> None:
    """Release those of some accounts that a class manages, with no teacher's say."""
    with transaction.atomic():
        lock_players(player_ids)
        with changing(club_id) as club:
            pupils = list(club.pupils.filter(pk__in=player_ids))
            _set_free(club, pupils)
    _redraw(pupils)


def delete(leader: Member, member_ids: Collection[int]) -> list[Member]:
    """Delete pupils' accounts for good. It raises `RefusalError` if any had to stay."""
    with _acting_on(leader, member_ids) as chosen:
        pass
    _delete_each(leader.club_id, [member.player for member in chosen])
    return chosen


def give_up_accounts(club_id: int, *, deletes: bool) -> None:
    """Release or delete a class's accounts. Call it before the class is deleted, in no transaction.

    It raises `RefusalError` if one can't be deleted yet, and then the class should stay.
    """
    if deletes:
        _delete_each(club_id, list(accounts_of(club_id)))
    left = Player.objects.filter(managed_by=club_id).values_list("pk", flat=True)
    release_accounts(club_id, list(left))


def move(leader: Member, member_ids: Collection[int], to_club_id: int) -> list[Member]:
    """Move pupils to another class of the same teacher, which then manages their accounts."""
    with transaction.atomic():
        _lock_pupils(leader, member_ids)
        # Both classes are locked in the order of their ids, as a move may be coming the other way.
        both = Club.objects.filter(pk__in=[leader.club_id, to_club_id]).order_by("pk")
        list(both.select_for_update(no_key=True))
        with _acting_on(leader, member_ids) as chosen, changing(to_club_id) as target:
            if target not in other_classes(leader):
                raise RefusalError("Choose another open class that you teach.", Cause.NOT_ALLOWED)
            check_may_manage_more(target, len(chosen))
            arrived = [new for old in chosen if (new := put_in(target, old.player, old.name))]
            for member in chosen:
                member.player.managed_by = target
                member.player.save(update_fields=["managed_by"])
                _tell(member.player, NoticeCode.MOVED, target)
    members_admitted.send(Club, club=target, members=arrived)
    for member in chosen:
        # Had they only left, the old link would let them undo the move.
        members.remove(leader, member.pk)
    _redraw(member.player for member in chosen)
    return chosen


def put_in(club: Club, player: Player, name: str = "") -> Member | None:
    """Admit a player to a locked club without asking them. None means that they were in it.

    With no name they get the one that they had there, or else their username.
    """
    need_open(club)
    member = club.members.filter(player=player).first() or Member(club=club, player=player)
    if member.belongs:
        return None
    members.check_may_join_more(player)
    member.name = name or (member.name if member.joined_at else player.username)
    members.admit(club, member)
    return member


@contextmanager
def _acting_on(leader: Member, member_ids: Collection[int]) -> Iterator[list[Member]]:
    """Those of some pupils whom a class still manages, locked. An archived class keeps its own."""
    with transaction.atomic():
        _lock_pupils(leader, member_ids)
        with leading(leader, even_if_archived=True) as club:
            if not (chosen := managed_pupils(club, member_ids)):
                raise RefusalError(NONE_MANAGED, Cause.NO_SUCH_PLAYER)
            yield chosen


def _lock_pupils(leader: Member, member_ids: Collection[int]) -> None:
    """Lock accounts before their class, which is the order that deleting one takes."""
    lock_players(leader.club.members.filter(pk__in=member_ids).values_list("player", flat=True))


def _set_free(club: Club, pupils: list[Player]) -> None:
    """End a class's power over some locked accounts, and their QR codes. The passwords stay."""
    LoginSlip.objects.filter(player__in=pupils).delete()
    for pupil in pupils:
        pupil.managed_by = None
        pupil.save(update_fields=["managed_by"])
        _tell(pupil, NoticeCode.RELEASED, club)
    roll.tell_players(pupil.pk for pupil in pupils)


def _delete_each(club_id: int, pupils: list[Player]) -> None:
    """Delete all that can be deleted, and then refuse if any stayed."""
    stayed = []
    for pupil in pupils:
        try:
            accounts.delete(pupil, among=accounts_of(club_id))
        except RefusalError as refusal:
            if accounts_of(club_id).filter(pk=pupil.pk).exists():
                stayed.append(f"{pupil}: {refusal}")
    if stayed:
        count = f"{len(stayed)} of {len(pupils)} accounts could not be deleted."
        if deleted := len(pupils) - len(stayed):
            count = f"{deleted} deleted. {count}"
        raise RefusalError(f"{count} {stayed[0]}" if pupils[1:] else stayed[0], Cause.NOT_NOW)


def _tell(pupil: Player, code: NoticeCode, club: Club) -> None:
    """Leave a pupil a notice of what became of their account."""
    pupil.staff_notices.create(code=code, values={"club": club.name})


def _redraw(pupils: Iterable[Player]) -> None:
    """Have the tables that pupils sit at show what they may now do."""
    for pupil in pupils:
        personal_data.redraw(pupil)
