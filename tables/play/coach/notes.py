"""What one person is told of their own sitting: the coach's line, the figures and the farewell."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.urls import reverse

from tables.accounts.models import Coaching
from tables.coach.cells import Cell
from tables.coach.remarks import cost_text
from tables.coach.sitting import WORST_KEPT, SittingFigures
from tables.play.live_table import LiveTable
from tables.play.models.sittings import CLOSED, LET_BACK, Sitting
from tables.play.models.tables import Departure
from tables.play.services.sittings import is_resting
from tables.realtime.messages import to_json
from tables.strategy.links import drill_address


class Note(NamedTuple):
    """A message for one person, and the rounds in it that wait for the solver, as plain data."""

    revision: int
    text: str
    ungraded: list[list[int]]

    @staticmethod
    def of(live: LiveTable, sitting: Sitting) -> "Note":
        """The `coach` message for a seated player, or the `farewell` for one who has gone."""
        figures = sitting.figures
        if sitter := live.sitter(sitting.player_id):
            figures = SittingFigures() if is_resting(sitting, live) else figures
            message = {
                "type": "coach",
                "version": sitting.version,
                "line": None if sitter.coaching == Coaching.OFF else _line(live, figures),
                "sitting": _totals(live, figures),
            }
        else:
            message = {
                "type": "farewell",
                "reason": Departure.LEFT if sitting.ending == CLOSED else sitting.ending,
                "text": _farewell(sitting),
                "barred": sitting.ending == Departure.REMOVED,
                "recap": _recap(live, figures) if figures.rounds else None,
            }
        return Note(sitting.revision, to_json(message), list(map(list, figures.ungraded)))


def notes_for(live: LiveTable, sittings: Mapping[int, Sitting]) -> dict[str, Note]:
    """The note on each of some sittings, by the player's id as text."""
    return {str(player_id): Note.of(live, sitting) for player_id, sitting in sittings.items()}


def _farewell(sitting: Sitting) -> str:
    """How a sitting ended. A table that has closed says so itself."""
    if sitting.ending in Departure.values:
        return Departure(sitting.ending).text(sitting.removal_reason)
    return (
        "The host has let you back. You may sit down again." if sitting.ending == LET_BACK else ""
    )


def _line(live: LiveTable, figures: SittingFigures) -> dict[str, Any] | None:
    """The coach's line on the last round, once there is one."""
    if (line := figures.line) is None:
        return None
    return {
        "round": figures.last_round,
        "code": line.code,
        "text": line.text(live.table.rules),
        "tone": line.tone,
        "url": None if line.step is None else _replay_url(live, figures.last_round, line.step),
    }


def _totals(live: LiveTable, figures: SittingFigures) -> dict[str, Any]:
    """The figures of the sitting's panel."""
    currency = live.table.rules.currency
    return {
        "rounds": figures.rounds,
        "net": figures.net,
        "net_text": currency.signed(figures.net),
        "trail": figures.results,
        "decisions": figures.decisions,
        "mistakes": figures.mistakes,
        "accuracy": figures.accuracy,
        "cost": figures.cost,
        "cost_text": cost_text(figures.cost, currency),
    }


def _recap(live: LiveTable, figures: SittingFigures) -> dict[str, Any]:
    """The figures, with links to the worst hands and to a drill of them."""
    currency = live.table.rules.currency
    cells = [Cell.from_key(mistake.cell) for mistake in figures.worst]
    return _totals(live, figures) | {
        "worst": [
            {
                "text": mistake.text(currency),
                "url": _replay_url(live, mistake.round_id, mistake.step),
            }
            for mistake in figures.worst[:WORST_KEPT]
        ],
        "drill_url": drill_address(live.table.rules, cells) if cells else None,
    }


def _replay_url(live: LiveTable, round_id: int, step: int) -> str | None:
    """The replay of a round, opened on one decision. A round that is not recorded has none."""
    is_recorded = live.table.mode.is_recorded
    return reverse("round", args=[round_id], query={"step": step}) if is_recorded else None
