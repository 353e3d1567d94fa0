"""Everything that the site holds on one player, as the lines of one JSON document."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder

from tables.engine.outcomes import Tally
from tables.models import Player
from tables.models.coaching import GradedPlay, WeakSpot
from tables.reports.batches import in_batches
from tables.reports.exports import ledger_rows, round_rows

_ACCOUNT = (
    "username",
    "email",
    "time_zone",
    "is_private",
    "shows_count",
    "date_joined",
    "last_login",
)


def own_data_lines(player: Player) -> Iterator[str]:
    """The document, a row to a line. Only settled rounds are read, so no live card is in it."""
    yield f'{{"account": {_json({name: getattr(player, name) for name in _ACCOUNT})}'
    bankrolls = player.bankrolls.order_by("pk").values("currency", "balance", *Tally._fields)
    yield from _section("bankrolls", bankrolls)
    yield from _section("ledger", ledger_rows(player))
    yield from _section("rounds", round_rows(player))
    yield from _section("grades", _grade_rows(player))
    weak_spots = WeakSpot.objects.filter(player=player).order_by("cell").values("cell", "misses")
    yield from _section("weak_spots", weak_spots)
    yield from _section("chat", _chat_rows(player))
    yield "}\n"


def _section(name: str, rows: Iterable[Any]) -> Iterator[str]:
    """One more member of the document: a list."""
    yield f',\n"{name}": ['
    for number, row in enumerate(rows):
        yield f"{',' if number else ''}\n  {_json(row)}"
    yield "\n]"


def _grade_rows(player: Player) -> Iterator[dict[str, Any]]:
    """The coach's judgement of each round that it has graded."""
    for plays in in_batches(player.plays.only("round_id")):
        rounds = {play.pk: play.round_id for play in plays}
        for graded in GradedPlay.objects.filter(pk__in=rounds).order_by("pk"):
            yield {
                "round": rounds[graded.pk],
                "mistakes": graded.mistakes,
                "cost": graded.cost,
                "decisions": json.loads(graded.grades_json),
            }


def _chat_rows(player: Player) -> Iterator[dict[str, Any]]:
    """The player's own lines that are still kept."""
    for line in chain.from_iterable(in_batches(player.chat_lines.select_related("table"))):
        yield {"time": line.said_at, "table": line.table.code, "text": line.text}


def _json(value: Any) -> str:
    """A value as JSON, with times in ISO 8601."""
    return json.dumps(value, cls=DjangoJSONEncoder)
