"""Tables and live tournaments follow what happens to a club and to its members."""

from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.db.models.signals import post_save
from django.dispatch import receiver

from tables.accounts.models import Player
from tables.clubs.changes import club_archived, member_departed, member_renamed, members_admitted
from tables.clubs.events import club_tables
from tables.clubs.models.clubs import Club, Member
from tables.play.chat import services as chat
from tables.play.models.tables import Seat, Table
from tables.play.pupils import SWITCHES
from tables.play.rooms import table_room
from tables.play.services import change
from tables.realtime.hub import announce
from tables.tournaments.services import clubs as tournaments


@receiver(member_departed)
def withdraw(member: Member, **signal: Any) -> None:
    """Unseat someone who is no longer in the club, and take them out of its live tournaments."""
    _redraw(Q(club=member.club_id))
    tournaments.withdraw(member.club_id, member.player_id)


@receiver(member_renamed)
def rename(member: Member, **signal: Any) -> None:
    """Show a member's new name wherever the club plays."""
    _redraw(Q(club=member.club_id))
    tournaments.rename(member.club_id, member.player_id, member.name)


@receiver(members_admitted)
def rename_returners(club: Club, members: list[Member], **signal: Any) -> None:
    """Someone who comes back may have another name than in the events that they played before."""
    players = [member.player_id for member in members]
    entered = club.tournaments.filter(entries__player__in=players)
    names = set(entered.values_list("entries__player", "entries__typed_name"))
    owners = set(club.tournaments.values_list("entries__owner", flat=True).distinct())
    for member in members:
        is_renamed = any(pk == member.player_id and name != member.name for pk, name in names)
        if is_renamed or member.player_id in owners:
            rename(member)


@receiver(club_archived)
def end_events(club: Club, **signal: Any) -> None:
    """Close the club's tables, which settles or returns every stake, and end its tournaments."""
    for code in _open_tables(Q(club=club)):
        club_tables.close_table(code)
    tournaments.end_live(club.pk)


@receiver(post_save, sender=Club)
def apply_switches(
    instance: Club, created: bool, update_fields: frozenset[str] | None, **signal: Any
) -> None:
    """Have the tables where a class's pupils sit, and its own, follow a teacher's new settings."""
    if not created and (update_fields is None or update_fields & set(SWITCHES)):
        seats = Seat.objects.filter(player__managed_by=instance).values("table")
        _redraw_later(Q(pk__in=seats) | Q(club=instance))


@receiver(post_save, sender=Player)
def apply_release(instance: Player, update_fields: frozenset[str] | None, **signal: Any) -> None:
    """Have a pupil's tables follow the release of their account."""
    if update_fields and "managed_by" in update_fields:
        _redraw_later(Q(pk__in=instance.seats.values("table")))


def _redraw_later(tables: Q) -> None:
    """Redraw some tables once this change has committed, and so has given up its locks."""
    transaction.on_commit(partial(_redraw, tables), robust=True)


def _redraw(tables: Q) -> None:
    """Have some tables check their seats, and show their names, chat and barred list afresh."""
    codes = _open_tables(tables)
    change.redraw(codes)
    for code in codes:
        chat.publish(code)
        announce(table_room(code), "barred")


def _open_tables(tables: Q) -> list[str]:
    """The codes of those of some tables that are open."""
    return list(Table.objects.filter(tables, closed_at=None).values_list("code", flat=True))
