"""Work as its reader sees it: in the lobby, on a club's front page and on its own page."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from tables.clubs.models.assignments import Assignment, AssignmentKind, WorkRecord
from tables.clubs.models.clubs import Member, MemberStatus
from tables.clubs.names import by_name
from tables.clubs.work.homework import HomeworkTopic, topic_of
from tables.clubs.work.marks import Marks, MarkState, WorkMark
from tables.coach.cells import Cell, Section
from tables.coach.sheet import TITLES
from tables.common.reading import snapshot
from tables.learning.counting.steps import STEPS
from tables.strategy.rules_form import rules_query
from tables.tournaments.models import Entry
from tables.tournaments.ranking import in_bets
from tables.tournaments.topics import read_topic

IN_THE_LOBBY = 3
OPEN_ON_THE_PANEL, PAST_ON_THE_PANEL = 10, 4
# For so long after its due time, the lobby says that work was missed.
RECENT = timedelta(days=7)
# For so long after work is finished, the page where it was done leads back to it.
JUST_NOW = timedelta(hours=1)


class Turnout(NamedTuple):
    """How many have done some work, of those whom it was set."""

    done: int
    expected: int

    @staticmethod
    def of(marks: Sequence[WorkMark]) -> "Turnout":
        """Count some marks."""
        states = [mark.state for mark in marks]
        expected = len(states) - states.count(MarkState.EXCUSED)
        return Turnout(sum(state.is_done for state in states), expected)


class Task(NamedTuple):
    """An assignment, with a member's own `mark`, or for a leader its `turnout`.

    The last line of the lobby says how many `more` there was no room for.
    """

    assignment: Assignment
    mark: WorkMark | None = None
    turnout: Turnout | None = None
    more: int = 0

    @property
    def due_at(self) -> datetime:
        """The reader's due time."""
        return self.mark.due_at if self.mark else self.assignment.due_at

    @property
    def is_past(self) -> bool:
        """Whether the reader's due time has come, or homework was ended before it."""
        return self.due_at <= timezone.now() or self.assignment.is_revealed

    @property
    def is_shut(self) -> bool:
        """Whether it is too late for the reader, or a bot of theirs, to begin homework."""
        return self.is_past or self.assignment.club.archived_at is not None

    @property
    def is_done(self) -> bool:
        """Whether it is a member's, and they have done it."""
        return self.mark is not None and self.mark.state.is_done

    @property
    def overall(self) -> MarkState:
        """How a leader's task stands: done by everyone, missed by someone, or still open."""
        if not (self.turnout and self.turnout.expected):
            return MarkState.NOT_BEGUN
        if self.turnout.done == self.turnout.expected:
            return MarkState.DONE
        return MarkState.MISSING if self.is_past else MarkState.NOT_BEGUN

    @property
    def is_to_do(self) -> bool:
        """Whether a member can work on it now. All but homework can be done late."""
        if self.mark is None or self.is_done or self.mark.is_by_bot:
            return False
        is_open = self.assignment.club.archived_at is None
        if self.assignment.kind != AssignmentKind.HOMEWORK:
            return is_open
        is_shut = self.is_past or self.mark.state is MarkState.EXCUSED
        return (is_open or self.has_begun) and not is_shut

    @property
    def has_begun(self) -> bool:
        """Whether a member has done any of it."""
        return self.mark is not None and bool(self.mark.done or self.mark.entry_id)

    @property
    def address(self) -> str:
        """Where the work is done."""
        assignment = self.assignment
        if assignment.tournament:
            return assignment.tournament.get_absolute_url()
        if assignment.kind == AssignmentKind.CHART:
            query = {**rules_query(assignment.rules), "only": assignment.part}
            return reverse("drill", query=query)
        if assignment.kind == AssignmentKind.COUNTING:
            return reverse("counting_step", args=[assignment.part])
        return reverse("lesson")

    @property
    def instruction(self) -> str:
        """What to do, in a sentence or two."""
        assignment, total = self.assignment, self.assignment.total
        rules = f"under {assignment.rules.title} rules"
        if assignment.tournament:
            topic = topic_of(assignment.tournament)
            on = "" if topic is HomeworkTopic.ANY else f" on {topic.label.lower()}"
            return (
                f"Play {total} hand{'s' * (total > 1)}{on}, {rules}. There is one attempt, "
                "and only the decisions count, not the luck."
            )
        if assignment.kind == AssignmentKind.CHART:
            return (
                f"Master all {total} squares of the {TITLES[Section(assignment.part)].lower()} "
                f"in the drill, {rules}. Two right answers in a row fill a square."
            )
        if assignment.kind == AssignmentKind.COUNTING:
            step = STEPS[assignment.part]
            return f"Pass “{step.title}” in the counting course, with any count. {step.summary}"
        return f"Play the {total} hands of the first lesson, which take about three minutes."

    @property
    def squares(self) -> tuple[Cell, ...]:
        """The squares of homework on chosen squares or on weak spots."""
        homework = self.assignment.tournament
        is_chosen = homework is not None and topic_of(homework) is HomeworkTopic.CHOSEN
        return read_topic(homework.topic) if homework and is_chosen else ()


class WorkPanel(NamedTuple):
    """A club's work, the soonest due and the latest past first, and how much is left out."""

    open: list[Task]
    past: list[Task]
    more: int


class MarkRow(NamedTuple):
    """A member's line on a leader's page. `cost` is in bets, once homework is finished."""

    member: Member
    mark: WorkMark
    cost: float | None


def assignments() -> QuerySet[Assignment]:
    """Assignments, with all that a `Task` reads of them."""
    return Assignment.objects.select_related("club", "tournament")


def tasks_of(members: Sequence[Member]) -> list[Task]:
    """What one player has to do or has just missed, and how the work that they set is going."""
    since = timezone.now() - RECENT
    extended = WorkRecord.objects.filter(member__in=members, due_at__gt=since)
    current = assignments().filter(
        Q(due_at__gt=since) | Q(pk__in=extended.values("assignment")),
        club__in=[member.club_id for member in members],
    )
    tasks = [task for task in _tasks(list(current), members) if not task.is_done]
    coming, past = _split(tasks)
    past = [task for task in past if not (task.mark and task.mark.state is MarkState.EXCUSED)]
    # The latest miss has a line however much else is open, or it might never be told.
    missed = [task for task in past if task.mark][:1]
    ordered = [*coming[: IN_THE_LOBBY - len(missed)], *missed]
    ordered += [task for task in past if task not in missed]
    shown = _counted(ordered[:IN_THE_LOBBY])
    more = len(coming) + len(past) - len(shown)
    return [*shown[:-1], shown[-1]._replace(more=more)] if shown else []


def work_panel(reader: Member) -> WorkPanel:
    """The work on a club's front page. What a member has done gives way to what is left."""
    tasks = _tasks(list(assignments().filter(club=reader.club_id)), [reader])
    coming, past = _split(tasks)
    coming = sorted(coming, key=lambda task: task.is_done)[:OPEN_ON_THE_PANEL]
    shown = _counted([*coming, *past[:PAST_ON_THE_PANEL]])
    return WorkPanel(shown[: len(coming)], shown[len(coming) :], len(tasks) - len(shown))


def own_task(assignment: Assignment, member: Member) -> Task:
    """One member's part in an assignment."""
    return Task(assignment, Marks([assignment], [member]).of(assignment, member))


def mark_rows(assignment: Assignment) -> list[MarkRow]:
    """Every member's mark, by name."""
    with snapshot():
        members = by_name(assignment.club.members.learners())
        marks = Marks([assignment], members)
        finished = Entry.objects.filter(
            tournament=assignment.tournament_id or 0, finished_at__isnull=False
        )
        costs = {pk: in_bets(cost) for pk, cost in finished.values_list("pk", "cost")}
    own = [(member, marks.of(assignment, member)) for member in members]
    return [MarkRow(member, mark, costs.get(mark.entry_id or 0)) for member, mark in own]


def work_done_at(
    player_id: int, kind: str, parts: Sequence[str], *, must_be_done: bool = False
) -> Assignment | None:
    """The work that a player is doing, or has just finished, on a page of the learning path."""
    since = timezone.now() - JUST_NOW
    own = WorkRecord.objects.filter(member__player=player_id).values("assignment")
    theirs = Assignment.objects.filter(
        Q(pk__in=own.filter(finished_at__gte=since))
        if must_be_done
        else ~Q(pk__in=own.filter(finished_at__lt=since)),
        kind=kind,
        part__in=parts,
        club__archived_at=None,
        club__members__player=player_id,
        club__members__status=MemberStatus.MEMBER,
    )
    return theirs.select_related("club").order_by("-due_at").first()


def _tasks(listed: list[Assignment], own: Sequence[Member]) -> list[Task]:
    """Some assignments, with one player's marks in the clubs that they don't lead."""
    learners = {member.club_id: member for member in own if not member.is_leader}
    marks = Marks([each for each in listed if each.club_id in learners], list(learners.values()))
    return [
        Task(each, marks.of(each, member) if (member := learners.get(each.club_id)) else None)
        for each in listed
    ]


def _split(tasks: list[Task]) -> tuple[list[Task], list[Task]]:
    """Those still to come, the soonest first, and those that are past, the latest first."""
    coming: list[Task] = []
    past: list[Task] = []
    for task in sorted(tasks, key=lambda task: (task.due_at, task.assignment.pk)):
        (past if task.is_past else coming).append(task)
    return coming, past[::-1]


def _counted(tasks: list[Task]) -> list[Task]:
    """Some tasks, with the turnout of those that the reader leads."""
    led = [task.assignment for task in tasks if not task.mark]
    members = list(Member.objects.learners().filter(club__in={each.club_id for each in led}))
    marks = Marks(led, members)

    def turnout(assignment: Assignment) -> Turnout:
        """The count of one assignment."""
        in_club = (member for member in members if member.club_id == assignment.club_id)
        return Turnout.of([marks.of(assignment, member) for member in in_club])

    return [
        task if task.mark else task._replace(turnout=turnout(task.assignment)) for task in tasks
    ]
