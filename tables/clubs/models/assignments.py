"""The work that leaders set, and what is kept of each member's part in it."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from tables.clubs.limits import LONGEST_NAME
from tables.clubs.models.clubs import Club, Member
from tables.common.models import HasRules
from tables.tournaments.models import Tournament


class AssignmentKind(models.TextChoices):
    """What a member is asked to do."""

    HOMEWORK = "homework", "Homework"
    LESSON = "lesson", "The first lesson"
    CHART = "chart", "A part of the chart"
    COUNTING = "counting", "A counting step"


class Assignment(HasRules):
    """A piece of work with a due time. Homework is played as its `tournament`."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="assignments")
    kind = models.CharField(max_length=8, choices=AssignmentKind)
    title = models.CharField(max_length=LONGEST_NAME)
    part = models.CharField(max_length=20, blank=True, help_text="A section's or a step's key.")
    total = models.PositiveSmallIntegerField(help_text="Its hands, squares or steps.")
    tournament = models.OneToOneField(
        Tournament, models.CASCADE, null=True, blank=True, related_name="assignment"
    )
    due_at = models.DateTimeField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        """The title."""
        return self.title

    def get_absolute_url(self) -> str:
        """The assignment's page."""
        return reverse("club_assignment", args=[self.club.code, self.pk])

    @property
    def is_revealed(self) -> bool:
        """Whether it is homework whose seed is out, or due out, so that nobody may play it."""
        tournament = self.tournament
        if tournament is None:
            return False
        return tournament.deadline is None or tournament.deadline <= timezone.now()


class WorkRecord(models.Model):
    """A member's extra time, and how far they are with work that has no tournament entry."""

    assignment = models.ForeignKey(
        Assignment, models.CASCADE, related_name="records", db_index=False
    )
    member = models.ForeignKey(Member, models.CASCADE, related_name="records")
    done = models.PositiveSmallIntegerField(default=0)
    has_begun = models.BooleanField(default=False, help_text="Also with nothing done yet.")
    finished_at = models.DateTimeField(null=True, blank=True)
    due_at = models.DateTimeField(null=True, blank=True, help_text="If given more time.")

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["assignment", "member"], name="one_work_record")
        ]

    def __str__(self) -> str:
        """Whose record of what."""
        return f"Member {self.member_id} in assignment {self.assignment_id}"
