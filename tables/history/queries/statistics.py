"""A player's figures in one currency, from a few stored summaries and the plays at either end."""

from datetime import datetime
from functools import reduce
from itertools import accumulate
from operator import or_
from typing import NamedTuple

from django.db.models import F, Q, Subquery

from tables.accounts.models import Player
from tables.bank.models import EntryKind, LedgerEntry
from tables.engine.money import Currency
from tables.history.models.figures import BalanceAfter, Summary
from tables.history.models.plays import Play
from tables.history.models.summaries import BLOCK_SIZES, Block, summarise
from tables.history.queries.coaching import graded_periods
from tables.history.queries.ends import ends_of, range_of
from tables.history.queries.selection import Selection

MOST_POINTS = 240
MOST_EVENTS = 24
MOST_ROUNDS_READ = 5000
_ROUND_NET = F("net") + F("others_net")


class BlockRun(NamedTuple):
    """Blocks of one size that follow one another. A size of 1 stands for single plays."""

    size: int
    start: int
    stop: int


class BalanceAt(NamedTuple):
    """A balance at a moment, after a round unless `event` names another cause."""

    at: datetime
    balance: int
    event: str = ""


class Statistics(NamedTuple):
    """`summary` keeps to the selected rules. `timeline` is the bankroll's, which they may share."""

    summary: Summary
    restarts: int
    timeline: list[BalanceAt]
    bankroll_rounds: int

    @property
    def is_sampled(self) -> bool:
        """Whether the timeline leaves some rounds out."""
        return self.bankroll_rounds > MOST_POINTS + 1


def latest_currency(player: Player) -> Currency | None:
    """The currency of the player's last round."""
    latest = player.plays.order_by("-id").values_list("currency", flat=True).first()
    return Currency(latest) if latest else None


def statistics(player: Player, selection: Selection) -> Statistics:
    """The figures for a selection's currency, rules and period."""
    assert selection.currency is not None, "currencies are never mixed"
    owner = Q(player=player, currency=selection.currency)
    entries = LedgerEntry.objects.filter(
        selection.during("created_at"),
        bankroll=Subquery(player.bankrolls.filter(currency=selection.currency).values("id")),
        round=None,
    )
    restarts = entries.filter(kind=EntryKind.RESTART).count()
    plays = Play.objects.filter(owner, selection.during())
    numbers = range_of(plays.order_by("ended_at", "id"), "number")
    if not numbers:
        return Statistics(Summary(), restarts, [], 0)
    parts = _parts(owner, numbers)
    summary = summarise(parts, selection.rules_key)
    timeline = _timeline(owner, numbers, parts)
    events = entries.filter(created_at__gt=timeline[0].at).exclude(kind=EntryKind.OPENING)
    events = events.order_by("-created_at")
    found = [*events.values_list("created_at", "balance", "kind")[: MOST_EVENTS + 1]]
    # Too many to mark are left to the line itself, but the last says where the bankroll stands.
    shown = found if len(found) <= MOST_EVENTS else [f for f in found if f[0] > timeline[-1].at]
    timeline = sorted([*timeline, *map(BalanceAt._make, shown)], key=lambda point: point.at)
    return Statistics(summary, restarts, timeline, len(numbers))


def cover(numbers: range) -> list[BlockRun]:
    """The fewest blocks and single plays that make up a range of numbers. A run may be empty."""
    runs, start, stop = [], numbers.start, numbers.stop
    sizes = (1, *BLOCK_SIZES)
    for size, larger in zip(sizes, BLOCK_SIZES, strict=False):
        inner_start = min(start + -start % larger, stop)
        inner_stop = max(stop - stop % larger, inner_start)
        runs += [BlockRun(size, start, inner_start), BlockRun(size, inner_stop, stop)]
        start, stop = inner_start, inner_stop
    return [*runs, BlockRun(sizes[-1], start, stop)]


def _parts(owner: Q, numbers: range) -> list[Play | Block]:
    """The plays and blocks that make up a range of numbers, in order."""
    runs = cover(numbers)
    singles = (owner & Q(number__gte=r.start, number__lt=r.stop) for r in runs if r.size == 1)
    blocks = (
        owner & Q(size=r.size, first__gte=r.start, first__lt=r.stop) for r in runs if r.size > 1
    )
    parts: dict[int, Play | Block] = {
        p.number: p for p in Play.objects.filter(reduce(or_, singles))
    }
    parts |= {block.first: block for block in Block.objects.filter(reduce(or_, blocks))}
    return [parts[number] for number in sorted(parts)]


def _timeline(owner: Q, numbers: range, parts: list[Play | Block]) -> list[BalanceAt]:
    """The balance before the first round, after evenly spaced ones, and at its high and low."""
    last = len(numbers) - 1
    chosen = {numbers[last * step // MOST_POINTS] for step in range(MOST_POINTS + 1)}
    levels = [
        level
        for part in parts
        for level in (
            part.levels if isinstance(part, Block) else [BalanceAfter(part.balance, part.number)]
        )
    ]
    chosen |= {min(levels).number, max(levels).number}
    plays = Play.objects.filter(owner, number__in=sorted(chosen)).order_by("number")
    # A round's boxes all give the same row, and make one point.
    found = dict.fromkeys(plays.values_list("round_id", "ended_at", "balance", _ROUND_NET))
    rows = [row[1:] for row in found]
    at, balance, net = rows[0]
    return [BalanceAt(at, balance - net), *(BalanceAt(at, balance) for at, balance, _ in rows)]


class RunningResult(NamedTuple):
    """The net result from 0. A long timeline has a point for each period with play in it."""

    points: list[BalanceAt]
    is_by_period: bool


def running_result(player: Player, selection: Selection, *, rounds: int, net: int) -> RunningResult:
    """The timeline of a selection that is known to hold so many plays, with this net result."""
    plays = Play.objects.filter(
        selection.during(),
        player=player,
        currency=selection.currency,
        rules_key=selection.rules_key,
        box=0,
    ).order_by("ended_at", "id")
    if rounds <= MOST_ROUNDS_READ:
        ids, nets = zip(*plays.values_list("id", _ROUND_NET), strict=True)
        totals = list(accumulate(nets))
        places = {(len(ids) - 1) * step // MOST_POINTS for step in range(MOST_POINTS + 1)}
        places |= {totals.index(max(totals)), totals.index(min(totals))}
        chosen = {ids[place]: totals[place] for place in sorted(places)}
        times = dict(Play.objects.filter(pk__in=chosen).values_list("pk", "ended_at"))
        points = [BalanceAt(times[pk], total) for pk, total in chosen.items()]
        return RunningResult([BalanceAt(points[0].at, 0), *points], is_by_period=False)
    periods = graded_periods(player, selection)
    totals = list(accumulate(period.net for period in periods))
    points = [
        BalanceAt(period.ended_at, total) for period, total in zip(periods, totals, strict=True)
    ]
    first, last = ends_of(plays, "ended_at")
    # The last point is exact even while some rounds wait to be graded.
    ends = BalanceAt(first, 0), BalanceAt(last, net)
    return RunningResult([ends[0], *points[:-1], ends[1]], is_by_period=True)
