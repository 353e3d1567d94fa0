"""The transaction around a change to a club, and the signals that follow one."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.dispatch import Signal

from tables.clubs import roll
from tables.clubs.models.clubs import Club, Member
from tables.engine.errors import Cause, RefusalError

# Each is sent outside the club's lock, as its receivers lock tables and tournaments.
# With `club` and its new `members`.
members_admitted = Signal()
# With the `member`, who has left or was removed.
member_departed = Signal()
# With the `member`.
member_renamed = Signal()
# With the `club`, which has been archived, and may be about to be deleted.
club_archived = Signal()


@contextmanager
def changing(club_id: int) -> Iterator[Club]:
    """Lock a club for a change, of which its leaders are told."""
    with transaction.atomic():
        club = Club.objects.select_for_update(no_key=True).filter(pk=club_id).first()
        if club is None:
            raise RefusalError("This club has been deleted.", Cause.CLOSED)
        yield club
        roll.tell(club_id, leaders_only=True)


@contextmanager
def leading(leader: Member, *, even_if_archived: bool = False) -> Iterator[Club]:
    """A change by a leader, who may have stopped being one since their page was drawn."""
    with changing(leader.club_id) as club:
        if not club.members.leaders().filter(pk=leader.pk).exists():
            raise RefusalError(f"Only a {club.leader_word} may do that.", Cause.NOT_HOST)
        if not even_if_archived:
            need_open(club)
        yield club


def need_open(club: Club) -> None:
    """Refuse anything new in an archived club."""
    if club.archived_at:
        raise RefusalError(
            f"This {club.kind} is archived. A {club.leader_word} can reopen it.", Cause.CLOSED
        )
