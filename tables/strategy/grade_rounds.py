"""Turning a round into grades. Every sitting, history and tournament gets its grades here."""

import asyncio
import logging
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, Protocol

from django.db import Error as DatabaseError

from tables.coach.counts import POINTS
from tables.coach.grade import Grade
from tables.coach.verdicts import FacedDecision, decisions, grade_decision, is_charts_move
from tables.engine.errors import RefusalError
from tables.engine.inputs import Bet
from tables.engine.log import read_log
from tables.engine.round import Round
from tables.engine.rules import Rules
from tables.strategy.charts import CHARTS
from tables.strategy.solver_client import TABLES, CoachUnavailableError, Solver, UnsolvableError

logger = logging.getLogger(__name__)

# It only waits for the solver, which answers one question at a time.
_thread = ThreadPoolExecutor(1, thread_name_prefix="grading")


class FinishedRound(Protocol):
    """What grading reads of a round. Reading may fail if it is damaged. Its `str` is for logs."""

    @property
    def rules(self) -> Rules:
        """The rules that it was dealt under."""

    @property
    def bets(self) -> Sequence[Bet]:
        """The bets that were dealt to."""

    @property
    def log(self) -> str:
        """Its whole log, as stored."""

    @property
    def counts(self) -> Sequence[int]:
        """What the shoe held before the first card."""


class SeatGrades(NamedTuple):
    """One seat's grades in a round, and the house edge of its rules. A damaged round has none."""

    grades: tuple[Grade, ...] = ()
    house_edge: float = 0.0
    is_damaged: bool = False


def grade_seats(
    played: FinishedRound,
    seats: Collection[int],
    solver: Solver | None,
    *,
    all_values: bool = False,
    game: Round | None = None,
) -> dict[int, SeatGrades]:
    """Grade some seats of a round, from one replay. The calling thread waits for the solver.

    With no solver it never waits, and leaves out each seat that the chart in memory can't vouch
    for. Only what may pass is raised, so that a damaged round never blocks the rest. A caller that
    needs the replay too gives a new `game` to be played on.
    """
    try:
        rules = played.rules.checked()
    except (KeyError, RefusalError, TypeError, ValueError) as error:
        return _set_aside(played, seats, error)
    chart = CHARTS.get(rules) if solver else CHARTS.known(rules)
    if not chart:
        return {}
    advise, graded = (solver or TABLES).advise, {}
    try:
        for seat, own in _decisions_by_seat(played, seats, game).items():
            if solver or all(is_charts_move(faced, chart) for faced in own):
                grades = [grade_decision(one, chart, advise, all_values=all_values) for one in own]
                graded[seat] = SeatGrades(tuple(grades), chart.house_edge)
    except Exception as error:
        may_pass = isinstance(error, CoachUnavailableError | DatabaseError | MemoryError)
        if may_pass and not isinstance(error, UnsolvableError):
            raise
        return _set_aside(played, seats, error)
    return graded


async def grade_player(played: FinishedRound, seat: int) -> dict[int, SeatGrades]:
    """Grade each box of the player at a seat. The wait for a new chart holds up nobody else."""
    await asyncio.wrap_future(CHARTS.fetch(played.rules))
    return await asyncio.wrap_future(_thread.submit(_grade_boxes, played, seat))


def _grade_boxes(played: FinishedRound, seat: int) -> dict[int, SeatGrades]:
    """Grade a player's boxes, with the solver."""
    try:
        seats = [bet.seat for bet in played.bets if bet.owner == seat]
    except ValueError as error:
        return _set_aside(played, [seat], error)
    return grade_seats(played, seats, TABLES)


def _decisions_by_seat(
    played: FinishedRound, seats: Collection[int], game: Round | None
) -> dict[int, list[FacedDecision]]:
    """What each of some seats faced."""
    game, before = game or Round(played.rules, played.bets), played.counts
    found = list(decisions(game, read_log(played.log), before, seats))
    if game.need is not None or len(before) != len(POINTS):
        raise ValueError("The round is not whole.")
    return {seat: [faced for faced in found if faced.decision.seat == seat] for seat in seats}


def _set_aside(
    played: FinishedRound, seats: Collection[int], error: Exception
) -> dict[int, SeatGrades]:
    """Log a damaged round, without the error's text, which could quote a face-down card."""
    logger.warning("%s can't be graded (%s).", played, type(error).__name__)
    return dict.fromkeys(seats, SeatGrades(is_damaged=True))
