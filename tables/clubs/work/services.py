"""Setting, changing and deleting work, giving more time, and beginning homework.

Each holds the club's lock, and so a due time can't change while a member is being given it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.db.models import Max, OuterRef, Subquery, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from tables.accounts.memberships import MEMBERS_ONLY
from tables.accounts.models import lock_players
from tables.clubs import roll
from tables.clubs.changes import changing, leading, need_open
from tables.clubs.models.assignments import Assignment, WorkRecord
from tables.clubs.models.clubs import Club, Member
from tables.clubs.names import free_name
from tables.clubs.work import limits, tracking
from tables.clubs.work.marks import Marks
from tables.common import hourly_limits
from tables.engine.errors import Cause, RefusalError
from tables.tournaments.services import change as tournament_changes
from tables.tournaments.services import grading, joining, organising

NEW_ASSIGNMENTS = hourly_limits.Limit(
    limits.NEW_ASSIGNMENTS_AN_HOUR, "new assignments from one account"
)
REVEALED = "This homework has closed and its cards are public, so nobody can have more time for it."


def check_may_set(leader: Member) -> None:
    """Refuse more work than the limits allow. Ask before the slow part of making it."""
    _check_room(leader.club)
    hourly_limits.check(NEW_ASSIGNMENTS, str(leader.player_id))


def create(leader: Member, assignment: Assignment) -> Assignment:
    """Store new work, with the tournament of homework. A title that is in use is numbered."""
    homework = assignment.tournament
    with _leading_members(leader) as club:
        _check_room(club)
        hourly_limits.spend(NEW_ASSIGNMENTS, str(leader.player_id))
        assignment.club = club
        titles = club.assignments.values_list("title", flat=True)
        assignment.title = free_name(assignment.title, titles)
        if homework:
            homework.name, homework.club = assignment.title, club
            assignment.tournament = organising.create(homework, leader.player)
            grading.prepare(homework.rules)
        assignment.save()
        if not homework:
            tracking.track([assignment], list(club.members.learners()))
            roll.tell(club.pk)
    return assignment


def edit(
    leader: Member, assignment_id: int, *, title: str | None = None, due_at: datetime | None = None
) -> None:
    """Change the title, the due time or both. Anyone who was given a later time keeps it."""
    with leading(leader) as club:
        assignment = _current(club, assignment_id)
        assignment.title, assignment.due_at = title or assignment.title, due_at or assignment.due_at
        assignment.save(update_fields=["title", "due_at"])
        if assignment.tournament:
            with tournament_changes.changing(assignment.tournament.code) as change:
                change.tournament.name = assignment.title
                if due_at:
                    _reschedule(change, assignment)
        roll.tell(club.pk)


def give_more_time(leader: Member, assignment_id: int, member_id: int, due_at: datetime) -> None:
    """Give one member a due time of their own, in place of any that they had."""
    with leading(leader) as club:
        assignment = _current(club, assignment_id)
        member = club.members.learners().filter(pk=member_id).first()
        if member is None:
            raise RefusalError(f"That person is no {club.member_word} here.", Cause.NO_SUCH_PLAYER)
        if due_at <= assignment.due_at:
            everyone = timezone.localtime(assignment.due_at)
            raise RefusalError(
                f"Everyone has until {everyone:%a} {everyone.day} {everyone:%b, %H:%M}. "
                "Choose a later time.",
                Cause.INVALID,
            )
        WorkRecord.objects.bulk_create(
            [WorkRecord(assignment=assignment, member=member, due_at=due_at)],
            update_conflicts=True,
            update_fields=["due_at"],
            unique_fields=["assignment", "member"],
        )
        if assignment.tournament:
            with tournament_changes.changing(assignment.tournament.code) as change:
                _reschedule(change, assignment)
        roll.tell_players([member.player_id])


def delete(leader: Member, assignment_id: int) -> None:
    """Delete work with its marks. Anyone who is playing it is shut out."""
    with _leading_members(leader) as club:
        assignment = _current(club, assignment_id)
        if homework := assignment.tournament:
            # Its lock is held until the deletion commits, and then its sockets find it gone.
            with tournament_changes.changing(homework.code) as change:
                change.is_for_everyone = True
            homework.delete()
        else:
            assignment.delete()
        roll.tell(club.pk)


def begin(member: Member, assignment_id: int) -> None:
    """Begin a member's one attempt at homework, unless they have, until their own due time."""
    with changing(member.club_id) as club:
        assignment = _current(club, assignment_id)
        if not (assignment.tournament and club.members.learners().filter(pk=member.pk).exists()):
            raise RefusalError(MEMBERS_ONLY, Cause.NOT_ALLOWED)
        mark = Marks([assignment], [member]).of(assignment, member)
        if mark.entry_id and not mark.is_by_bot:
            return
        need_open(club)
        if mark.due_at <= timezone.now():
            raise RefusalError("It is too late to start this homework.", Cause.CLOSED)
        joining.join(code=assignment.tournament.code, player=member.player, closes_at=mark.due_at)


def _reschedule(change: tournament_changes.Change, assignment: Assignment) -> None:
    """Give each entry its member's due time, and keep the seed secret until well after the last."""
    assignment.tournament = change.tournament
    if assignment.is_revealed:
        raise RefusalError(REVEALED, Cause.CLOSED)
    later = assignment.records.filter(due_at__gt=assignment.due_at)
    own = later.filter(member__player=Coalesce(OuterRef("owner"), OuterRef("player"))).values(
        "due_at"
    )
    entries = change.tournament.entries.filter(is_practice=False)
    entries.update(closes_at=Coalesce(Subquery(own), Value(assignment.due_at)))
    last = later.aggregate(last=Max("due_at"))["last"] or assignment.due_at
    change.tournament.deadline = last + limits.SECRET_FOR
    change.is_for_everyone = True


@contextmanager
def _leading_members(leader: Member) -> Iterator[Club]:
    """A leader's change, during which no member's progress is saved. Players are locked first."""
    with transaction.atomic():
        players = Member.objects.learners().filter(club=leader.club_id)
        lock_players(players.values_list("player", flat=True))
        with leading(leader) as club:
            yield club


def _check_room(club: Club) -> None:
    """Refuse one more assignment to a club that is archived, or has the most allowed."""
    need_open(club)
    if club.assignments.count() >= limits.MOST_ASSIGNMENTS:
        raise RefusalError(
            f"A {club.kind} can have {limits.MOST_ASSIGNMENTS} assignments. Delete an old one.",
            Cause.FULL,
        )


def _current(club: Club, assignment_id: int) -> Assignment:
    """An assignment as it stands under the club's lock."""
    if assignment := club.assignments.select_related("tournament").filter(pk=assignment_id).first():
        return assignment
    raise RefusalError("That assignment has been deleted.", Cause.CLOSED)
