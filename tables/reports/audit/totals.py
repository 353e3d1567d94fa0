"""Counters, summaries and standings against the plays that they count."""

import json
from collections.abc import Iterator
from itertools import chain

from django.db.models import QuerySet

from tables.models import Bankroll, Play
from tables.models.batches import in_batches
from tables.models.figures import Results
from tables.models.plays import PlayKind
from tables.models.recount import Board, Boards, Recount
from tables.models.summaries import Block, Standing
from tables.reports.audit.ledger import named, real_bankrolls

__all__ = ["Board", "audit_totals"]


def audit_totals() -> Iterator[str]:
    """Running figures that a recount of the history does not give."""
    for bankroll in real_bankrolls():
        try:
            yield from (f"{named(bankroll)}: {finding}" for finding in _audit_bankroll(bankroll))
        except (ValueError, ZeroDivisionError):
            yield f"{named(bankroll)}: a play in its history is damaged."
    orphans = chain.from_iterable(in_batches(Play.objects.filter(player=None, bet__gt=0)))
    for finding in _audit_standings(Boards(orphans), Standing.objects.filter(player=None)):
        yield f"Deleted accounts: {finding}"


def _audit_bankroll(bankroll: Bankroll) -> Iterator[str]:
    """What is wrong with the figures of one bankroll."""
    assert bankroll.player_id is not None
    owner = {"player_id": bankroll.player_id, "currency": bankroll.currency}
    recount = Recount()
    yield from _audit_blocks(recount, Play.objects.filter(**owner), Block.objects.filter(**owner))
    counts = zip(bankroll.tally.labelled(), recount.summary.tally, strict=True)
    for (label, kept), counted in counts:
        if kept != counted:
            yield f"{label.lower()} is {kept}, but the history holds {counted}."
    yield from _audit_standings(recount.boards, Standing.objects.filter(**owner))
    kinds = PlayKind.objects.filter(player_id=bankroll.player_id).values_list("rules_key", "marks")
    if recount.kinds - set(kinds):
        yield "some plays are of a kind that is not listed, so the history would leave them out."


def _audit_blocks(
    recount: Recount, plays: QuerySet[Play], blocks: QuerySet[Block]
) -> Iterator[str]:
    """Add the plays to a recount, and compare the blocks that they make with the stored ones."""
    stored = {(b.size, b.first): _digest(b) for batch in in_batches(blocks) for b in batch}
    for play in chain.from_iterable(in_batches(plays, by="number")):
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


def _audit_standings(counted: Boards, standings: QuerySet[Standing]) -> Iterator[str]:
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
