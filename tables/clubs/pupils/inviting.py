"""Inviting accounts to a club by their usernames. Each accepts, or not, at the club's door."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from django.dispatch import receiver
from django.utils import timezone

from tables.accounts.models import Player
from tables.clubs import roll
from tables.clubs.changes import leading, members_admitted
from tables.clubs.models.clubs import Club, Member, MemberStatus
from tables.clubs.models.slips import SentInvite
from tables.clubs.pupils import limits
from tables.common import hourly_limits
from tables.engine.errors import Cause, RefusalError

INVITATIONS = hourly_limits.Limit(limits.INVITATIONS_AN_HOUR, "invitations from one account")


class InviteAnswer(StrEnum):
    """What came of one name."""

    INVITED = "Invited."
    INSIDE = "They are a member already."
    WAITING = "They have asked to join. Let them in on the Members page."
    REMOVED = "They were removed. You can let them in again on the Members page."
    ASKED_BEFORE = "They can't be invited again. They can still join by the link."
    # One answer for all of these, so that nobody can find out which accounts are pupils'.
    UNKNOWN = "No account that takes invitations has this username."


class InviteResult(NamedTuple):
    """A name as it was typed, and what came of it."""

    login: str
    answer: InviteAnswer


def invite(leader: Member, logins: Sequence[str]) -> list[InviteResult]:
    """Invite each of some accounts that may be invited. A repeat sends nothing."""
    sender = leader.player
    if sender.managed_by_id:
        raise RefusalError("A pupil's account can't send invitations.", Cause.NOT_ALLOWED)
    with leading(leader) as club:
        hourly_limits.spend(INVITATIONS, str(sender.pk), len(logins))
        sender.sent_invites.filter(sent_at__lt=timezone.now() - limits.YEAR).delete()
        results = [InviteResult(login, _invite(club, sender, login)) for login in logins]
        if club.members.filter(status=MemberStatus.INVITED).count() > limits.MOST_INVITED:
            raise RefusalError(
                f"A {club.kind} can have {limits.MOST_INVITED} invitations open, so none was sent.",
                Cause.FULL,
            )
    return results


@receiver(members_admitted)
def _forget_accepted(club: Club, members: list[Member], **_: Any) -> None:
    """Hold nothing against the senders of invitations that were taken up."""
    SentInvite.objects.filter(club=club, player__in=[each.player_id for each in members]).delete()


def _invite(club: Club, sender: Player, login: str) -> InviteAnswer:
    """Invite one account to a locked club."""
    player = Player.objects.named(login).first()
    if player and (own := club.members.filter(player=player).first()):
        return {
            MemberStatus.INVITED: InviteAnswer.INVITED,
            MemberStatus.WAITING: InviteAnswer.WAITING,
            MemberStatus.REMOVED: InviteAnswer.REMOVED,
            MemberStatus.LEFT: InviteAnswer.ASKED_BEFORE,
        }.get(MemberStatus(own.status), InviteAnswer.INSIDE)
    if not (player and _takes_invitations(player, sender)):
        return InviteAnswer.UNKNOWN
    if _has_had_enough(player, sender):
        return InviteAnswer.ASKED_BEFORE
    club.members.create(player=player, name=player.username, status=MemberStatus.INVITED)
    sender.sent_invites.create(player=player, club=club)
    roll.tell_players([player.pk])
    return InviteAnswer.INVITED


def _takes_invitations(player: Player, sender: Player) -> bool:
    """Whether a sender may put a club's name on a player's screen. A pupil's teachers may."""
    is_allowed = player.managed_by_id is None or sender.pk in roll.leaders(player.managed_by_id)
    return is_allowed and player.is_active and not (player.is_guest or player.is_bot)


def _has_had_enough(player: Player, sender: Player) -> bool:
    """Whether an earlier invitation of this sender's came to nothing, or too many are open."""
    invited = player.memberships.filter(status=MemberStatus.INVITED)
    open_to = set(invited.values_list("club", flat=True))
    sent_to = list(sender.sent_invites.filter(player=player).values_list("club", flat=True))
    return (
        not open_to.issuperset(sent_to)
        or len(sent_to) >= limits.MOST_UNANSWERED_FROM_ONE
        or len(open_to) >= limits.MOST_UNANSWERED
    )
