"""Everything that the site holds on one player, as the lines of one JSON document."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.utils.module_loading import import_string

from tables.accounts.models import Player
from tables.common.reading import in_batches
from tables.engine.errors import RefusalError
from tables.engine.outcomes import Tally
from tables.history.exports import ledger_rows, round_rows
from tables.history.models.grades import WeakSpot
from tables.history.queries.grades import Adviser, with_values
from tables.learning.models import DrillProgress
from tables.play.models.rounds import DamagedRoundError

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
    "date_joined",
    "last_login",
)
_NOTICE = ("code", "values", "administrator", "created_at", "seen_at")


def own_data_lines(player: Player, advise: Adviser | None = None) -> Iterator[str]:
    """The document, a row to a line. Only settled rounds are read, so no live card is in it.

    `advise` supplies the values of the moves that the grader called right without the solver.
    """
    yield f'{{"account": {_json({name: getattr(player, name) for name in _ACCOUNT})}'
    bankrolls = player.bankrolls.order_by("pk").values("currency", "balance", *Tally._fields)
    yield from _section("bankrolls", bankrolls)
    yield from _section("ledger", ledger_rows(player))
    yield from _section("rounds", round_rows(player))
    yield from _section("grades", _grade_rows(player, advise))
    weak_spots = WeakSpot.objects.filter(player=player).order_by("cell").values("cell", "misses")
    yield from _section("weak_spots", weak_spots)
    drilled = DrillProgress.objects.filter(player=player).values_list("runs", flat=True)
    runs = (drilled.first() or {}).items()
    yield from _section("drill", ({"square": key, "right_in_a_row": run} for key, run in runs))
    yield from _section("chat", _chat_rows(player))
    yield from _section("notices", player.staff_notices.order_by("pk").values(*_NOTICE))
    for name, rows in settings.OWN_DATA_SECTIONS.items():
        yield from _section(name, import_string(rows)(player))
    yield "}\n"


def _section(name: str, rows: Iterable[Any]) -> Iterator[str]:
    """One more member of the document: a list."""
    yield f',\n"{name}": ['
    for number, row in enumerate(rows):
        yield f"{',' if number else ''}\n  {_json(row)}"
    yield "\n]"


def _grade_rows(player: Player, advise: Adviser | None) -> Iterator[dict[str, Any]]:
    """The coach's judgement of each round that it has graded."""
    plays = player.plays.filter(graded__isnull=False).select_related("round", "graded")
    for play in chain.from_iterable(in_batches(plays, size=100)):
        grades = play.graded.grades
        try:
            grades = with_values(play, grades, advise) if advise else grades
        except DamagedRoundError:
            pass  # A round that was damaged after it was graded still has its verdicts.
        except RefusalError:
            # The solver is failing, and each further question could wait minutes for it.
            advise = None
        yield {
            "round": play.round_id,
            "mistakes": play.graded.mistakes,
            "cost": play.graded.cost,
            "has_all_values": all(grade.advice.options for grade in grades),
            "decisions": [grade.to_json() | {"advice": grade.advice.to_json()} for grade in grades],
        }


def _chat_rows(player: Player) -> Iterator[dict[str, Any]]:
    """The player's own lines that are still kept."""
    for line in chain.from_iterable(in_batches(player.chat_lines.select_related("table"))):
        yield {"time": line.said_at, "table": line.table.code, "text": line.text}


def _json(value: Any) -> str:
    """A value as JSON, with times in ISO 8601."""
    return json.dumps(value, cls=DjangoJSONEncoder)
