"""Counters, summaries, standings and grades against the plays that they count."""

import json
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain

from django.db.models import Min

from tables.accounts.models import Player
from tables.bank.audit import named, real_bankrolls
from tables.bank.models import Bankroll
from tables.common.auditing import Advance, ByOwner, advancing, unwatched
from tables.common.reading import in_batches
from tables.history.grading.storing import PlayGrades, Sums
from tables.history.models.figures import Results
from tables.history.models.grades import GRADES_VERSION, GradedPlay, GradeSum
from tables.history.models.plays import Play, PlayKind
from tables.history.models.summaries import Block, Standing
from tables.history.recount import Boards, Recount

_FIRST_COLUMNS = ("mistakes", "cost", "cost_in_bets", "unmarked")
_COLUMNS = (*_FIRST_COLUMNS, "player_id", "decisions", "worst")
# Until a player's sums are brought up to date, their grades don't give these figures. Rows of
# version 1 lack what it takes to recount the first two.
_NOT_IN_VERSION_2 = ("unmarked", "version")
_NOT_IN_VERSION_1 = ("damaged", "expected", *_NOT_IN_VERSION_2)
_NOT_IN_VERSION = {1: _NOT_IN_VERSION_1, 2: _NOT_IN_VERSION_2}
_UNREADABLE = (KeyError, TypeError, ValueError, ZeroDivisionError)


class Histories:
    """All that is stored of the players' plays in one currency."""

    def __init__(self, currency: str) -> None:
        """Begin before the first player."""
        self.plays = ByOwner(Play.objects.filter(currency=currency), "player_id", "number")
        self.blocks = ByOwner(Block.objects.filter(currency=currency), "player_id")
        self.standings = ByOwner(Standing.objects.filter(currency=currency), "player_id")
        self.kinds = ByOwner(PlayKind.objects.all(), "player_id")


def audit_totals(advance: Advance = unwatched) -> Iterator[str]:
    """Running figures that a recount of the history does not give."""
    histories_in = cache(Histories)
    for bankroll in real_bankrolls(by="player_id"):
        try:
            for finding in _audit_bankroll(bankroll, histories_in(bankroll.currency), advance):
                yield f"{named(bankroll)}: {finding}"
        except (ValueError, ZeroDivisionError):
            yield f"{named(bankroll)}: a play in its history is damaged."
    orphans = chain.from_iterable(in_batches(Play.objects.filter(player=None, bet__gt=0)))
    boards = Boards(advancing(orphans, advance))
    for finding in _audit_standings(boards, Standing.objects.filter(player=None)):
        yield f"Deleted accounts: {finding}"


def _audit_bankroll(bankroll: Bankroll, stored: Histories, advance: Advance) -> Iterator[str]:
    """What is wrong with the figures of one bankroll."""
    player_id, recount = bankroll.player_id, Recount()
    assert player_id is not None
    plays = advancing(stored.plays.of(player_id), advance)
    yield from _audit_blocks(recount, plays, stored.blocks.of(player_id))
    counts = zip(bankroll.tally.labelled(), recount.summary.tally, strict=True)
    for (label, kept), counted in counts:
        if kept != counted:
            yield f"{label.lower()} is {kept}, but the history holds {counted}."
    yield from _audit_standings(recount.boards, stored.standings.of(player_id))
    if recount.kinds - {(kind.rules_key, kind.marks) for kind in stored.kinds.of(player_id)}:
        yield "some plays are of a kind that is not listed, so the history would leave them out."


def _audit_blocks(
    recount: Recount, plays: Iterable[Play], blocks: Iterable[Block]
) -> Iterator[str]:
    """Add the plays to a recount, and compare the blocks that they make with the stored ones."""
    stored = {(block.size, block.first): _digest(block) for block in blocks}
    for play in plays:
        if play.number != recount.next_number:
            yield f"its plays are numbered with a gap before round {play.round_id}."
        for block in recount.add(play):
            if stored.pop((block.size, block.first), None) != _digest(block):
                yield f"the summary of {block} does not match them."
    for size, first in stored:
        yield f"plays {first + 1} to {first + size} have a summary, but are not all there."


def _digest(block: Block) -> int | None:
    """A hash of a block's figures, the same in every version of its text. None if unreadable."""
    try:
        return hash(json.dumps(block.stored, sort_keys=True))
    except (AttributeError, KeyError, TypeError, ValueError):
        return None


def _audit_standings(counted: Boards, standings: Iterable[Standing]) -> Iterator[str]:
    """Compare stored standings with the totals of their plays."""
    kept = Boards(standings=standings)
    for board in sorted(counted.totals.keys() | kept.totals.keys()):
        stored, due = (boards.totals.get(board, Results()) for boards in (kept, counted))
        if stored != due:
            yield f"the {board} has {_in_words(stored)}, but the history holds {_in_words(due)}."


def _in_words(results: Results) -> str:
    """A standing's four figures."""
    return (
        f"{results.played} rounds, {results.staked} staked, {results.net:+} net"
        f" and {results.bets_won:+} bets"
    )


def audit_grades(advance: Advance = unwatched) -> Iterator[str]:
    """Grades and sums that disagree. Verdicts are not solved again: `rebuild` does that."""
    lost = Play.objects.filter(is_graded=True, graded=None)
    early = Play.objects.filter(is_graded=False, graded__isnull=False)
    for plays, fault in ((lost, "has lost its grades"), (early, "has grades, but waits for them")):
        yield from (f"{play}: it {fault}." for play in plays)
    with_grades = Play.objects.filter(graded__isnull=False).select_related("graded")
    graded = ByOwner(with_grades, "player_id", "id")
    stored_sums = [ByOwner(kind.stored_rows(), "player_id") for kind in Sums([]).recountable]
    outdated = GradeSum.objects.filter(version__lt=GRADES_VERSION)
    oldest = dict(outdated.values_list("player_id").annotate(Min("version")))
    for player in chain.from_iterable(in_batches(Player.objects.all())):
        sums = Sums([])
        yield from _audit_plays(sums, advancing(graded.of(player.pk), advance))
        ignoring = _NOT_IN_VERSION.get(oldest.get(player.pk, GRADES_VERSION), ())
        for additions, stored in zip(sums.recountable, stored_sums, strict=True):
            if keys := additions.differences_from(stored.of(player.pk), ignoring):
                share = f"{len(keys)} of the {additions.model._meta.verbose_name_plural}"
                yield f"Player {player.pk} ({player}): the grades don't give {share}."


def _audit_plays(sums: Sums, plays: Iterable[Play]) -> Iterator[str]:
    """Add one player's grades to some sums, and say which disagree with their plays."""
    for play in plays:
        try:
            graded = PlayGrades.stored(play)
            if not _agrees(graded, play.graded):
                yield f"{play}: its grades do not match its decisions or their totals."
            sums.add(graded)
        except _UNREADABLE:
            yield f"{play}: its grades are damaged."


def _agrees(graded: PlayGrades, row: GradedPlay) -> bool:
    """Whether a row's grades are of its play's decisions, and its columns are their totals."""
    due = graded.row()
    columns = _FIRST_COLUMNS if row.version == 1 else _COLUMNS
    moves = [(grade.move, grade.by, grade.hinted) for grade in graded.grades]
    is_set_aside = row.is_damaged or (row.version == 1 and not moves)
    return (is_set_aside or moves == [tuple(move) for move in graded.play.moves]) and all(
        abs((getattr(row, name) or 0) - (getattr(due, name) or 0)) < 1e-6 for name in columns
    )
