"""Assignments and marks written straight into the database, for tests of what reads them."""

from datetime import timedelta

from django.utils import timezone

from tables.accounts.models import Player
from tables.clubs.models.assignments import Assignment, AssignmentKind
from tables.clubs.models.clubs import Member, MemberStatus
from tables.engine.rules import STRIP
from tables.tournaments.services import organising
from tests.clubs.people import leader_of
from tests.tournaments.playing import homework

DAY = timedelta(days=1)


def stored_assignment(club, title, *, days, is_homework=False):
    """Work that is due in so many days, in a club whose members joined a month ago."""
    assignment = Assignment(club=club, title=title, due_at=timezone.now() + days * DAY)
    assignment.kind, assignment.total, assignment.rules = AssignmentKind.LESSON, 6, STRIP
    if is_homework:
        tournament = homework()
        tournament.club = club
        assignment.tournament = organising.create(tournament, leader_of(club).player)
        assignment.kind, assignment.total = AssignmentKind.HOMEWORK, tournament.hands
    assignment.save()
    club.members.update(joined_at=timezone.now() - 30 * DAY)
    return assignment


def stored_members(club, names):
    start = Player.objects.count()
    players = Player.objects.bulk_create(
        Player(username=f"login{start + n}") for n in range(len(names))
    )
    return Member.objects.bulk_create(
        Member(
            club=club,
            player=player,
            name=name,
            status=MemberStatus.MEMBER,
            joined_at=timezone.now(),
        )
        for player, name in zip(players, names, strict=True)
    )
