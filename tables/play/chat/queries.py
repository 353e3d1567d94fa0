"""Reading chat: a table's, and one player's."""

from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

from django.template.loader import render_to_string

from tables.accounts.models import Player
from tables.common.reading import in_batches
from tables.play.access import names_at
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

    def withheld(self, why: str) -> str:
        """The message for someone who may not read it."""
        return to_json({"type": "chat", "version": self.version, "html": "", "off": why})


def read_chat(code: str) -> Chat:
    """A table's chat as it stands. The lines of someone who has left its club have gone too."""
    table = Table.objects.only("chat_version", "kind", "club").get(code=code)
    lines = ChatLine.objects.filter(table_id=table.pk).order_by("pk")
    rows = list(lines.values_list("pk", "text", "player", "player__username"))
    names = names_at(table, {player: username for _, _, player, username in rows})
    shown = [(pk, names[player], text) for pk, text, player, _ in rows if player in names]
    html, version = render_to_string("play/chat/lines.html", {"lines": shown}), table.chat_version
    return Chat(version, to_json({"type": "chat", "version": version, "html": html}))
