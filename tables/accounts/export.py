"""Everything that the site holds on one player, as the lines of one JSON document."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder

from tables.accounts import personal_data
from tables.accounts.models import Player

_ACCOUNT = (
    "username",
    "email",
    "time_zone",
    "is_private",
    "is_guest",
    "suspension_reason",
    "shows_count",
    "coaching",
    "my_game_json",
    "adjusted_game_json",
    "count_system",
    "my_systems_json",
    "date_joined",
    "last_login",
)


def own_data_lines(player: Player) -> Iterator[str]:
    """The document, a row to a line."""
    yield f'{{"account": {_json({name: getattr(player, name) for name in _ACCOUNT})}'
    for part in personal_data.parts():
        for section in part.export(player):
            yield from _section(*section)
    yield "}\n"


def _section(name: str, rows: Iterable[Any]) -> Iterator[str]:
    """One more member of the document: a list."""
    yield f',\n"{name}": ['
    for number, row in enumerate(rows):
        yield f"{',' if number else ''}\n  {_json(row)}"
    yield "\n]"


def _json(value: Any) -> str:
    """A value as JSON, with times in ISO 8601."""
    return json.dumps(value, cls=DjangoJSONEncoder)
