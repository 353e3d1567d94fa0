"""The coach at one socket: hints, warnings, and grading the rounds that need the solver."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from django.template.loader import render_to_string

from tables.coach.chart import Chart
from tables.coach.decisions import FacedDecision, chart_grade, solved_grade
from tables.coach.explanations import short_reason
from tables.coach.grade import Grade
from tables.coach.remarks import RoundGrades, chart_warning, warning
from tables.coach.sitting import Ungraded
from tables.coach.situation import Situation
from tables.coach.typed import typed_situation
from tables.engine.inputs import Move
from tables.engine.rules import STRIP, Rules
from tables.play.coach import services as coach
from tables.realtime.messages import to_json
from tables.realtime.table_thread import in_shared_commit
from tables.strategy import table_charts
from tables.strategy.solver import HINTS, CoachUnavailableError, advice_for

# The player's clock runs while their move is checked.
WARNING_SECONDS = 3
UNCHECKED = "The coach could not check that move. Make it again to play it anyway."


def get_ready(rules: Rules) -> None:
    """Send for the chart and start the solver, so that the first line is as prompt as the rest."""
    table_charts.fetch(rules)
    _start_solver()


@cache
def _start_solver() -> None:
    """Ask the solver's process a first question, once."""
    with suppress(CoachUnavailableError):
        HINTS.ask(typed_situation(STRIP, hand="10 6", dealer="10"))


async def hint_message(situation: Situation, turn: int) -> str:
    """The best move, and each allowed move's value."""
    advice = await advice_for(situation)
    html = render_to_string("play/coach/advice.html", {"advice": advice})
    why = short_reason(advice.best, situation)
    lead = {"move": advice.best, "text": f"{why[0].upper()}{why[1:]}."}
    return to_json({"type": "hint", "turn": turn, "html": html} | lead | advice.to_json())


async def warning_message(faced: FacedDecision, turn: int) -> str | None:
    """The warning that a move deserves, if any. When the solver is late, the chart is the judge.

    With no chart either, it raises `CoachUnavailableError`.
    """
    rules, move = faced.situation.rules, faced.decision.move
    try:
        async with asyncio.timeout(WARNING_SECONDS):
            grade = await _grade(faced, await _chart(rules))
    except (CoachUnavailableError, TimeoutError):
        if not (chart := table_charts.known(rules)):
            raise CoachUnavailableError(UNCHECKED) from None
        best = chart.move(faced.situation)
        return None if move is best else _warning(turn, move, best, chart_warning(best))
    if not grade.is_charged:
        return None
    return _warning(turn, move, grade.advice.best, warning(grade, rules))


def _warning(turn: int, move: Move, best: Move, text: str) -> str:
    """The message that holds a move back."""
    return to_json({"type": "warning", "turn": turn, "move": move, "best": best, "text": text})


async def grade_rounds(code: str, player_id: int, rounds: Iterable[Ungraded]) -> None:
    """Add some rounds' grades to a sitting. If the solver is busy, they wait for the next try."""
    try:
        for played in rounds:
            rules, decisions = await in_shared_commit(coach.read_decisions, played)
            chart = await _chart(rules)
            grades = RoundGrades.of([await _grade(faced, chart) for faced in decisions])
            await in_shared_commit(coach.add_grades, code, player_id, played, grades)
    except CoachUnavailableError:
        return


async def _chart(rules: Rules) -> Chart:
    """The chart for some rules. Others may be waiting for it too, so it is never cancelled."""
    if known := table_charts.known(rules):
        return known
    fetching = asyncio.wrap_future(table_charts.fetch(rules))
    # It may fail after this socket has stopped waiting, which asyncio would log as a fault.
    fetching.add_done_callback(lambda done: done.cancelled() or done.exception())
    return await asyncio.shield(fetching)


async def _grade(faced: FacedDecision, chart: Chart) -> Grade:
    """Grade a decision, asking the solver only about a move that is not the chart's."""
    if plain := chart_grade(faced, chart):
        return plain
    counted = await advice_for(faced.counted) if faced.counted else None
    return solved_grade(faced, chart, await advice_for(faced.situation), counted)
