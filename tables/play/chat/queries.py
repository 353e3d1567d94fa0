"""Reading chat: a table's, and one player's."""

from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

from django.template.loader import render_to_string

from tables.accounts.models import Player
from tables.common.reading import in_batches
from tables.play.chat.models import ChatLine
from tables.play.models.tables import Table
from tables.realtime.messages import to_json


def export_lines(player: Player) -> Iterator[dict[str, Any]]:
    """The player's own lines that are still kept."""
    for line in chain.from_iterable(in_batches(player.chat_lines.select_related("table"))):
        yield {"time": line.said_at, "table": line.table.code, "text": line.text}


class Chat(NamedTuple):
    """A table's whole chat as a message, and its number."""

    version: int
    frame: str


def read_chat(code: str) -> Chat:
    """A table's chat as it stands."""
    table_id, version = Table.objects.values_list("pk", "chat_version").get(code=code)
    lines = ChatLine.objects.filter(table_id=table_id).order_by("pk")
    rows = lines.values("pk", "text", "player__username")
    html = render_to_string("play/chat/lines.html", {"lines": rows})
    return Chat(version, to_json({"type": "chat", "version": version, "html": html}))
