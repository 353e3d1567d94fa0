"""Grades against the plays that they judge, and their sums against the grades."""

from collections.abc import Iterator
from itertools import chain

from tables.models import Play, Player
from tables.models.batches import in_batches
from tables.models.coaching import GRADES_VERSION, GradedPlay, GradeSum
from tables.models.grade_sums import Sums
from tables.models.play_grades import PlayGrades

_FIRST_COLUMNS = ("mistakes", "cost", "unmarked")
_COLUMNS = (*_FIRST_COLUMNS, "player_id", "decisions", "worst")
# Rows of version 1 don't hold what it takes to recount these figures.
_NOT_IN_VERSION_1 = ("damaged", "expected", "unmarked", "version")
_UNREADABLE = (KeyError, TypeError, ValueError)


def audit_grades() -> Iterator[str]:
    """Grades and sums that disagree. Verdicts are not solved again: `rebuild` does that."""
    lost = Play.objects.filter(is_graded=True, graded=None)
    early = Play.objects.filter(is_graded=False, graded__isnull=False)
    for plays, fault in ((lost, "has lost its grades"), (early, "has grades, but waits for them")):
        yield from (f"{play}: it {fault}." for play in plays)
    for player in chain.from_iterable(in_batches(Player.objects.all())):
        yield from _audit_player(player)


def _audit_player(player: Player) -> Iterator[str]:
    """What is wrong with one player's grades and their sums."""
    sums = Sums([])
    plays = player.plays.filter(graded__isnull=False).select_related("graded")
    for play in chain.from_iterable(in_batches(plays)):
        try:
            graded = PlayGrades.stored(play)
            if not _agrees(graded, play.graded):
                yield f"{play}: its grades do not match its decisions or their totals."
            sums.add(graded)
        except _UNREADABLE:
            yield f"{play}: its grades are damaged."
    is_outdated = GradeSum.objects.filter(player=player, version__lt=GRADES_VERSION).exists()
    for additions in sums.recountable:
        keys = additions.differences(player.pk, ignoring=_NOT_IN_VERSION_1 if is_outdated else ())
        if keys:
            name = additions.model._meta.verbose_name_plural
            yield f"Player {player.pk} ({player}): the grades don't give {len(keys)} of the {name}."


def _agrees(graded: PlayGrades, row: GradedPlay) -> bool:
    """Whether a row's grades are of its play's decisions, and its columns are their totals."""
    due = graded.row()
    columns = _COLUMNS if row.version == GRADES_VERSION else _FIRST_COLUMNS
    moves = [(grade.move, grade.by, grade.hinted) for grade in graded.grades]
    is_set_aside = row.is_damaged or (row.version == 1 and not moves)
    return (is_set_aside or moves == [tuple(move) for move in graded.play.moves]) and all(
        abs((getattr(row, name) or 0) - (getattr(due, name) or 0)) < 1e-6 for name in columns
    )
