"""Assignments and marks written straight into the database, for tests of what reads them."""

from datetime import timedelta

from django.utils import timezone

from tables.accounts.models import Player
from tables.clubs.models.assignments import Assignment, AssignmentKind, WorkRecord
from tables.clubs.models.clubs import Member, MemberStatus
from tables.engine.rules import STRIP
from tables.tournaments.models import Entry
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


def fill(club, pupils, assignments):
    """Add pupils, and work of which half is homework and half is overdue. All have begun it."""
    stored_members(club, [f"Pupil {n}" for n in range(pupils)])
    for n in range(assignments):
        work = stored_assignment(club, f"Work {n}", days=n - 20, is_homework=n % 2)
        everyone = club.members.learners()
        WorkRecord.objects.bulk_create(
            WorkRecord(assignment=work, member=each, done=1 + each.pk % 5) for each in everyone
        )
        Entry.objects.bulk_create(
            Entry(tournament=work.tournament, player_id=each.player_id, stack=1)
            for each in (everyone if work.tournament else [])
        )
