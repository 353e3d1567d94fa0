"""Every change to a balance, each with its ledger entry."""

from datetime import datetime

from django.db import transaction

from tables.accounts.models import Player
from tables.bank.models import Bankroll, EntryKind, LedgerEntry
from tables.common.rows import Rows, unsaved
from tables.engine.errors import Cause, RefusalError
from tables.engine.money import Currency
from tables.engine.parsing import MAX_DIGITS
from tables.engine.rules import Rules


@transaction.atomic
def bankroll_for(player: Player, currency: Currency) -> Bankroll:
    """A player's bankroll in a currency, opened if this is its first use."""
    bankroll, created = Bankroll.objects.get_or_create(player=player, currency=currency)
    if created:
        _post(bankroll, EntryKind.OPENING, currency.opening)
    return bankroll


def move_stake(
    rows: Rows, bankroll: Bankroll, kind: EntryKind, amount: int, round_id: int | None, at: datetime
) -> None:
    """Take a stake from a bankroll that `rows` has locked (a negative amount), or pay it."""
    bankroll.balance += amount
    if amount and not bankroll.is_pretend:
        rows.add(
            unsaved(
                LedgerEntry,
                bankroll_id=bankroll.pk,
                kind=kind.value,
                amount=amount,
                balance=bankroll.balance,
                round_id=round_id,
                created_at=at,
            )
        )


@transaction.atomic
def restart(bankroll_id: int) -> Bankroll:
    """Put a spent bankroll back to the opening amount. None of it may be staked."""
    bankroll = _lock(bankroll_id)
    currency = Currency(bankroll.currency)
    if not bankroll.is_spent:
        left = currency.amount(bankroll.balance)
        raise RefusalError(
            f"You can start again only when out of money, and you have {left}.", Cause.NOT_NOW
        )
    _post(bankroll, EntryKind.RESTART, currency.opening - bankroll.balance)
    return bankroll


@transaction.atomic
def adjust(*, bankroll_id: int, amount: int, reason: str, administrator: Player) -> Bankroll:
    """Make an administrator's adjustment to a bankroll, up or down."""
    bankroll = _lock(bankroll_id)
    money = Currency(bankroll.currency).amount
    if not amount:
        raise RefusalError("An adjustment of 0 would change nothing.", Cause.BAD_AMOUNT)
    if not reason.strip():
        raise RefusalError("An adjustment needs a reason.", Cause.INVALID)
    if bankroll.balance + amount < 0:
        raise RefusalError(
            f"The balance is only {money(bankroll.balance)}.", Cause.NOT_ENOUGH_MONEY
        )
    if bankroll.balance + amount >= 10**MAX_DIGITS:
        raise RefusalError(f"A balance may have at most {MAX_DIGITS} digits.", Cause.BAD_AMOUNT)
    _post(bankroll, EntryKind.ADJUSTMENT, amount, reason.strip(), administrator.username)
    return bankroll


def _lock(bankroll_id: int) -> Bankroll:
    """A bankroll that nobody else can change until the commit."""
    return Bankroll.objects.select_for_update(no_key=True).get(pk=bankroll_id)


def _post(
    bankroll: Bankroll, kind: EntryKind, amount: int, reason: str = "", administrator: str = ""
) -> None:
    """Change a locked bankroll's balance, with a ledger entry that belongs to no round."""
    bankroll.balance += amount
    bankroll.save(update_fields=["balance"])
    if not bankroll.is_pretend:
        bankroll.entries.create(
            kind=kind,
            amount=amount,
            balance=bankroll.balance,
            reason=reason,
            administrator=administrator,
        )


def check_can_afford_minimum(rules: Rules, player: Player | None) -> None:
    """Refuse a smallest bet that is more than the player has, or would start again with.

    With no player, as for a visitor or pretend money, the opening amount is what counts.
    """
    currency = rules.currency
    bankroll = player.bankrolls.filter(currency=currency).first() if player else None
    funds = bankroll.balance if bankroll and not bankroll.is_spent else currency.opening
    if rules.min_bet > funds:
        raise RefusalError(
            f"The smallest bet is {currency.amount(rules.min_bet)}, and you would have only "
            f"{currency.amount(funds)} to play with. Choose a smaller one.",
            Cause.NOT_ENOUGH_MONEY,
        )
