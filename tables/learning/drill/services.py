"""Marking drills, and remembering each learner's score, weak spots and mastered squares."""

from typing import Any

from django.contrib.auth import user_logged_in
from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest

from tables.accounts.models import Player
from tables.coach.cells import Cell
from tables.coach.chart import Chart
from tables.coach.drills import Answer, Question, Score
from tables.coach.mastery import Mastery
from tables.engine.errors import Cause, RefusalError
from tables.engine.inputs import Move
from tables.engine.rules import Rules
from tables.history.grading.sums import lock_players
from tables.history.models.grades import WeakSpot
from tables.learning.models import DrillProgress
from tables.strategy.solver import advice_for_page

SCORE, MISSES, RUNS, LAST_DEAL = "drill_score", "drill_misses", "drill_runs", "drill_last_deal"
# A browser's Back button reaches about this far.
DEALS_REMEMBERED = 50


def mark(*, rules: Rules, chart: Chart, question: Question, move: Move) -> Answer:
    """Set a move beside the chart's and the solver's."""
    situation = question.situation(rules)
    if move not in situation.moves:
        raise RefusalError(f"{move.label} is not allowed on that hand.", Cause.ILLEGAL_MOVE)
    cell, chart_move = Cell.of(situation), chart.move(situation)
    is_fallback = chart_move is not chart.plays[cell].move
    return Answer(question, cell, move, chart_move, advice_for_page(situation), is_fallback)


class Learner:
    """Someone at the drill. The score lasts for their session, as does all of a visitor's work."""

    def __init__(self, session: SessionBase, player: Player | None) -> None:
        """Find them by their session, and by their account if they are logged in."""
        self._session = session
        self._player = player

    @staticmethod
    def of(request: HttpRequest) -> "Learner":
        """Whoever is behind a request."""
        return Learner(request.session, request.user if isinstance(request.user, Player) else None)

    @property
    def score(self) -> Score:
        """The running score."""
        return Score(*self._session.get(SCORE, ()))

    def misses(self) -> dict[Cell, int]:
        """Their weak spots, and how weak each is."""
        stored = self._session.get(MISSES, {}).items()
        if self._player:
            stored = WeakSpot.objects.filter(player=self._player).values_list("cell", "misses")
        return {Cell.from_key(key): misses for key, misses in stored if misses}

    def mastery(self, rules: Rules, chart: Chart) -> Mastery:
        """Their chart under these rules."""
        runs = self._session.get(RUNS, {})
        if self._player:
            stored = DrillProgress.objects.filter(player=self._player)
            runs = stored.values_list("runs", flat=True).first() or {}
        return Mastery(rules, chart, runs, self.misses())

    def record(self, answer: Answer, *, deal: str, square: str = "") -> None:
        """Count an answer, unless its deal was answered before. `square` is the key of its run."""
        deals = self._session.get(LAST_DEAL, "").split()
        if deal in deals:
            return
        if self._player:
            _record_for(self._player, answer, deal, square)
        else:
            key, misses = answer.cell.key, self._session.get(MISSES, {})
            self._session[MISSES] = misses | {key: answer.misses_after(misses.get(key, 0))}
            self._session[RUNS] = _runs_after(self._session.get(RUNS, {}), answer, square)
        self._session[SCORE] = self.score.after(answer)
        self._session[LAST_DEAL] = " ".join([*deals, deal][-DEALS_REMEMBERED:])


@transaction.atomic
def _record_for(player: Player, answer: Answer, deal: str, square: str) -> None:
    """Count an answer in an account. Two sends at once both pass the session's check, not this."""
    lock_players([player.pk])
    progress, _ = DrillProgress.objects.get_or_create(player=player)
    if progress.last_deal != deal:
        progress.runs, progress.last_deal = _runs_after(progress.runs, answer, square), deal
        progress.save()
        spot = _weak_spot(player, answer.cell.key)
        spot.misses = answer.misses_after(spot.misses)
        spot.save()


@receiver(user_logged_in)
def _keep_visitors_work(request: HttpRequest, user: Player, **_: Any) -> None:
    """Move the weak spots and runs of a visitor who logs in from their session to their account."""
    _merge(user, request.session.pop(MISSES, {}), request.session.pop(RUNS, {}))


def bring_along(guest: Player, account: Player) -> None:
    """Add a guest's weak spots and runs to an account's."""
    misses = dict(WeakSpot.objects.filter(player=guest).values_list("cell", "misses"))
    runs = DrillProgress.objects.filter(player=guest).values_list("runs", flat=True).first()
    _merge(account, misses, runs or {})


def _merge(user: Player, misses: dict[str, int], runs: dict[str, int]) -> None:
    """Raise a player's misses and runs to these, by the square's key."""
    if not (misses or runs):
        return
    with transaction.atomic():
        lock_players([user.pk])
        progress, _made = DrillProgress.objects.get_or_create(player=user)
        progress.runs |= {key: max(run, progress.runs.get(key, 0)) for key, run in runs.items()}
        progress.save()
        for key in filter(misses.get, misses):
            spot = _weak_spot(user, key)
            spot.misses = max(spot.misses, misses[key])
            spot.save()


def _runs_after(runs: dict[str, int], answer: Answer, square: str) -> dict[str, int]:
    """The runs of right answers, with one more answer in a square."""
    return runs | {square: answer.run_after(runs.get(square, 0))} if square else runs


def _weak_spot(player: Player, key: str) -> WeakSpot:
    """A locked player's row for a cell, or a new one."""
    stored = WeakSpot.objects.filter(player=player, cell=key).first()
    return stored or WeakSpot(player=player, cell=key, misses=0)
