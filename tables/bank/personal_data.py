"""What the bank holds on a person: their bankrolls and ledger."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from django.http import HttpRequest

from tables.accounts import services as accounts
from tables.accounts.models import Player
from tables.accounts.personal_data import ExportSection, PersonalData
from tables.bank import services as bank
from tables.bank.admin import may_adjust
from tables.bank.models import Bankroll, LedgerEntry
from tables.common.admin.base import may
from tables.common.reading import in_batches
from tables.engine.money import Currency
from tables.engine.outcomes import Tally

RECENT = 10


class BankData(PersonalData):
    """Money stays with the guest or account that won it."""

    def open(self, player: Player) -> None:
        """Open the bankrolls of the standard games. Chips come with their first use."""
        for currency in (Currency.CREDITS, Currency.DOLLARS):
            bank.bankroll_for(player, currency)

    def export(self, player: Player) -> Iterator[ExportSection]:
        """The balances, and every entry behind them."""
        bankrolls = player.bankrolls.order_by("pk").values("currency", "balance", *Tally._fields)
        yield ExportSection("bankrolls", bankrolls)
        yield ExportSection("ledger", ledger_rows(player))

    def admin_context(self, request: HttpRequest, player: Player) -> dict[str, Any]:
        """The bankrolls and their latest entries."""
        bankrolls = list(player.bankrolls.order_by("pk"))
        context: dict[str, Any] = {"may_adjust": may_adjust(request, player)}
        if may(request, "view", Bankroll):
            context["bankrolls"] = bankrolls
        if may(request, "view", LedgerEntry):
            # One short read of the index for each bankroll, where one query would sort them all.
            entries = [e for each in bankrolls for e in each.entries.order_by("-pk")[:RECENT]]
            context["entries"] = sorted(entries, key=lambda entry: -entry.pk)[:RECENT]
        return context

    def erase(self, player: Player) -> None:
        """A bankroll is named after its owner in the admin's history."""
        accounts.unname_in_admin_history(Bankroll, player.bankrolls.values_list("pk", flat=True))


def ledger_rows(player: Player) -> Iterator[dict[str, Any]]:
    """A JSON object for each ledger entry, one bankroll after another, oldest first."""
    for bankroll in player.bankrolls.order_by("id"):
        for entry in chain.from_iterable(in_batches(bankroll.entries.all())):
            yield {
                "time": player.local_time(entry.created_at),
                "currency": bankroll.currency,
                "kind": entry.kind,
                "amount": entry.amount,
                "balance": entry.balance,
                "round": entry.round_id,
                "reason": entry.reason,
            }


PERSONAL_DATA = BankData()
