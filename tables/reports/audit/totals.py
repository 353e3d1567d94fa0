"""Counters, summaries and standings against the plays that they count."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import chain
from typing import NamedTuple

from django.db.models import QuerySet

from tables.models import Bankroll, Play
from tables.models.figures import Results, Summary
from tables.models.plays import PlayKind
from tables.models.summaries import ALL_TIME, BLOCK_SIZES, Block, Standing, week_of
from tables.reports.audit.ledger import named, real_bankrolls
from tables.reports.batches import in_batches


class Board(NamedTuple):
    """What a standing is for."""

    rules_key: str
    currency: str
    week: date

    def __str__(self) -> str:
        """The board in words."""
        period = "all time" if self.week == ALL_TIME else f"the week of {self.week}"
        return f"{self.rules_key.title()} standing for {period}"


def audit_totals() -> Iterator[str]:
    """Running figures that a recount of the history does not give."""
    for bankroll in real_bankrolls():
        try:
            yield from (f"{named(bankroll)}: {finding}" for finding in _audit_bankroll(bankroll))
        except (ValueError, ZeroDivisionError):
            yield f"{named(bankroll)}: a play in its history is damaged."
    orphans = Play.objects.filter(player=None, bet__gt=0)
    plays = chain.from_iterable(in_batches(orphans))
    for finding in _audit_standings(plays, Standing.objects.filter(player=None)):
        yield f"Deleted accounts: {finding}"


def _audit_bankroll(bankroll: Bankroll) -> Iterator[str]:
    """What is wrong with the figures of one bankroll."""
    assert bankroll.player_id is not None
    owner = {"player_id": bankroll.player_id, "currency": bankroll.currency}
    plays = Play.objects.filter(**owner)
    summary = Summary()
    yield from _audit_blocks(_counted(plays, summary), Block.objects.filter(**owner))
    for (label, kept), counted in zip(bankroll.tally.labelled(), summary.tally, strict=True):
        if kept != counted:
            yield f"{label.lower()} is {kept}, but the history holds {counted}."
    yield from _audit_standings(_in_order(plays), Standing.objects.filter(**owner))
    kinds = PlayKind.objects.filter(player_id=bankroll.player_id).values_list("rules_key", "marks")
    if set(plays.values_list("rules_key", "marks").distinct()) - set(kinds):
        yield "some plays are of a kind that is not listed, so the history would leave them out."


def _in_order(plays: QuerySet[Play]) -> Iterator[Play]:
    """One bankroll's plays by number."""
    return chain.from_iterable(in_batches(plays, by="number"))


def _counted(plays: QuerySet[Play], summary: Summary) -> Iterator[Play]:
    """One bankroll's plays by number, each added to a summary as it passes."""
    for play in _in_order(plays):
        summary.add(play)
        yield play


def _audit_blocks(plays: Iterable[Play], blocks: QuerySet[Block]) -> Iterator[str]:
    """Build every block again from the plays, and compare the stored ones."""
    stored = {(b.size, b.first): hash(b.text) for batch in in_batches(blocks) for b in batch}
    run: list[Play] = []
    waiting: dict[int, list[Block]] = defaultdict(list)
    following = 0
    for count, play in enumerate(plays, start=1):
        if play.number != following:
            yield f"its plays are numbered with a gap before round {play.round_id}."
        following = play.number + 1
        run.append(play)
        smaller = 0
        for size in [size for size in BLOCK_SIZES if count % size == 0]:
            block = Block.of(waiting.pop(smaller) if smaller else run)
            if stored.pop((size, block.first), None) != hash(block.text):
                yield f"the summary of {block} does not match them."
            waiting[size].append(block)
            run, smaller = [], size
    for size, first in stored:
        yield f"plays {first + 1} to {first + size} have a summary, but are not all there."


def _audit_standings(plays: Iterable[Play], standings: QuerySet[Standing]) -> Iterator[str]:
    """Add the plays up by rule set and week, and compare the standings."""
    counted: dict[Board, Results] = defaultdict(Results)
    kept: dict[Board, Results] = defaultdict(Results)
    for play in plays:
        results = Results.of(play.staked, play.net, play.bet)._replace(won=0, lost=0)
        for week in (week_of(play.ended_at), ALL_TIME):
            board = Board(play.rules_key, play.currency, week)
            counted[board] = counted[board].plus(results)
    for row in standings:
        board = Board(row.rules_key, row.currency, row.week)
        kept[board] = kept[board].plus(Results(row.rounds, 0, 0, row.staked, row.net, row.bets))
    for board in sorted(counted.keys() | kept.keys()):
        if kept[board] != counted[board]:
            yield (
                f"the {board} has {_in_words(kept[board])},"
                f" but the history holds {_in_words(counted[board])}."
            )


def _in_words(results: Results) -> str:
    """A standing's four figures."""
    return (
        f"{results.played} rounds, {results.staked} staked, {results.net:+} net"
        f" and {results.bets_won:+} bets"
    )
