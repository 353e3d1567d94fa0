"""Every round against its replay: the stored result, and the money that moved."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Q

from tables.bank.models import EntryKind, LedgerEntry
from tables.common.auditing import Advance, unwatched
from tables.common.reading import in_batches
from tables.engine.round import Round
from tables.engine.view import RoundView, SeatView
from tables.history.models.plays import Play
from tables.history.recording import plays_of
from tables.play.models.pending import PendingPlay
from tables.play.models.rounds import DamagedRoundError, RoundRecord, RoundStatus
from tables.play.models.tables import Seat

_PAYMENTS = (EntryKind.SIDE_PAYOUT, EntryKind.PAYOUT, EntryKind.REVERSAL)
_NOT_FROM_THE_ROUND = ("id", "player", "balance", "number", "is_graded")
_REPLAYED = [f for f in Play._meta.concrete_fields if f.name not in _NOT_FROM_THE_ROUND]
_replayed_values = attrgetter(*(column.attname for column in _REPLAYED))


class Owner(NamedTuple):
    """Whose bankroll."""

    player_id: int | None
    currency: str


class Movement(NamedTuple):
    """What the audit of a round needs of a ledger entry. Whole rows are slow to load."""

    kind: str
    amount: int
    balance: int


class Flow(NamedTuple):
    """The money that a round moved for one bankroll. A refund comes off the stakes."""

    staked: int = 0
    paid: int = 0

    def __str__(self) -> str:
        """The two sums in words."""
        return f"{self.staked} staked and {self.paid} paid"

    @staticmethod
    def of(entries: list[Movement]) -> "Flow":
        """What some entries moved."""
        paid = sum(entry.amount for entry in entries if entry.kind in _PAYMENTS)
        return Flow(paid - sum(entry.amount for entry in entries), paid)


@dataclass(slots=True)
class Evidence:
    """A round, with all else that is stored about it."""

    record: RoundRecord
    plays: list[Play] = field(default_factory=list)
    pending: list[PendingPlay] = field(default_factory=list)
    seats: list[Seat] = field(default_factory=list)
    entries: dict[Owner, list[Movement]] = field(default_factory=lambda: defaultdict(list))
    due: dict[Owner, Flow] = field(default_factory=dict)

    def expect(self, player_id: int | None, flow: Flow) -> None:
        """Add to what the ledger should hold for a player. A deleted account has no ledger."""
        if player_id and not self.record.table.mode.money_is_pretend:
            owner = Owner(player_id, self.record.rules.currency)
            so_far = self.due.get(owner, Flow())
            self.due[owner] = Flow(so_far.staked + flow.staked, so_far.paid + flow.paid)


def audit_rounds(advance: Advance = unwatched) -> Iterator[str]:
    """Rounds that disagree with their plays, their seats or the ledger."""
    for batch in in_batches(RoundRecord.objects.prefetch_related("table")):
        for evidence in _gather(batch):
            for finding in _audit_round(evidence):
                yield f"{evidence.record}: {finding}"
        advance(len(batch))
    for seat in Seat.objects.filter(bet__gt=0).exclude(
        table__next_round__status=RoundStatus.BETTING
    ):
        yield f"{seat.table}: seat {seat.number + 1} has a bet, but no round is taking bets."


def _gather(records: list[RoundRecord]) -> list[Evidence]:
    """The evidence for a batch of rounds."""
    found: dict[int | None, Evidence] = {record.pk: Evidence(record) for record in records}
    ids = records[0].pk, records[-1].pk
    for play in Play.objects.filter(round__id__range=ids):
        found[play.round_id].plays.append(play)
    for pending in PendingPlay.objects.filter(round__id__range=ids):
        found[pending.round_id].pending.append(pending)
    entries = LedgerEntry.objects.filter(round__id__range=ids)
    columns = ("round", "bankroll__player", "bankroll__currency", *Movement._fields)
    for round_id, player_id, currency, *movement in entries.values_list(*columns):
        found[round_id].entries[Owner(player_id, currency)].append(Movement(*movement))
    seats = Seat.objects.filter(Q(round__id__range=ids) | Q(table__next_round__id__range=ids))
    for seat in seats.select_related("table"):
        for round_id in {seat.round_id, seat.table.next_round_id} & found.keys():
            found[round_id].seats.append(seat)
    return list(found.values())


def _audit_round(evidence: Evidence) -> Iterator[str]:
    """What is wrong with one round."""
    record = evidence.record
    belongs = record.table.mode.is_recorded and record.status == RoundStatus.SETTLED
    if evidence.plays and not belongs:
        yield "it is in the players' history, but is not a settled round for real stakes."
    try:
        if record.status == RoundStatus.BETTING:
            for seat in evidence.seats:
                evidence.expect(seat.player_id, Flow(seat.bet))
        elif record.status == RoundStatus.PLAYING:
            yield from _audit_playing(evidence, record.replay())
        elif record.status == RoundStatus.VOID:
            _expect_shortfalls(evidence)
        else:
            yield from _audit_settled(evidence, record.replay())
    except (DamagedRoundError, KeyError, TypeError, ValueError):
        yield "it is damaged, and does not replay."
        return
    for owner in sorted(evidence.entries.keys() | evidence.due.keys(), key=str):
        moved, due = Flow.of(evidence.entries[owner]), evidence.due.get(owner, Flow())
        if moved != due:
            yield (
                f"the ledger of player {owner.player_id} shows {moved} in {owner.currency},"
                f" but this {record.status} round calls for {due}."
            )


def _expect_shortfalls(evidence: Evidence) -> None:
    """A void round nets to nothing, unless taking back its side bets' payout emptied a bankroll."""
    for owner, entries in evidence.entries.items():
        if any(entry.kind == EntryKind.REVERSAL and not entry.balance for entry in entries):
            evidence.expect(owner.player_id, Flow(paid=max(Flow.of(entries).paid, 0)))


def _audit_playing(evidence: Evidence, game: Round) -> Iterator[str]:
    """A round in play must be on its table's felt, with someone behind every stake."""
    record = evidence.record
    if game.need is None:
        yield "its log is complete, but it was never settled."
    if record.table.round_id != record.pk or record.table.closed_at:
        yield "it is in play, but not at an open table."
    players = {seat.number: seat.player_id for seat in evidence.seats}
    for seat in _peoples_seats(record, game.view()):
        if seat.owner not in players:
            yield f"seat {seat.seat + 1} has a stake in play, but nobody sits there."
        evidence.expect(players.get(seat.owner), Flow(seat.staked, seat.side_returned))


def _audit_settled(evidence: Evidence, game: Round) -> Iterator[str]:
    """A settled round must replay to its end, and to each seat's stored result."""
    if game.need is not None:
        yield "it is settled, but its log stops short of the end."
        return
    if evidence.record.ended_at is None:
        yield "it is settled, but has no time of ending."
        return
    view, plays = game.view(), {play.seat: play for play in evidence.plays}
    people = _peoples_seats(evidence.record, view)
    for pending in evidence.pending:
        if pending.seat in plays:
            yield f"seat {pending.seat + 1} has a stored result, but waits for one."
        elif pending.seat not in game.bets:
            yield f"seat {pending.seat + 1} waits for a result, but has no bet."
        plays = {play.seat: play for play in plays_of(pending, evidence.record, game)} | plays
    for number in sorted(plays.keys() - {seat.seat for seat in people}):
        yield f"seat {number + 1} has a result, but no bet."
    for seat in people if evidence.record.table.mode.is_recorded else ():
        if play := plays.get(seat.seat):
            replayed = Play.of(evidence.record, view, game.log, seat.seat)
            yield from _audit_play(evidence, play, replayed, seat)
        else:
            yield f"seat {seat.seat + 1} has no stored result."


def _peoples_seats(record: RoundRecord, view: RoundView) -> list[SeatView]:
    """A round's seats but those of computer players, who have no money and no stored result."""
    return [seat for seat in view.seats if seat.seat not in record.computers]


def _audit_play(evidence: Evidence, play: Play, replayed: Play, seat: SeatView) -> Iterator[str]:
    """One seat's stored result against its replay and its payout."""
    if (kept := _replayed_values(play)) != (due := _replayed_values(replayed)):
        columns = zip(_REPLAYED, kept, due, strict=True)
        differing = [str(column.verbose_name) for column, old, new in columns if old != new]
        yield f"seat {seat.seat + 1} replays to a different {', '.join(differing)}."
    evidence.expect(play.player_id, Flow(seat.staked, seat.returned))
    for entry in evidence.entries[Owner(play.player_id, play.currency)]:
        if entry.kind == EntryKind.PAYOUT and entry.balance != play.balance:
            yield f"seat {seat.seat + 1} left {play.balance}, but its payout left {entry.balance}."
