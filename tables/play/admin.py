"""Tables in the admin: who sits where, which are stuck, and closing or voiding."""

from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from tables.accounts.models import Player
from tables.common.admin.base import HistoryAdmin, link, may, opens
from tables.common.admin.steps import Step, StepsAdmin, note
from tables.engine.errors import Cause, RefusalError
from tables.play.chat.models import ChatLine
from tables.play.forms import VoidForm
from tables.play.live_table import LiveTable
from tables.play.models.rounds import RoundRecord, RoundStatus
from tables.play.models.tables import Table
from tables.play.services import closing


def _in_play(table: Table) -> bool:
    """Whether a round has been dealt and not yet ended."""
    return table.round is not None and table.round.status == RoundStatus.PLAYING


def _is_stuck(table: Table) -> bool:
    """Whether the round in play is damaged."""
    return LiveTable.load(table.code).is_damaged


def _close(request: HttpRequest, table: Table, answer: Any) -> str:
    """Close a table."""
    closing.close_table(table.code)
    return note(request, table, "The table is closed.")


@transaction.atomic
def _void(request: HttpRequest, table: Table, answer: Any) -> str:
    """Void the round that the administrator saw, and never one that was dealt since."""
    round_id = LiveTable.load(table.code, lock=True).table.round_id
    if round_id and answer["round"] not in (None, round_id):
        raise RefusalError(f"Round {answer['round']} is over, so nothing was voided.", Cause.STALE)
    closing.void_round(table.code)
    return note(request, table, f"Round {round_id} is void, and every stake is refunded.")


CLOSE = Step[Table](
    "close",
    "Close table",
    "Everyone leaves. Open hands stand and are paid, bets on the next round go back, "
    "and a damaged round is voided.",
    permitted=lambda request, _: may(request, "change", Table),
    run=_close,
    applies=lambda table: table.closed_at is None,
)
VOID = Step[Table](
    "void",
    "Void round",
    "The round in play is called off and every stake is refunded. Play goes on with a new shoe.",
    permitted=lambda request, _: may(request, "change", RoundRecord),
    run=_void,
    applies=_in_play,
    form=lambda table, data: VoidForm(data, initial={"round": table.round_id}),
)


class OpenFilter(admin.SimpleListFilter):
    """Open tables, unless the closed ones are asked for."""

    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        """The choice besides the default."""
        return [("closed", "Closed")]

    def choices(self, changelist: Any) -> Any:
        """Label the default choice Open, in place of All."""
        default, *others = super().choices(changelist)
        return [{**default, "display": "Open"}, *others]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Table]) -> QuerySet[Table]:
        """The tables chosen. The subquery keeps the database on its index of open tables."""
        if self.value():
            return queryset.filter(closed_at__isnull=False)
        return queryset.filter(pk__in=Table.objects.filter(closed_at=None).values("pk"))


@admin.register(Table)
class TableAdmin(StepsAdmin[Table], HistoryAdmin[Table]):
    """The tables. Nothing here reads a card."""

    list_display = ["__str__", "state", "seated", "kind", "opened_at"]
    list_filter = [OpenFilter]
    lookups = ("state",)
    search_fields = ["code__exact"]
    search_help_text = "A table's code, as in its link."
    fields = ["state", "latest_round", "seated", "hosted_by", "kind", "opened_at", "closed_at"]
    steps = (VOID, CLOSE)
    also_opened_by = ("change_roundrecord",)
    change_form_template = "play/admin/table.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        """Fetch a page's rounds and players together."""
        return Table.objects.prefetch_related("round", "seats__player")

    def state(self, table: Table) -> str:
        """Whether the table is closed, between rounds, in play or stuck."""
        if table.closed_at:
            return "Closed"
        if not _in_play(table):
            return "Between rounds"
        return "⚠ Stuck: its round is damaged" if _is_stuck(table) else "Round in play"

    def seated(self, table: Table) -> str:
        """The players, from the left."""
        seats = sorted(table.seats.all(), key=lambda seat: seat.number)
        return ", ".join(seat.player.username for seat in seats) or "Nobody"

    def hosted_by(self, table: Table) -> str:
        """The host."""
        return link(Player, table.host_id, table.host)

    def latest_round(self, table: Table) -> str:
        """The round on the felt."""
        return link(RoundRecord, table.round_id, table.round)

    def page_context(self, request: HttpRequest, row: Table) -> dict[str, Any]:
        """The table's chat."""
        if not opens(request, ChatLine):
            return {}
        lines = list(row.chat_lines.select_related("player").order_by("-pk"))
        return {"lines": lines, "may_remove": may(request, "delete", ChatLine)}
