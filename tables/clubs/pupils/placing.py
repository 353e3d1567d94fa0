"""What only an administrator does: putting existing accounts in a class, or at its head."""

from django.db import transaction

from tables.accounts import personal_data
from tables.accounts import services as accounts
from tables.accounts.models import NoticeCode, Player, lock_players
from tables.clubs import roll
from tables.clubs.changes import changing, members_admitted
from tables.clubs.members import services as members
from tables.clubs.models.clubs import Club, Member
from tables.clubs.models.slips import LoginSlip
from tables.clubs.pupils.managing import check_may_manage_more, put_in
from tables.engine.errors import Cause, RefusalError


def put_in_class(club_id: int, player: Player, *, is_managed: bool, administrator: Player) -> bool:
    """Make a player a pupil, and tell them. Return whether that changed anything."""
    members.check_is_person(player)
    with transaction.atomic():
        lock_players([player.pk])
        with changing(club_id) as club:
            if not (pupil := Player.objects.filter(pk=player.pk, is_guest=False).first()):
                raise RefusalError("Only an account can be in a class.", Cause.ACCOUNT_NEEDED)
            member = put_in(club, pupil)
            takes_over = is_managed and pupil.managed_by_id != club.pk
            if takes_over:
                _take_over(club, pupil)
            if member or takes_over:
                values = {"club": club.name, "managed": takes_over}
                code = NoticeCode.PUT_IN_CLASS
                accounts.leave_notice(pupil, code, administrator=administrator, **values)
    if member:
        members_admitted.send(Club, club=club, members=[member])
    if takes_over:
        personal_data.redraw(pupil)
    return bool(member or takes_over)


def lacks_leader(club: Club) -> bool:
    """Whether nobody who can log in leads a club."""
    return not club.members.leaders().filter(player__is_active=True).exists()


def appoint_leader(club_id: int, player: Player, *, administrator: Player) -> None:
    """Give a club that has no leader one, from inside it or outside, and tell them."""
    members.check_is_person(player)
    with changing(club_id) as club:
        if not lacks_leader(club):
            raise RefusalError(f"This {club.kind} has a {club.leader_word}.", Cause.STALE)
        member = club.members.filter(player=player).first()
        member = member or Member(club=club, player=player, name=player.username)
        if not member.belongs:
            members.check_may_join_more(player)
            members.admit(club, member)
        members.appoint(club, member)
        roll.tell(club.pk)
        code = NoticeCode.MADE_LEADER
        accounts.leave_notice(player, code, administrator=administrator, club=club.name)


def _take_over(club: Club, pupil: Player) -> None:
    """Have a locked class manage a locked account."""
    if pupil.is_staff or pupil.is_superuser or pupil.memberships.leaders().exists():
        raise RefusalError(
            "No class can manage the account of staff, or of someone who leads a club.",
            Cause.NOT_ALLOWED,
        )
    check_may_manage_more(club, 1)
    LoginSlip.objects.filter(player=pupil).delete()
    pupil.managed_by, pupil.is_private = club, True
    pupil.save(update_fields=["managed_by", "is_private"])
