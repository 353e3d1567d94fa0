"""Rounds, and players' parts in them, in the admin. Cards show only once a round is settled."""

from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest

from tables.accounts.models import Player
from tables.accounts.services import DELETED
from tables.bank.models import LedgerEntry
from tables.common.admin.base import HistoryAdmin, link, may
from tables.common.admin.steps import StepsAdmin
from tables.engine.money import Currency
from tables.engine.view import RoundView
from tables.history.models.plays import Play
from tables.play.models.rounds import DamagedRoundError, RoundRecord, RoundStatus
from tables.play.models.tables import Table


def _settled_view(record: RoundRecord) -> RoundView | None:
    """The cards of a round that is over. A voided round keeps its hole card for good."""
    if record.status != RoundStatus.SETTLED:
        return None
    try:
        view = record.replay().view()
    except DamagedRoundError:
        return None
    return view if view.is_settled else None


class InPlayFilter(admin.SimpleListFilter):
    """The rounds being played now, found through the open tables."""

    title = parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        """The one choice."""
        return [(RoundStatus.PLAYING.value, RoundStatus.PLAYING.label)]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        """The rounds chosen."""
        if not self.value():
            return queryset
        on_the_felt = Table.objects.filter(closed_at=None).values("round")
        return queryset.filter(pk__in=on_the_felt, status=RoundStatus.PLAYING)


@admin.register(RoundRecord)
class RoundAdmin(StepsAdmin[RoundRecord], HistoryAdmin[RoundRecord]):
    """Every round. No column, search or filter reads a log."""

    list_display = ["__str__", "at_table", "status", "players", "dealt_at", "ended_at"]
    list_filter = [InPlayFilter]
    lookups = ("status", "table")
    search_fields = ["id"]
    search_help_text = "A round's number or a table's code. For one player's rounds, see Plays."
    fields = ["at_table", "status", "dealt_at", "ended_at"]
    change_form_template = "history/admin/round.html"

    def has_view_permission(self, request: HttpRequest, obj: RoundRecord | None = None) -> bool:
        """The permission to void a round, which is done at its table, shows nobody's cards."""
        return request.user.has_perm("tables.view_roundrecord")

    def get_queryset(self, request: HttpRequest) -> QuerySet[RoundRecord]:
        """Fetch a page's tables and players together."""
        return RoundRecord.objects.prefetch_related("table", "plays__player")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[RoundRecord], search_term: str
    ) -> tuple[QuerySet[RoundRecord], bool]:
        """Look the term up through indexes alone."""
        term = search_term.strip()
        if not term:
            return queryset, False
        if table := Table.objects.filter(code=term.lower()).first():
            return queryset.filter(table=table), False
        return queryset.filter(pk=int(term) if term.isdecimal() and len(term) < 19 else 0), False

    @admin.display(description="table")
    def at_table(self, record: RoundRecord) -> str:
        """Where it was played."""
        badge = record.table.mode.badge.lower()
        return link(Table, record.table_id, f"{record.table} ({badge})" if badge else record.table)

    def players(self, record: RoundRecord) -> str:
        """Who was paid or lost, and how much over all their boxes."""
        return ", ".join(
            f"{play.player or DELETED} {Currency(play.currency).signed(play.round_net)}"
            for play in sorted(record.plays.all(), key=lambda play: play.seat)
            if not play.box
        )

    def page_context(self, request: HttpRequest, row: RoundRecord) -> dict[str, Any]:
        """The hands of a settled round, and the money that moved."""
        view = _settled_view(row)
        context: dict[str, Any] = {"view": view}
        if view:
            plays = {play.seat: play for play in row.plays.all()}
            context["seats"] = [(seat, plays.get(seat.seat)) for seat in view.seats]
        if may(request, "view", LedgerEntry):
            context["entries"] = list(row.entries.select_related("bankroll__player").order_by("pk"))
        return context


@admin.register(Play)
class PlayAdmin(HistoryAdmin[Play]):
    """Each box's result in each settled round."""

    fields = ("in_round", "who", "result", "stakes", "side_bets", "rules", "ended_at")
    list_display = fields
    list_display_links = None
    lookups = ("player",)
    search_fields = ["player__username"]
    search_help_text = "A player's whole name."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Play]:
        """Fetch a page's players together, and its rounds' rules."""
        rounds = Prefetch("round", RoundRecord.objects.only("rules_json"))
        return Play.objects.prefetch_related("player", rounds)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Play], search_term: str
    ) -> tuple[QuerySet[Play], bool]:
        """One player's results, straight from their index."""
        if not search_term.strip():
            return queryset, False
        player = Player.objects.named(search_term.strip()).first()
        return queryset.filter(player=player) if player else queryset.none(), False

    @admin.display(description="round")
    def in_round(self, play: Play) -> str:
        """The round and the seat."""
        return link(RoundRecord, play.round_id, play)

    @admin.display(description="player")
    def who(self, play: Play) -> str:
        """Who played, unless their account is gone."""
        return link(Player, play.player_id, play.player) if play.player else DELETED

    @admin.display(description="staked")
    def stakes(self, play: Play) -> str:
        """Every stake, insurance and side bets included."""
        return Currency(play.currency).amount(play.staked)

    @admin.display(description="side bets")
    def side_bets(self, play: Play) -> str:
        """Their part of the result and of the stakes."""
        money = Currency(play.currency)
        part = f"{money.signed(play.side_net)} on {money.amount(play.side_staked)}"
        return part if play.side_staked else ""

    def rules(self, play: Play) -> str:
        """The name of the game."""
        return play.rules_title

    def result(self, play: Play) -> str:
        """The gain or loss."""
        return Currency(play.currency).signed(play.net)
