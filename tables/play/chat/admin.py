"""Chat lines in the admin."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from tables.accounts.models import Player
from tables.common.admin.base import HistoryAdmin, link, may
from tables.common.admin.steps import Step, StepsAdmin, note
from tables.play.chat import services as chat
from tables.play.chat.models import ChatLine
from tables.play.models.tables import Table


def _remove(request: HttpRequest, line: ChatLine, answer: Any) -> str:
    """Remove a line. The speaker's history records that, but not the words."""
    chat.remove_line(line)
    return note(request, line.player, f"A chat line at {line.table} is removed.")


REMOVE = Step[ChatLine](
    "delete",
    "Remove line",
    "The line disappears at once for everyone at the table.",
    permitted=lambda request, _: may(request, "delete", ChatLine),
    run=_remove,
    removes=True,
)


@admin.register(ChatLine)
class ChatAdmin(StepsAdmin[ChatLine], HistoryAdmin[ChatLine]):
    """What was said, at every table."""

    list_display = fields = ("text", "speaker", "at_table", "said_at")
    search_fields = ["text", "player__username"]
    search_help_text = "Any part of a line or of its speaker's name."
    steps = (REMOVE,)
    also_opened_by = ("delete_chatline",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[ChatLine]:
        """Fetch a page's speakers and tables together."""
        return ChatLine.objects.prefetch_related("player", "table")

    def speaker(self, line: ChatLine) -> str:
        """Who said it."""
        return link(Player, line.player_id, line.player)

    @admin.display(description="table")
    def at_table(self, line: ChatLine) -> str:
        """Where it was said."""
        return link(Table, line.table_id, line.table)
