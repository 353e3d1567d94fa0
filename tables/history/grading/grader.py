"""Grading stored plays. This loads the solver, so the serving process never imports it."""

import logging
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

from django.db.models import QuerySet

from tables.coach.chart import Chart
from tables.coach.counts import POINTS
from tables.coach.decisions import replay_decisions
from tables.coach.grading import grade_faced
from tables.coach.priority import lower_priority
from tables.coach.strategy import compute_chart
from tables.engine.errors import RefusalError
from tables.engine.log import read_log
from tables.engine.round import Round
from tables.engine.rules import Rules
from tables.history.grading.sums import PlayGrades, store_grades
from tables.history.models.plays import Play
from tables.play.models.rounds import DamagedRoundError, RoundRecord
from tables.strategy.charts import store_chart, stored_chart

logger = logging.getLogger(__name__)

BATCH = 100


class Grader:
    """Grades waiting plays a batch at a time. Any number may run, and any may be killed."""

    def __init__(self) -> None:
        """Begin with the first player."""
        self._last_player = 0
        self._chart = lru_cache(maxsize=32)(self._find_chart)
        # Only the computing runs at low priority. A starved thread that held the database's write
        # lock would hold up every table.
        self._background = ThreadPoolExecutor(1, initializer=lower_priority)

    def grade_batch(self) -> int:
        """Grade some plays, and say how many this grader stored. With none waiting, that is 0."""
        stored = 0
        while not stored and (plays := self._next_batch()):
            stored = store(self.mark(plays))
        return stored

    def mark(self, plays: list[Play]) -> list[PlayGrades]:
        """Work out the grades of some plays, outside any transaction. Each round replays once."""
        by_round = defaultdict(list)
        for play in plays:
            by_round[play.round_id].append(play)
        rounds = list(by_round.values())
        charts = [self._chart(r) if (r := _rules_of(seats[0].round)) else None for seats in rounds]
        work = self._background.submit(lambda: list(map(_grade_seats, rounds, charts)))
        found = {graded.play.pk: graded for seats in work.result() for graded in seats}
        return [found[play.pk] for play in plays]

    def _next_batch(self) -> list[Play]:
        """The next batch. Players take turns, so that one long backlog holds up nobody else."""
        waiting = waiting_plays().select_related("round").order_by("player_id", "id")
        plays = list(waiting.filter(player_id__gt=self._last_player)[:BATCH])
        plays += waiting.exclude(player_id__gt=self._last_player)[: BATCH - len(plays)]
        self._last_player = (plays[-1].player_id or 0) if len(plays) == BATCH else 0
        return plays

    def _find_chart(self, rules: Rules) -> Chart:
        """The chart from the cache, or computed here and put there."""
        chart = stored_chart(rules)
        if not chart:
            chart = self._background.submit(compute_chart, rules).result()
            store_chart(chart)
        return chart


def waiting_plays() -> QuerySet[Play]:
    """The plays that have no grades yet."""
    return Play.objects.filter(is_graded=False)


def grade_waiting() -> int:
    """Grade until no play is waiting, and say how many this call stored."""
    return sum(iter(Grader().grade_batch, 0))


def store(batch: list[PlayGrades]) -> int:
    """Store in one transaction the plays that no other grader has, and say how many they are."""
    return store_grades(batch)


def _rules_of(record: RoundRecord) -> Rules | None:
    """The rules that a round was dealt under, unless they are damaged."""
    try:
        return record.rules.checked()
    except (KeyError, RefusalError, TypeError, ValueError):
        return None


def _grade_seats(plays: list[Play], chart: Chart | None) -> list[PlayGrades]:
    """Grade plays of one round. If that fails they are set aside, and never block the rest."""
    record = plays[0].round
    try:
        before = record.counts
        if not chart or len(before) != len(POINTS):
            raise DamagedRoundError
        game = Round(record.rules, record.bets)
        found = replay_decisions(game, read_log(record.log), before, {play.seat for play in plays})
        grades = [grade_faced(faced, chart, all_values=False) for faced in found]
        if game.need is not None:
            raise DamagedRoundError
    except MemoryError:
        raise
    except Exception as error:
        logger.warning("Round %s can't be graded (%s).", record.pk, type(error).__name__)
        return [PlayGrades(play, is_damaged=True) for play in plays]
    return [
        PlayGrades(
            play,
            tuple(grade for grade in grades if grade.seat == play.seat),
            expected=-chart.house_edge * play.bet,
        )
        for play in plays
    ]
