"""The coach at one socket: hints, warnings, and grading the rounds that need the solver."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from django.template.loader import render_to_string

from tables.coach.explanations import short_reason
from tables.coach.remarks import chart_warning, warning
from tables.coach.sitting import Ungraded
from tables.coach.situation import Situation
from tables.coach.typed import typed_situation
from tables.coach.verdicts import FacedDecision, grade_decision
from tables.engine.inputs import Move
from tables.engine.rules import STRIP, Rules
from tables.play.bookkeeping.results import LateGrades
from tables.play.bookkeeping.services import LATE_GRADES
from tables.play.coach import services
from tables.realtime.messages import to_json
from tables.realtime.table_thread import in_shared_commit
from tables.strategy.charts import CHARTS
from tables.strategy.grade_rounds import grade_player
from tables.strategy.solver_client import TABLES, CoachUnavailableError

# The player's clock runs while their move is checked.
WARNING_SECONDS = 3
UNCHECKED = "The coach could not check that move. Make it again to play it anyway."


def get_ready(rules: Rules) -> None:
    """Send for the chart and start the solver, so that the first line is as prompt as the rest."""
    CHARTS.fetch(rules)
    _start_solver()


@cache
def _start_solver() -> None:
    """Ask the solver's process a first question, once."""
    TABLES.advice(typed_situation(STRIP, hand="10 6", dealer="10"))


async def hint_message(situation: Situation, turn: int) -> str:
    """The best move, and each allowed move's value."""
    advice = await asyncio.wrap_future(TABLES.advice(situation))
    html = render_to_string("play/coach/advice.html", {"advice": advice})
    lead = {"move": advice.best, "text": short_reason(advice.best, situation)}
    return to_json({"type": "hint", "turn": turn, "html": html} | lead | advice.to_json())


async def warning_message(faced: FacedDecision, turn: int) -> str | None:
    """The warning that a move deserves, if any. When the solver is late, the chart is the judge.

    With no chart either, it raises `CoachUnavailableError`.
    """
    rules, move = faced.situation.rules, faced.decision.move
    try:
        async with asyncio.timeout(WARNING_SECONDS):
            chart = await asyncio.wrap_future(CHARTS.fetch(rules))
            advice = await asyncio.wrap_future(TABLES.advice(faced.situation))
    except (CoachUnavailableError, TimeoutError):
        if not (known := CHARTS.known(rules)):
            raise CoachUnavailableError(UNCHECKED) from None
        best = known.move(faced.situation)
        return None if move is best else _warning(turn, move, best, chart_warning(best))
    grade = grade_decision(faced, chart, lambda _: advice)
    if not grade.is_charged:
        return None
    return _warning(turn, move, grade.advice.best, warning(grade, rules))


def _warning(turn: int, move: Move, best: Move, text: str) -> str:
    """The message that holds a move back."""
    return to_json({"type": "warning", "turn": turn, "move": move, "best": best, "text": text})


async def grade_rounds(player_id: int, rounds: Iterable[Ungraded]) -> None:
    """Grade some rounds for the bookkeeper. If the solver is busy, they wait for the next try."""
    with suppress(CoachUnavailableError):
        for played in rounds:
            record = await in_shared_commit(services.read_round, played.round_id)
            grades = await grade_player(record, played.seat)
            LATE_GRADES.append(LateGrades(record.table_id, player_id, played, grades))
