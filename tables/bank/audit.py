"""Every balance against its ledger."""

from collections.abc import Iterable, Iterator

from tables.bank.models import Bankroll, EntryKind, LedgerEntry
from tables.common.auditing import ROWS_AT_ONCE, Advance, ByOwner, advancing, unwatched
from tables.engine.money import Currency

_STAKES = (EntryKind.BET, EntryKind.DOUBLE, EntryKind.SPLIT, EntryKind.INSURANCE)
_DEBITS = (*_STAKES, EntryKind.SIDE_BET, EntryKind.REVERSAL)
_CREDITS = (EntryKind.SIDE_PAYOUT, EntryKind.PAYOUT, EntryKind.REFUND)


def real_bankrolls(by: str = "id") -> Iterator[Bankroll]:
    """Every bankroll but the pretend ones, in the order of a column."""
    bankrolls = Bankroll.objects.filter(player__isnull=False).select_related("player")
    return bankrolls.order_by(by, "id").iterator(ROWS_AT_ONCE)


def named(bankroll: Bankroll) -> str:
    """A bankroll as a finding names it."""
    return f"Bankroll {bankroll.pk} ({bankroll})"


def audit_ledger(advance: Advance = unwatched) -> Iterator[str]:
    """Balances that their entries do not explain."""
    ledger = ByOwner(LedgerEntry.objects.defer("created_at"), "bankroll_id", "id")
    for bankroll in real_bankrolls():
        for finding in _audit_bankroll(bankroll, advancing(ledger.of(bankroll.pk), advance)):
            yield f"{named(bankroll)}: {finding}"


def _audit_bankroll(bankroll: Bankroll, entries: Iterable[LedgerEntry]) -> Iterator[str]:
    """What is wrong with one bankroll's entries."""
    opening = Currency(bankroll.currency).opening
    total = before = 0
    for place, entry in enumerate(entries):
        if entry.balance != before + entry.amount:
            yield (
                f"entry {entry.pk} leaves a balance of {entry.balance},"
                f" but {before} {entry.amount:+} is {before + entry.amount}."
            )
        if not _fits_its_kind(entry, opening) or (entry.kind == EntryKind.OPENING) != (place == 0):
            yield f"entry {entry.pk} ({entry}) is not a possible entry of its kind."
        total, before = total + entry.amount, entry.balance
    if total != bankroll.balance:
        yield f"the balance is {bankroll.balance}, but its entries add up to {total}."


def _fits_its_kind(entry: LedgerEntry, opening: int) -> bool:
    """Whether an entry has the sign, the round and the reason that its kind calls for."""
    if entry.round_id is not None:
        return entry.kind in (_DEBITS if entry.amount < 0 else _CREDITS)
    if entry.kind == EntryKind.ADJUSTMENT:
        return bool(entry.reason and entry.administrator)
    return entry.kind in (EntryKind.OPENING, EntryKind.RESTART) and entry.balance == opening
