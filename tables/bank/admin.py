"""Bankrolls and the ledger in the admin."""

from typing import Any

from django import forms
from django.apps import apps
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from tables.accounts import personal_data
from tables.accounts.admin.player_steps import outranks
from tables.accounts.models import Player
from tables.bank import services as bank
from tables.bank.models import Bankroll, EntryKind, LedgerEntry
from tables.common.admin.base import HistoryAdmin, ReadOnlyAdmin, link, may
from tables.common.admin.steps import Step, StepsAdmin, note
from tables.common.fields import ParsedField
from tables.engine.money import Currency
from tables.engine.outcomes import Tally
from tables.engine.parsing import parse_amount

RECENT = 20


def _parse_change(text: str) -> int:
    """Read an amount that may have a sign."""
    if text[0] in "-−":
        return -parse_amount(text[1:])
    return parse_amount(text.removeprefix("+"))


class ChangeField(ParsedField):
    """An amount to add, or with a minus sign to take away."""

    parse = staticmethod(_parse_change)


class AdjustmentForm(forms.Form):
    """A change to a balance, and why."""

    amount = ChangeField(help_text="Such as 100 to add, or -100 to take away.")
    reason = forms.CharField(max_length=200, help_text="The player can read this in their data.")


def _adjust(request: HttpRequest, bankroll: Bankroll, answer: Any) -> str:
    """Post an adjustment, and show the new balance at the player's tables."""
    assert isinstance(request.user, Player)
    amount, currency = answer["amount"], Currency(bankroll.currency)
    bankroll = bank.adjust(
        bankroll_id=bankroll.pk, amount=amount, reason=answer["reason"], administrator=request.user
    )
    assert bankroll.player
    personal_data.redraw(bankroll.player)
    change = f"Adjusted by {currency.signed(amount)}, to {currency.amount(bankroll.balance)}."
    return note(request, bankroll, change)


def may_adjust(request: HttpRequest, owner: Player | None) -> bool:
    """Whether an administrator may adjust someone's money. Staff's takes a superuser."""
    return owner is not None and may(request, "change", Bankroll) and outranks(request, owner)


ADJUST = Step[Bankroll](
    "adjust",
    "Adjust balance",
    "This adds a ledger entry with your name and the reason. To undo it, make another.",
    permitted=lambda request, bankroll: may_adjust(request, bankroll.player),
    run=_adjust,
    form=lambda _, data: AdjustmentForm(data),
)


@admin.register(Bankroll)
class BankrollAdmin(StepsAdmin[Bankroll], ReadOnlyAdmin[Bankroll]):
    """Players' money. A balance changes only through the ledger."""

    list_display = ["__str__", "holds", "hands_played", "hands_won", "hands_pushed", "hands_lost"]
    list_filter = ["currency"]
    lookups = ("currency__exact",)
    search_fields = ["player__username"]
    search_help_text = "Any part of a player's name."
    ordering = ["-pk"]
    fields = ["owner", "holds", *Tally._fields]
    steps = (ADJUST,)
    change_form_template = "bank/admin/bankroll.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Bankroll]:
        """Leave out the pretend money of demo tables."""
        return Bankroll.objects.filter(player__isnull=False).select_related("player")

    @admin.display(description="player")
    def owner(self, bankroll: Bankroll) -> str:
        """Whose it is."""
        return link(Player, bankroll.player_id, bankroll.player)

    @admin.display(description="balance", ordering="balance")
    def holds(self, bankroll: Bankroll) -> str:
        """The balance in its currency."""
        return Currency(bankroll.currency).amount(bankroll.balance)

    def page_context(self, request: HttpRequest, row: Bankroll) -> dict[str, Any]:
        """The latest ledger entries."""
        if not may(request, "view", LedgerEntry):
            return {}
        return {"entries": list(row.entries.order_by("-pk")[:RECENT])}


class OutsideRoundsFilter(admin.SimpleListFilter):
    """The entries that no round explains. The index on the round finds them."""

    title = parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        """The choices."""
        kinds = (EntryKind.ADJUSTMENT, EntryKind.RESTART, EntryKind.OPENING)
        return [(kind.value, kind.label) for kind in kinds]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        """The entries chosen. The subquery keeps to that index when a bankroll is chosen too."""
        chosen = LedgerEntry.objects.filter(round=None, kind=self.value()).values("pk")
        return queryset.filter(pk__in=chosen) if self.value() else queryset


@admin.register(LedgerEntry)
class LedgerAdmin(HistoryAdmin[LedgerEntry]):
    """Every change to every balance."""

    list_display = fields = (
        "kind",
        "whose",
        "change",
        "after",
        "in_round",
        "reason",
        "administrator",
        "created_at",
    )
    list_filter = [OutsideRoundsFilter]
    lookups = ("kind", "bankroll", "round")

    def get_queryset(self, request: HttpRequest) -> QuerySet[LedgerEntry]:
        """Fetch the owners apart, since a join could lead the database away from the index."""
        return LedgerEntry.objects.prefetch_related("bankroll__player")

    @admin.display(description="bankroll")
    def whose(self, entry: LedgerEntry) -> str:
        """The bankroll that changed."""
        return link(Bankroll, entry.bankroll_id, entry.bankroll)

    @admin.display(description="amount")
    def change(self, entry: LedgerEntry) -> str:
        """The amount, with its sign."""
        return Currency(entry.bankroll.currency).signed(entry.amount)

    @admin.display(description="balance after")
    def after(self, entry: LedgerEntry) -> str:
        """The balance that the entry left."""
        return Currency(entry.bankroll.currency).amount(entry.balance)

    @admin.display(description="round")
    def in_round(self, entry: LedgerEntry) -> str:
        """The round that caused it, if one did."""
        return link(apps.get_model("tables.RoundRecord"), entry.round_id, entry.round_id)
