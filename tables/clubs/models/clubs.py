"""Clubs, their members, and the links that they have had."""

import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone

from tables.accounts.models import Player
from tables.clubs.limits import LONGEST_NAME
from tables.tournaments.models import CODE_LETTERS

# Longer than a tournament's, as there are years in which to guess it.
CODE_LENGTH = 8


def new_code() -> str:
    """A code for a link, and for typing."""
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


class ClubKind(models.TextChoices):
    """What a club is for. Only a class makes accounts, and only a club takes guests."""

    CLUB = "club"
    CLASS = "class"


class Club(models.Model):
    """A club or a class. Its row is the lock for every change to it or its members."""

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    name = models.CharField(max_length=LONGEST_NAME)
    kind = models.CharField(max_length=5, choices=ClubKind)
    needs_approval = models.BooleanField(default=False)
    allows_chat = models.BooleanField(default=False)
    allows_public_tables = models.BooleanField(default=False)
    allows_side_bets = models.BooleanField(default=False)
    allows_other_clubs = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    archived_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        """The name."""
        return self.name

    def get_absolute_url(self) -> str:
        """The club's page, which is also the way in."""
        return reverse("club", args=[self.code])

    @property
    def spoken_code(self) -> str:
        """The code as it is shown and read out, such as BCDF 2347."""
        half = CODE_LENGTH // 2
        return f"{self.code[:half]} {self.code[half:]}".upper()

    @property
    def is_class(self) -> bool:
        """Whether it has teachers and pupils."""
        return self.kind == ClubKind.CLASS

    @property
    def leader_word(self) -> str:
        """What pages call one of its leaders."""
        return "teacher" if self.is_class else "leader"

    @property
    def member_word(self) -> str:
        """What pages call one of its other members."""
        return "pupil" if self.is_class else "member"


class FormerCode(models.Model):
    """A link that was changed. It still works for members, whose bookmarks hold it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="former_codes")
    code = models.CharField(max_length=CODE_LENGTH, unique=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        """Whose code."""
        return f"A former code of club {self.club_id}"


class MemberStatus(models.TextChoices):
    """Where a player stands with a club. Only `MEMBER` and `LEADER` belong to it."""

    INVITED = "invited"
    WAITING = "waiting"
    MEMBER = "member"
    LEADER = "leader"
    LEFT = "left"
    REMOVED = "removed"


BELONGING = (MemberStatus.MEMBER, MemberStatus.LEADER)


class MemberQuerySet(models.QuerySet["Member"]):
    """Ways to choose members."""

    def belonging(self) -> "MemberQuerySet":
        """Those who are in the club now, its leaders too."""
        return self.filter(status__in=BELONGING)

    def leaders(self) -> "MemberQuerySet":
        """Those who lead it."""
        return self.filter(status=MemberStatus.LEADER)

    def learners(self) -> "MemberQuerySet":
        """Those who are set work: all who belong, but the leaders."""
        return self.filter(status=MemberStatus.MEMBER)


class Member(models.Model):
    """A player's part in a club. The row stays when they leave, so coming back loses nothing."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    name = models.CharField(max_length=LONGEST_NAME, help_text="Only the club sees it.")
    status = models.CharField(max_length=7, choices=MemberStatus)
    joined_at = models.DateTimeField(null=True, blank=True, help_text="When first let in.")
    leads_since = models.DateTimeField(null=True, blank=True)

    objects = MemberQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_membership")]

    def __str__(self) -> str:
        """The member by number, since their name is the club's alone."""
        return f"Member {self.pk}"

    def get_absolute_url(self) -> str:
        """The member's page, for the leaders and themselves."""
        return reverse("club_member", args=[self.club.code, self.pk])

    @property
    def belongs(self) -> bool:
        """Whether they are in the club now."""
        return self.status in BELONGING

    @property
    def is_pending(self) -> bool:
        """Whether they were invited or have asked to join, and the answer is still to come."""
        return self.status in (MemberStatus.INVITED, MemberStatus.WAITING)

    @property
    def is_leader(self) -> bool:
        """Whether they lead the club."""
        return self.status == MemberStatus.LEADER

    @property
    def is_managed(self) -> bool:
        """Whether this class made their account, and has not released it."""
        return self.player.managed_by_id == self.club_id

    def outranks(self, other: "Member") -> bool:
        """Whether this leader may remove another member. Nobody can oust a leader before them."""
        since = self.leads_since
        return since is not None and (other.leads_since is None or since < other.leads_since)
