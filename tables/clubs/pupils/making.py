"""Making pupils' accounts: all of a list, or none."""

from collections.abc import Sequence

from django.utils import timezone

from tables.accounts import services as accounts
from tables.accounts.models import Player, SiteSettings
from tables.clubs.changes import leading, members_admitted, need_open
from tables.clubs.members.services import admit, check_room
from tables.clubs.models.clubs import Club, Member
from tables.clubs.models.slips import MadeAccount
from tables.clubs.pupils import limits
from tables.clubs.pupils.login_names import login_names_for
from tables.clubs.pupils.managing import check_may_manage_more
from tables.clubs.pupils.slips import SlipSheet
from tables.common import hourly_limits
from tables.common.case_folding import name_key
from tables.engine.errors import Cause, RefusalError

BY_TEACHER = hourly_limits.Limit(limits.MADE_AN_HOUR, "pupils' accounts from one teacher")
BY_ADDRESS = hourly_limits.Limit(
    limits.MADE_AN_HOUR_AT_AN_ADDRESS, "pupils' accounts from one network address"
)


def check_may_make(club: Club, teacher: Player) -> None:
    """Refuse a leader who may make no account in a club, however short the list."""
    if not club.is_class:
        raise RefusalError("Only a class makes accounts.", Cause.NOT_ALLOWED)
    need_open(club)
    if teacher.managed_by_id:
        raise RefusalError("A pupil's account can't make accounts.", Cause.NOT_ALLOWED)
    if not (SiteSettings.current().signups_open or teacher.has_perm("tables.add_player")):
        raise RefusalError(
            "Sign-ups are closed on this site. Ask its administrator for the permission to create "
            "accounts.",
            Cause.NOT_ALLOWED,
        )


def make_accounts(
    leader: Member, names: Sequence[str], *, address: str, newest_seen: int | None = None
) -> SlipSheet:
    """Give each tidied name a private account in the class, and a slip.

    `newest_seen` is the id of the class's newest member when the list was checked.
    """
    teacher, sheet = leader.player, SlipSheet()
    _check_list(leader.club, teacher, len(names))
    hourly_limits.check(BY_TEACHER, str(teacher.pk), len(names))
    hourly_limits.check(BY_ADDRESS, address, len(names))
    pupils = [
        Player(
            username=login,
            password=sheet.hashed_password(login),
            time_zone=teacher.time_zone,
            is_zone_known=teacher.is_zone_known,
            is_private=True,
            managed_by_id=leader.club_id,
        )
        for login in login_names_for(names)
    ]
    with leading(leader) as club:
        # This locks the teacher's count, so two classes can't both take the last places.
        hourly_limits.spend(BY_TEACHER, str(teacher.pk), len(names))
        hourly_limits.spend(BY_ADDRESS, address, len(names))
        _check_list(club, teacher, len(names))
        if newest_seen is not None:
            _check_none_came_since(club, names, newest_seen)
        members = [_enrol(club, pupil, name) for pupil, name in zip(pupils, names, strict=True)]
        MadeAccount.objects.bulk_create(MadeAccount(player=p, teacher=teacher) for p in pupils)
        sheet.store(pupils, teacher.pk)
    members_admitted.send(Club, club=club, members=members)
    return sheet


def _check_list(club: Club, teacher: Player, count: int) -> None:
    """Refuse more accounts than a list, the class or the teacher may have."""
    check_may_make(club, teacher)
    if not 0 < count <= limits.MOST_IN_A_LIST:
        raise RefusalError(
            f"Tick 1 to {limits.MOST_IN_A_LIST} names. That is {count}.", Cause.INVALID
        )
    check_room(club, count)
    check_may_manage_more(club, count)
    made = teacher.made_accounts.filter(player__date_joined__gt=timezone.now() - limits.YEAR)
    if count > (left := limits.MOST_MADE_IN_A_YEAR - made.count()):
        raise RefusalError(
            f"A teacher can make {limits.MOST_MADE_IN_A_YEAR} accounts in a year, and you have "
            f"{max(0, left)} left. Those that were deleted don't count.",
            Cause.TOO_MANY_OPEN,
        )


def _check_none_came_since(club: Club, names: Sequence[str], newest_seen: int) -> None:
    """Refuse a list that another tab, or another teacher, has made in the meantime."""
    newer = club.members.belonging().filter(pk__gt=newest_seen).values_list("name", flat=True)
    if set(map(name_key, newer)) & set(map(name_key, names)):
        raise RefusalError(
            "Some of these pupils have been added since you checked the list, so no account was "
            "made. Check it again.",
            Cause.STALE,
        )


def _enrol(club: Club, pupil: Player, name: str) -> Member:
    """Store a pupil's account, and put it in a locked class."""
    try:
        accounts.store(pupil)
    except RefusalError:
        raise RefusalError(
            "Someone took a username just then, so no account was made. Try again.",
            Cause.NOT_SAVED,
        ) from None
    member = Member(club=club, player=pupil, name=name)
    admit(club, member)
    return member
