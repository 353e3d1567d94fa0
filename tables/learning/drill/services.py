"""Marking drills, and remembering each learner's score, weak spots and mastered squares."""

from collections.abc import Collection

from django.db import transaction
from django.http import HttpRequest

from tables.accounts.models import Player, lock_players
from tables.accounts.saved_state import SavedState
from tables.coach.cells import Cell
from tables.coach.chart import Chart
from tables.coach.drills import DrillAnswer, DrillQuestion, DrillScore, check_allowed
from tables.coach.mastery import Mastery
from tables.engine.inputs import Move
from tables.engine.rules import Rules
from tables.history.models.grades import WeakSpot
from tables.learning.models import DrillProgress
from tables.strategy.solver_client import PAGES

SCORE, LAST_DEAL = "drill_score", "drill_last_deal"
# A browser's Back button reaches about this far.
DEALS_REMEMBERED = 50


def mark(*, rules: Rules, chart: Chart, question: DrillQuestion, move: Move) -> DrillAnswer:
    """Set a move beside the chart's and the solver's."""
    situation = question.situation(rules)
    check_allowed(move, situation.moves)
    cell, chart_move = Cell.of(situation), chart.move(situation)
    is_fallback = chart_move is not chart.plays[cell].move
    return DrillAnswer(question, cell, move, chart_move, PAGES.advise(situation), is_fallback)


class Misses(SavedState[str, int]):
    """How weak a spot each cell is, by its key. The grader adds to a player's too."""

    session_key = "drill_misses"

    def load(self, player: Player) -> dict[str, int]:
        """Read the player's rows."""
        return dict(WeakSpot.objects.filter(player=player).values_list("cell", "misses"))

    def store(self, player: Player, entries: dict[str, int], changed: Collection[str]) -> None:
        """Write a row for each cell that changed."""
        spots = [WeakSpot(player=player, cell=key, misses=entries[key]) for key in changed]
        WeakSpot.objects.bulk_create(
            spots, update_conflicts=True, update_fields=["misses"], unique_fields=["player", "cell"]
        )


class Runs(SavedState[str, int]):
    """How many right answers in a row each square of the chart has, by its key."""

    session_key = "drill_runs"

    def load(self, player: Player) -> dict[str, int]:
        """Read the player's row."""
        row = DrillProgress.objects.filter(player=player).first()
        return row.runs if row else {}

    def store(self, player: Player, entries: dict[str, int], changed: Collection[str]) -> None:
        """Write the player's row."""
        DrillProgress.objects.update_or_create({"runs": entries}, player=player)


MISSES, RUNS = Misses(), Runs()


def score_of(request: HttpRequest) -> DrillScore:
    """The running score, which lasts for the session."""
    return DrillScore(*request.session.get(SCORE, ()))


def misses_of(request: HttpRequest) -> dict[Cell, int]:
    """Someone's weak spots."""
    return {Cell.from_key(key): count for key, count in MISSES.read(request).items() if count}


def mastery_of(request: HttpRequest, rules: Rules, chart: Chart) -> Mastery:
    """Someone's chart under these rules, with their weak spots."""
    return Mastery(rules, chart, RUNS.read(request), misses_of(request))


def record(request: HttpRequest, answer: DrillAnswer, *, deal: str, mastery: Mastery) -> None:
    """Count the answer to a chosen square, unless its deal was answered before."""
    deals = request.session.get(LAST_DEAL, "").split()
    if deal in deals:
        return
    with transaction.atomic():
        if not isinstance(request.user, Player) or _claim(request.user, deal):
            mark_square(request, answer, mastery)
    add_to_score(request, answer)
    request.session[LAST_DEAL] = " ".join([*deals, deal][-DEALS_REMEMBERED:])


def mark_square(request: HttpRequest, answer: DrillAnswer, mastery: Mastery) -> None:
    """Move a square of someone's chart, and its weak spot, by an answer."""
    key = answer.cell.key
    MISSES.update(request, lambda held: {key: answer.misses_after(held.get(key, 0))})
    if square := mastery.square(answer.cell):
        run = square.key
        RUNS.update(request, lambda held: {run: answer.run_after(held.get(run, 0))})


def add_to_score(request: HttpRequest, answer: DrillAnswer) -> None:
    """Add an answer to the running score."""
    request.session[SCORE] = score_of(request).after(answer)


def _claim(player: Player, deal: str) -> bool:
    """Note a deal as answered. Two sends at once both pass the session's check, but not this."""
    lock_players([player.pk])
    DrillProgress.objects.get_or_create(player=player)
    unanswered = DrillProgress.objects.filter(player=player).exclude(last_deal=deal)
    return bool(unanswered.update(last_deal=deal))
