"""Grading the hands that are over. The solver's process does the sums, while a thread waits."""

import json
import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial

from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.models import QuerySet

from tables.coach.advice import Advice
from tables.coach.chart import Chart
from tables.coach.counts import full_shoe
from tables.coach.decisions import decisions, solved_grade
from tables.coach.grade import Grade
from tables.coach.situation import Situation
from tables.engine.errors import RefusalError
from tables.engine.inputs import Move
from tables.engine.log import read_log
from tables.engine.rules import Rules
from tables.strategy.charts import chart_for
from tables.strategy.solver import CoachUnavailableError, advice_for_page
from tables.tournaments.models import Entry, PlayedHand, Tournament
from tables.tournaments.questions import opening
from tables.tournaments.ranking import cost_of
from tables.tournaments.services import dealer
from tables.tournaments.services.change import changing, save_all

BATCH = 600
# The solver's queue raises RuntimeError once the server has begun to stop.
_PASSING = (DatabaseError, CoachUnavailableError, RuntimeError)
log = logging.getLogger(__name__)

# A new chart takes seconds, and with several threads only its own tournament waits for it.
_threads = ThreadPoolExecutor(3, thread_name_prefix="tournament-grades")
_lock = threading.Lock()
# The tournaments that a thread has in hand, and whether each was woken again meanwhile.
_woken: dict[str, bool] = {}
_chart = lru_cache(maxsize=32)(chart_for)


def ungraded() -> QuerySet[PlayedHand]:
    """The hands that are over and have no grades yet."""
    return PlayedHand.objects.filter(net__isnull=False, cost__isnull=True)


def sweep() -> None:
    """Pick up the hands that a failure or a dead process left ungraded."""
    for code in set(ungraded().values_list("tournament__code", flat=True)):
        wake(code)


def wake(code: str) -> None:
    """Have a tournament graded in the background."""
    with _lock:
        if code not in _woken:
            _threads.submit(_grade_while_woken, code)
        _woken[code] = True


def prepare(rules: Rules) -> None:
    """Have the chart for some rules made now, so that the first hand's grades do not wait."""
    transaction.on_commit(partial(_threads.submit, _prepare, rules))


def grade(code: str) -> None:
    """Grade a tournament's waiting hands. Any number of processes may do so at once."""
    tournament = Tournament.objects.get(code=code)
    chart = _chart(tournament.rules)
    while plays := list(ungraded().filter(tournament=tournament).order_by("pk")[:BATCH]):
        for play in plays:
            _mark(tournament, play, chart)
        _store(code, plays)


def _prepare(rules: Rules) -> None:
    """Make a chart. If that fails, grading asks for it again."""
    try:
        with suppress(*_PASSING):
            _chart(rules)
    finally:
        connection.close_if_unusable_or_obsolete()


def _grade_while_woken(code: str) -> None:
    """Grade until no call to `wake` is left unanswered. After a failure, `sweep` tries again."""
    while _take_wake(code):
        try:
            grade(code)
        except _PASSING as error:
            log.warning("A tournament's grades wait (%s).", type(error).__name__)
        except Exception:
            log.exception("A tournament could not be graded.")
        finally:
            connection.close_if_unusable_or_obsolete()


def _take_wake(code: str) -> bool:
    """Answer a call to `wake`, or say that there was none and let the tournament go."""
    with _lock:
        was_woken = _woken.pop(code)
        if was_woken:
            _woken[code] = False
        return was_woken


def _mark(tournament: Tournament, play: PlayedHand, chart: Chart) -> None:
    """Give a hand its grades. A damaged one gets none, so it holds up no result."""
    try:
        grades = _grades(tournament, play, chart)
    except CoachUnavailableError:
        raise
    except (RefusalError, ValueError):
        log.error("Tournament hand %s is damaged, and can't be graded.", play.pk)
        grades = []
    is_early = tournament.rules.asks_early_surrender(tournament.deal(play.number).up_card.points)
    answers = opening([grade.move for grade in grades], asks_early_surrender=is_early)
    play.opening, play.cost = " ".join(answers.values()), cost_of(grades, play.bet)
    play.grades_json = json.dumps([grade.to_stored() for grade in grades], separators=(",", ":"))


def _grades(tournament: Tournament, play: PlayedHand, chart: Chart) -> list[Grade]:
    """Grade each decision by what its player could see, from a full shoe."""
    rules = tournament.rules
    faced = decisions(
        rules=rules, bets=[play.first_bet], log=read_log(play.log), before=full_shoe(rules.decks)
    )
    return [solved_grade(each, chart, _advice(_essence(each.situation))) for each in faced]


def _essence(situation: Situation) -> Situation:
    """A situation without the spare chips that can't matter, so that a whole room shares it."""
    if Move.SPLIT in situation.hand_moves:
        return situation
    return replace(situation, spare_bets=min(situation.spare_bets, 1))


@lru_cache(maxsize=4096)
def _advice(situation: Situation) -> Advice:
    """The solver's answer, asked for once however many players face it."""
    return advice_for_page(situation)


def _store(code: str, marked: list[PlayedHand]) -> None:
    """Store the grades that no other process has, and add their costs to their entries."""
    with changing(code) as change:
        tournament = change.tournament
        waiting = set(ungraded().filter(tournament=tournament).values_list("pk", flat=True))
        plays = [play for play in marked if play.pk in waiting]
        save_all(PlayedHand, plays, "cost", "opening", "grades_json")
        entries = Entry.objects.in_bulk({play.entry_id for play in plays})
        for play in plays:
            entries[play.entry_id].cost += play.cost or 0
        unfinished = set(ungraded().filter(tournament=tournament).values_list("entry", flat=True))
        for entry in entries.values():
            change.concerns(entry)
            is_done = not tournament.is_live and tournament.is_complete(entry)
            if is_done and entry.pk not in unfinished:
                entry.finished_at = change.now
        save_all(Entry, list(entries.values()), "cost", "finished_at", "version")
        if tournament.is_live and plays:
            dealer.rank(tournament)
            change.is_for_everyone = True
