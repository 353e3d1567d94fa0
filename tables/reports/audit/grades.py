"""Grades against the plays that they judge, and their sums against the grades."""

from collections.abc import Iterator
from itertools import chain

from django.db.models import Min

from tables.models import Play, Player
from tables.models.batches import in_batches
from tables.models.coaching import GradedPlay, GradeSum
from tables.models.grade_sums import Sums
from tables.models.play_grades import PlayGrades

_FIRST_COLUMNS = ("mistakes", "cost", "unmarked")
_COLUMNS = (*_FIRST_COLUMNS, "player_id", "decisions", "worst")
# Until a player's sums are brought up to date, their grades don't give these figures. Rows of
# version 1 lack what it takes to recount the first two.
_NOT_IN_VERSION_2 = ("unmarked", "version")
_NOT_IN_VERSION_1 = ("damaged", "expected", *_NOT_IN_VERSION_2)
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
    oldest = GradeSum.objects.filter(player=player).aggregate(Min("version"))["version__min"]
    ignoring = {1: _NOT_IN_VERSION_1, 2: _NOT_IN_VERSION_2}.get(oldest, ())
    for additions in sums.recountable:
        keys = additions.differences(player.pk, ignoring=ignoring)
        if keys:
            name = additions.model._meta.verbose_name_plural
            yield f"Player {player.pk} ({player}): the grades don't give {len(keys)} of the {name}."


def _agrees(graded: PlayGrades, row: GradedPlay) -> bool:
    """Whether a row's grades are of its play's decisions, and its columns are their totals."""
    due = graded.row()
    columns = _FIRST_COLUMNS if row.version == 1 else _COLUMNS
    moves = [(grade.move, grade.by, grade.hinted) for grade in graded.grades]
    is_set_aside = row.is_damaged or (row.version == 1 and not moves)
    return (is_set_aside or moves == [tuple(move) for move in graded.play.moves]) and all(
        abs((getattr(row, name) or 0) - (getattr(due, name) or 0)) < 1e-6 for name in columns
    )
