"""Grading stored plays. This loads the solver, so the serving process never imports it."""

import json
import logging
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

from django.db import connection, transaction
from django.db.models import QuerySet

from tables.coach.chart import Chart
from tables.coach.counts import POINTS
from tables.coach.grade import Verdict
from tables.coach.grading import grade_round
from tables.coach.priority import lower_priority
from tables.coach.strategy import compute_chart
from tables.engine.errors import RefusalError
from tables.engine.log import read_log
from tables.engine.rules import Rules
from tables.models import Play, Player
from tables.models.coaching import GradedPlay
from tables.models.rounds import DamagedRoundError
from tables.services.charts import store_chart, stored_chart
from tables.services.grade_sums import Marked, Sums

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
        while not stored and waiting_plays().exists():
            stored = store(self.mark(self._next_batch()))
        return stored

    def mark(self, plays: list[Play]) -> list[Marked]:
        """Work out the grades of some plays, outside any transaction."""
        charts = [self._chart(rules) if (rules := _rules_of(play)) else None for play in plays]
        return self._background.submit(lambda: list(map(_mark, plays, charts))).result()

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


def store(batch: list[Marked]) -> int:
    """Store in one transaction the plays that no other grader has, and say how many they are."""
    if not batch:
        return 0
    rows = {marked.play.pk: _row(marked) for marked in batch}
    sums = Sums(batch)
    with transaction.atomic():
        # Locking the players, in order, keeps out other graders and the deletion of an account.
        players = Player.objects.filter(pk__in={marked.play.player_id for marked in batch})
        list(players.select_for_update(no_key=True).order_by("pk").values_list("pk"))
        owners = _claim(list(rows))
        if owners != {marked.play.pk: marked.play.player_id for marked in batch}:
            sums = Sums(
                marked for marked in batch if owners.get(marked.play.pk) == marked.play.player_id
            )
        GradedPlay.objects.bulk_create(rows[pk] for pk in owners)
        sums.write()
    return len(owners)


def _claim(ids: list[int]) -> dict[int, int | None]:
    """Mark as graded those of these plays that are not, and find whose each is now."""
    with connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE {Play._meta.db_table} SET is_graded = TRUE "
            f"WHERE id IN ({', '.join(['%s'] * len(ids))}) AND NOT is_graded "
            "RETURNING id, player_id",
            ids,
        )
        return dict(cursor.fetchall())


def _rules_of(play: Play) -> Rules | None:
    """The rules that a play's round was dealt under, unless they are damaged."""
    try:
        return play.round.rules.checked()
    except (KeyError, RefusalError, TypeError, ValueError):
        return None


def _mark(play: Play, chart: Chart | None) -> Marked:
    """Grade a play. One that can't be graded is set aside, so that it never blocks the rest."""
    record = play.round
    try:
        if not chart or len(record.counts) != len(POINTS) or not record.replay().view().is_settled:
            raise DamagedRoundError
        grades = grade_round(
            rules=record.rules,
            bets=record.bets,
            log=read_log(record.log),
            before=record.counts,
            chart=chart,
            seat=play.seat,
        )
    except MemoryError:
        raise
    except Exception as error:
        logger.warning("Round %s can't be graded (%s).", record.pk, type(error).__name__)
        return Marked(play, is_damaged=True)
    return Marked(play, grades, expected=-chart.house_edge * play.bet)


def _row(marked: Marked) -> GradedPlay:
    """The stored form of a play's grades."""
    text = json.dumps([grade.to_json() for grade in marked.grades], separators=(",", ":"))
    return GradedPlay(
        play_id=marked.play.pk,
        mistakes=len(marked.mistakes),
        cost=marked.cost,
        unmarked=sum(grade.verdict is Verdict.APPROXIMATE for grade in marked.grades),
        grades_json=text,
    )
