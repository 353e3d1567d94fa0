"""Rebuilding grades and their sums, and bringing those of an earlier version up to date."""

from collections.abc import Callable
from contextlib import suppress

from django.db import transaction
from django.db.models import Q

from tables.accounts.models import Player, lock_players
from tables.coach.grade import Grade
from tables.common.reading import in_batches
from tables.common.rows import shape_of
from tables.engine.money import Currency
from tables.history.grading.storing import PlayGrades, Sums, store_grades
from tables.history.models.grades import GRADES_VERSION, GradedPlay
from tables.history.models.plays import Play

ROWS_A_TRANSACTION = 200
# The plays whose grades would gain from an upgrade.
OUTDATED = Q(graded__version=1) | Q(graded__version__lt=GRADES_VERSION, graded__unmarked__gt=0)


def regrade(batch: list[PlayGrades]) -> None:
    """Store fresh grades over the old, or as the grader would. Only the latter adds to the sums."""
    shape = shape_of(GradedPlay)
    stored = GradedPlay.objects.in_bulk([graded.play.pk for graded in batch])
    known = [graded for graded in batch if graded.play.is_graded or graded.play.pk in stored]
    changed = [
        graded
        for graded in known
        if not (graded.play.is_graded and graded.play.pk in stored)
        or shape.values(vars(stored[graded.play.pk])) != shape.values(vars(graded.row()))
    ]
    if changed:
        _overwrite(changed)
    store_grades([graded for graded in batch if not graded.play.is_graded])


def rebuild_grade_sums(player_id: int, advance: Callable[[int], object] = lambda _: None) -> None:
    """Recount a player's sums from their grades, and write the rows that differ."""
    recount = _SumsRecount(player_id)
    recount.catch_up(advance)
    for additions in recount.sums.recountable:
        keys = additions.differences(player_id)
        for start in range(0, len(keys), ROWS_A_TRANSACTION):
            with transaction.atomic():
                lock_players([player_id])
                if Player.objects.filter(pk=player_id).exists():
                    recount.catch_up()
                    additions.overwrite(keys[start : start + ROWS_A_TRANSACTION])


@transaction.atomic
def upgrade(batch: list[PlayGrades]) -> None:
    """Store fresh figures around the verdicts that plays have, and count those that they gain."""
    lock_players(fresh.play.player_id for fresh in batch)
    # Another grader may have come first, and a verdict must be added to the sums only once.
    due = Play.objects.filter(OUTDATED, pk__in=[fresh.play.pk for fresh in batch])
    owners = dict(due.values_list("pk", "player_id"))
    sums, upgraded = Sums([]), []
    for fresh in (fresh for fresh in batch if fresh.play.pk in owners):
        fresh.play.player_id = owners[fresh.play.pk]
        stored, found = _stored_grades(fresh.play), {grade.step: grade for grade in fresh.grades}
        grades = [found.get(old.step, old) if old.is_unmarked else old for old in stored]
        gained = tuple(grade for grade in grades if grade not in stored and grade.counts)
        upgraded.append(fresh._replace(grades=tuple(grades) or fresh.grades))
        if gained:
            sums.add(PlayGrades(fresh.play, gained), is_new=False)
    _overwrite(upgraded)
    sums.write()


def _stored_grades(play: Play) -> list[Grade]:
    """The grades that a play has, if they can be read."""
    with suppress(KeyError, TypeError, ValueError):
        return play.graded.grades
    return []


@transaction.atomic
def _overwrite(batch: list[PlayGrades]) -> None:
    """Replace the rows of some plays' grades."""
    lock_players(graded.play.player_id for graded in batch)
    plays = Play.objects.filter(pk__in=[graded.play.pk for graded in batch])
    plays.filter(is_graded=False).update(is_graded=True)
    owners = dict(plays.values_list("pk", "player_id"))
    for graded in batch:
        graded.play.player_id = owners[graded.play.pk]
    GradedPlay.objects.bulk_create(
        [graded.row() for graded in batch],
        update_conflicts=True,
        update_fields=[field.name for field in shape_of(GradedPlay).fields[1:]],
        unique_fields=["play"],
    )


class _SumsRecount:
    """A player's sums, counted from their grades as far as the grader has come."""

    def __init__(self, player_id: int) -> None:
        """Begin with no plays."""
        self.sums = Sums([])
        self._plays = Play.objects.filter(player_id=player_id).select_related("graded")
        # Ids may commit out of order, but the numbers of one bankroll's plays can't.
        self._next_number = dict.fromkeys(Currency, 0)
        self._waiting: set[int] = set()

    def catch_up(self, advance: Callable[[int], object] = lambda _: None) -> None:
        """Count the plays that have been graded since the last call."""
        for play in self._plays.filter(pk__in=self._waiting, is_graded=True):
            self._waiting.remove(play.pk)
            self._count(play)
        for currency, number in self._next_number.items():
            unseen = self._plays.filter(currency=currency, number__gte=number)
            for plays in in_batches(unseen, by="number"):
                self._next_number[currency] = plays[-1].number + 1
                for play in plays:
                    self._count(play)
                advance(len(plays))

    def _count(self, play: Play) -> None:
        """Add a play's grades, or note that it waits for them."""
        if not play.is_graded:
            self._waiting.add(play.pk)
            return
        # Grades that are lost or unreadable are the audit's to report, and count as none.
        with suppress(GradedPlay.DoesNotExist, KeyError, TypeError, ValueError):
            self.sums.add(PlayGrades.stored(play))
