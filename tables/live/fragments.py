"""Messages that are read afresh from the database, rather than carried with a change."""

from typing import NamedTuple

from django.template.loader import render_to_string

from tables.felt.picture import Picture, to_json
from tables.models import ChatLine, Table
from tables.models.live_table import LiveTable
from tables.reports.lobby import public_tables


class Chat(NamedTuple):
    """A table's whole chat as a message, and its number."""

    version: int
    frame: str


def read_table(code: str) -> Picture:
    """A table as it stands."""
    return Picture.of(LiveTable.load(code))


def read_chat(code: str) -> Chat:
    """A table's chat as it stands."""
    table_id, version = Table.objects.values_list("pk", "chat_version").get(code=code)
    lines = ChatLine.objects.filter(table_id=table_id).order_by("pk")
    rows = lines.values("pk", "text", "player__username")
    html = render_to_string("table/chat_lines.html", {"lines": rows})
    return Chat(version, to_json({"type": "chat", "version": version, "html": html}))


def read_lobby() -> str:
    """The public tables as a message."""
    html = render_to_string("lobby/public_tables.html", {"public_tables": public_tables()})
    return to_json({"type": "lobby", "html": html})
