"""Finding a player's plays. No search reads more of a long history than of a short one."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple, TypeVar

from django.db.models import F, Max, Min, OuterRef, Q, QuerySet, Subquery

from tables.models import Play, Player
from tables.models.plays import PlayKind
from tables.reports.selection import EVERYTHING, Selection

PAGE_SIZE = 25
BATCH_SIZE = 250
Marked = TypeVar("Marked", Play, PlayKind)


class HistoryPage(NamedTuple):
    """Some plays, newest first, and whether there are more to either side."""

    plays: list[Play]
    has_newer: bool
    has_older: bool


def history_page(
    player: Player, selection: Selection, *, beyond: Play | None = None, forwards: bool = False
) -> HistoryPage:
    """The page next to a play, or at one end: towards newer plays if `forwards`, else older."""
    found = _next_plays(player, selection, beyond, forwards=forwards, most=PAGE_SIZE + 1)
    plays, more, came_from = found[:PAGE_SIZE], len(found) > PAGE_SIZE, beyond is not None
    if forwards:
        return HistoryPage(plays[::-1], has_newer=more, has_older=came_from)
    return HistoryPage(plays, has_newer=came_from, has_older=more)


def plays_of(player: Player, selection: Selection = EVERYTHING) -> Iterator[Play]:
    """Every selected play, oldest first. No cursor stays open between batches."""
    last = None
    while batch := _next_plays(player, selection, last, forwards=True, most=BATCH_SIZE):
        yield from batch
        last = batch[-1]


def has_more_than(player: Player, selection: Selection, count: int) -> bool:
    """Whether more than so many plays are selected."""
    plays = Play.objects.filter(selection.during(), player=player)
    plays = plays.filter(cell=selection.cell) if selection.cell else plays
    return _of_kind(plays, selection)[count:].exists()


def _next_plays(
    player: Player, selection: Selection, beyond: Play | None, *, forwards: bool, most: int
) -> list[Play]:
    """The selected plays that come next after `beyond`, in the direction of travel."""
    order = ("ended_at", "id") if forwards else ("-ended_at", "-id")
    plays = Play.objects.filter(_ahead(selection, beyond, forwards=forwards), player=player)
    if selection.cell:
        return list(_of_kind(plays.filter(cell=selection.cell), selection).order_by(*order)[:most])
    # The index keeps each kind in order of time. No play is needed from further away than the
    # nearest point at which one kind alone fills the page, so each kind gives a page at most.
    kinds = _of_kind(PlayKind.objects.filter(player=player), selection)
    alike = plays.filter(rules_key=OuterRef("rules_key"), marks=OuterRef("marks"))
    filled = Subquery(alike.order_by(order[0]).values("ended_at")[most - 1 : most])
    if horizon := kinds.aggregate(at=Min(filled) if forwards else Max(filled))["at"]:
        plays = plays.filter(Q(ended_at__lte=horizon) if forwards else Q(ended_at__gte=horizon))
    plays = plays.filter(rules_key__in=selection.rules_keys, marks__in=kinds.values("marks"))
    nearest = plays.order_by(*order).values("id")[:most]
    return list(Play.objects.filter(id__in=nearest).order_by(*order))


def _ahead(selection: Selection, beyond: Play | None, *, forwards: bool) -> Q:
    """What is left of the period past a play, with one bound a side for the index to seek to."""
    if beyond is None:
        return selection.during()
    at = beyond.ended_at
    if forwards:
        left = replace(selection, start=max(selection.start or at, at))
        return left.during() & ~Q(ended_at=at, id__lte=beyond.pk)
    just_after = at + timedelta.resolution
    left = replace(selection, end=min(selection.end or just_after, just_after))
    return left.during() & ~Q(ended_at=at, id__gte=beyond.pk)


def _of_kind(rows: QuerySet[Marked], selection: Selection) -> QuerySet[Marked]:
    """The rows with a selected rule set and every selected mark."""
    rows = rows.alias(shared=F("marks").bitand(selection.marks))
    return rows.filter(shared=selection.marks, rules_key__in=selection.rules_keys)
