"""What clubs hold on a person: their memberships, and their marks."""

from collections.abc import Iterator
from typing import Any

from django.db.models import F, QuerySet

from tables.accounts.models import Player, lock_players
from tables.accounts.personal_data import ExportSection, PersonalData
from tables.clubs import limits
from tables.clubs.changes import changing
from tables.clubs.members.guests import merge
from tables.clubs.members.services import appoint, check_teacher_allows, why_cannot_lead
from tables.clubs.models.clubs import Club, Member, MemberQuerySet, MemberStatus
from tables.clubs.work.marks import Marks
from tables.clubs.work.tracking import track_player
from tables.engine.errors import RefusalError


class ClubData(PersonalData):
    """A club outlasts any of its people."""

    def export(self, player: Player) -> Iterator[ExportSection]:
        """Each club that they are or were in, with their own marks and nobody else's."""
        yield ExportSection("clubs", map(_exported, _rows_of(player)))
        invited = player.sent_invites.order_by("pk")
        yield ExportSection("invitations_sent", invited.values("sent_at", to=F("player__username")))
        made = player.made_accounts.order_by("pk")
        yield ExportSection(
            "accounts_made",
            made.values(username=F("player__username"), made_at=F("player__date_joined")),
        )

    def before_deleting(self, player: Player) -> Iterator[str]:
        """The clubs that would lose their only leader."""
        for leader in _rows_of(player).leaders():
            club = leader.club
            if club.members.leaders().count() == 1 and _has_others(leader):
                heir = _heir(club)
                outcome = (
                    f"{heir.name}, who has been in it longest, will lead it."
                    if heir
                    else "It stays, but nobody can run it until an administrator appoints someone."
                )
                yield (
                    f"You are the only {club.leader_word} of “{club.name}”. {outcome} "
                    f"You can make someone a co-{club.leader_word} first."
                )

    def erase(self, player: Player) -> None:
        """Take them off each roll, and hand on the clubs that they led alone."""
        for member in list(_rows_of(player)):
            with changing(member.club_id) as club:
                member.delete()
                if member.is_leader and not club.members.leaders() and (heir := _heir(club)):
                    appoint(club, heir)

    def in_use(self) -> Iterator[QuerySet[Member]]:
        """A guest who is in a club is kept, however long it is until its next night."""
        yield Member.objects.belonging().filter(club__archived_at=None)

    def describe(self, guest: Player) -> Iterator[str]:
        """A guest's clubs."""
        for member in _rows_of(guest):
            if member.belongs or member.is_pending:
                yield f"The place of {member.name} in {member.club.name}"

    def bring_along(self, guest: Player, account: Player) -> Iterator[str]:
        """Make a guest's places the account's. An account that was removed stays so."""
        lock_players([guest.pk, account.pk])
        for listed in list(_rows_of(guest)):
            try:
                check_teacher_allows(account, listed.club)
                with changing(listed.club_id) as club:
                    own = merge(club, club.members.get(pk=listed.pk), account)
            except RefusalError as refusal:
                yield f"The place in {listed.club.name} stays behind. {refusal}"
            else:
                if listed.belongs and not own.belongs:
                    yield f"This account was removed from {club.name}, and that stands."
        track_player(account.pk)


def _rows_of(player: Player) -> MemberQuerySet:
    """A player's row in each club, in the order in which the clubs are locked."""
    return Member.objects.filter(player=player).select_related("club").order_by("club_id")


def _has_others(member: Member) -> bool:
    """Whether anyone else is in a member's club."""
    return member.club.members.belonging().exclude(pk=member.pk).exists()


def _heir(club: Club) -> Member | None:
    """Who takes over a club. In a class nobody does, or a pupil would see the others' marks."""
    members = club.members.learners().select_related("player").order_by("joined_at", "pk")
    able = (
        member
        for member in ([] if club.is_class else members)
        if not why_cannot_lead(member)
        and member.player.is_active
        and member.player.memberships.leaders().count() < limits.MOST_LED
    )
    return next(able, None)


def _exported(member: Member) -> dict[str, Any]:
    """One membership as a JSON object. The link is only for those who are still in the club."""
    club = member.club
    assignments = list(club.assignments.order_by("due_at", "pk")) if member.joined_at else []
    marks = Marks(assignments, [member])
    own = [(assignment, marks.of(assignment, member)) for assignment in assignments]
    return {
        "club": club.name,
        "kind": club.kind,
        "code": club.code if member.belongs else None,
        "name": member.name,
        "status": member.status,
        "joined": member.joined_at,
        "made_this_account": member.is_managed,
        "seasons": list(
            member.final_scores.order_by("pk").values("place", "points", number=F("season__number"))
        ),
        "work": [
            {
                "title": assignment.title,
                "kind": assignment.kind,
                "due": mark.due_at,
                "state": mark.state,
                "done": mark.done,
                "total": mark.total,
                "right": mark.right,
                "by_bot": mark.is_by_bot,
                "finished": mark.finished_at,
            }
            for assignment, mark in own
            if member.status == MemberStatus.MEMBER or mark.done
        ],
    }


PERSONAL_DATA = ClubData()
