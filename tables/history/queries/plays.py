"""Finding a player's plays. No search reads more of a long history than of a short one."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import NamedTuple, TypeVar

from django.db.models import (
    F,
    Max,
    Min,
    OuterRef,
    Prefetch,
    Q,
    QuerySet,
    Subquery,
    prefetch_related_objects,
)

from tables.accounts.models import Player
from tables.coach.grade import Grade
from tables.engine.money import Currency
from tables.engine.rules import CUSTOM
from tables.history.models.grades import GradedPlay, read_grades
from tables.history.models.plays import Play, PlayKind
from tables.history.models.summaries import ALL_TIME, Standing
from tables.history.queries.selection import Selection, games_played
from tables.play.models.rounds import RoundRecord

PAGE_SIZE = 25
# A download searches seldom, as that is slow, and loads little at a time, as tables wait for it.
BATCH_SIZE = 2000
LOADED_AT_ONCE = 100
KindRow = TypeVar("KindRow", Play, PlayKind)
AnyPlay = TypeVar("AnyPlay", bound=Play)


class HistoryPage(NamedTuple):
    """Some plays, the newest or costliest first, and whether there are more to either side."""

    plays: list[Play]
    has_newer: bool
    has_older: bool


def history_page(
    player: Player, selection: Selection, *, beyond: Play | None = None, forwards: bool = False
) -> HistoryPage:
    """The page next to a play, or at one end: towards newer plays if `forwards`, else older."""
    found = list(_next_plays(player, selection, beyond, forwards=forwards, most=PAGE_SIZE + 1))
    plays, more, came_from = found[:PAGE_SIZE], len(found) > PAGE_SIZE, beyond is not None
    if forwards:
        return HistoryPage(plays[::-1], has_newer=more, has_older=came_from)
    return HistoryPage(plays, has_newer=came_from, has_older=more)


def next_costliest(player: Player, play: Play) -> Play | None:
    """The round that follows a play's among a player's mistakes, the costliest in bets first.

    A round has the place of its costliest box, so that going on never leads back to it.
    """
    selection = Selection(only_mistakes=True)
    after = partial(_next_plays, player, selection, forwards=False, most=1)
    found = next(iter(after(_costliest_box(play))), None)
    while found and found != _costliest_box(found):
        found = next(iter(after(found)), None)
    return found


def with_titles(plays: Iterable[AnyPlay]) -> list[AnyPlay]:
    """Some plays, with what `rules_title` needs read for all of them in one statement at most."""
    found, rounds = list(plays), Prefetch("round", RoundRecord.objects.only("rules_json"))
    prefetch_related_objects([play for play in found if play.rules_key == CUSTOM], rounds)
    return found


def boxes_in(round_id: int, player_id: int | None) -> list[Play]:
    """A player's plays in a round, from the left. Only the round's index is searched."""
    plays = Play.objects.filter(round_id=round_id).order_by("seat")
    return [play for play in plays if play.player_id == player_id]


def graded_plays_of(player: Player, selection: Selection) -> Iterator[tuple[Play, list[Grade]]]:
    """Every selected play with any grades, the oldest or costliest first. No cursor stays open."""
    last, forwards = None, not selection.only_mistakes
    plays = Play.objects.annotate(grades_json=F("graded__grades_json"))
    search = partial(_next_plays, player, selection, forwards=forwards, most=BATCH_SIZE)
    while ids := list(search(last).values_list("id", flat=True)):
        for start in range(0, len(ids), LOADED_AT_ONCE):
            loaded = plays.in_bulk(wanted := ids[start : start + LOADED_AT_ONCE])
            for last in with_titles(map(loaded.__getitem__, wanted)):
                yield last, read_grades(last.grades_json or "[]")


def newest_graded_plays(
    player: Player, *, beyond: Play | None, most: int
) -> list[tuple[Play, list[Grade]]]:
    """A player's newest plays, or the newest before one, each with any grades."""
    plays = _next_plays(player, Selection(), beyond, forwards=False, most=most)
    graded = plays.annotate(grades_json=F("graded__grades_json"))
    return [(play, read_grades(play.grades_json or "[]")) for play in with_titles(graded)]


def has_more_than(player: Player, selection: Selection, count: int) -> bool:
    """Whether more than so many plays are selected. Most players have too few to need a count."""
    if sum(game.rounds for game in games_played(player)) <= count:
        return False
    plays = Play.objects.filter(selection.during(), _in_currency(selection), player=player)
    plays = plays.filter(cell=selection.cell) if selection.cell else plays
    plays = plays.filter(graded__player=player) if selection.only_mistakes else plays
    return _of_kind(plays, selection)[count:].exists()


def _costliest_box(play: Play) -> Play:
    """Of its player's boxes in a play's round, the one that is listed first among mistakes."""
    if play.boxes == 1:
        return play
    boxes = boxes_in(play.round_id, play.player_id)
    costs = dict(GradedPlay.objects.filter(play__in=boxes).values_list("pk", "cost_in_bets"))
    return max(boxes, key=lambda box: (costs.get(box.pk, 0), box.pk))


def _next_plays(
    player: Player, selection: Selection, beyond: Play | None, *, forwards: bool, most: int
) -> QuerySet[Play]:
    """The selected plays that come next after `beyond`, in the direction of travel."""
    if selection.only_mistakes:
        return _next_by_cost(player, selection, beyond, forwards=forwards, most=most)
    order = ("ended_at", "id") if forwards else ("-ended_at", "-id")
    plays = Play.objects.filter(_ahead(selection, beyond, forwards=forwards), player=player)
    plays = plays.filter(_in_currency(selection))
    if selection.cell:
        return _of_kind(plays.filter(cell=selection.cell), selection).order_by(*order)[:most]
    # The index keeps each kind in order of time. No play is needed from further away than the
    # nearest point at which one kind alone fills the page, so each kind gives a page at most.
    kinds = _of_kind(PlayKind.objects.filter(player=player), selection)
    if selection.currency:
        played = Standing.objects.filter(player=player, week=ALL_TIME, currency=selection.currency)
        kinds = kinds.filter(rules_key__in=played.values("rules_key"))
    alike = plays.filter(rules_key=OuterRef("rules_key"), marks=OuterRef("marks"))
    filled = Subquery(alike.order_by(order[0]).values("ended_at")[most - 1 : most])
    if horizon := kinds.aggregate(at=Min(filled) if forwards else Max(filled))["at"]:
        plays = plays.filter(Q(ended_at__lte=horizon) if forwards else Q(ended_at__gte=horizon))
    plays = plays.filter(rules_key__in=kinds.values("rules_key"), marks__in=kinds.values("marks"))
    nearest = plays.order_by(*order).values("id")[:most]
    return Play.objects.filter(id__in=nearest).order_by(*order)


def _next_by_cost(
    player: Player, selection: Selection, beyond: Play | None, *, forwards: bool, most: int
) -> QuerySet[Play]:
    """The next selected plays with mistakes: costlier in bets if `forwards`, else cheaper."""
    plays = Play.objects.filter(selection.during(), _in_currency(selection), graded__player=player)
    plays = plays.filter(cell=selection.cell) if selection.cell else plays
    plays = plays.alias(bets=F("graded__cost_in_bets"))
    if beyond:
        costs = GradedPlay.objects.filter(play=beyond).values_list("cost_in_bets", flat=True)
        cost = costs.first() or 0
        if forwards:
            plays = plays.filter(~Q(bets=cost, id__lte=beyond.pk), bets__gte=cost)
        else:
            plays = plays.filter(~Q(bets=cost, id__gte=beyond.pk), bets__lte=cost)
    plays = _of_kind(plays, selection).order_by("bets", "graded__play_id")
    return (plays if forwards else plays.reverse())[:most]


def _in_currency(selection: Selection) -> Q:
    """The condition on a play's currency. It is put as a negative so that it picks no index."""
    others = [currency for currency in Currency if currency != selection.currency]
    return ~Q(currency__in=others) if selection.currency else Q()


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


def _of_kind(rows: QuerySet[KindRow], selection: Selection) -> QuerySet[KindRow]:
    """The rows with a selected rule set and every selected mark."""
    rows = rows.alias(shared=F("marks").bitand(selection.marks))
    rules = Q(rules_key=selection.rules_key) if selection.rules_key else Q()
    return rows.filter(rules, shared=selection.marks)
