"""Marking drills, and remembering each learner's score and weak spots."""

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction

from tables.coach.cells import Cell
from tables.coach.chart import Chart
from tables.coach.drills import Answer, Question, Score
from tables.engine.errors import RefusalError
from tables.engine.inputs import Move
from tables.engine.rules import Rules
from tables.models import Player
from tables.models.coaching import WeakSpot
from tables.services.solver import advice_for_page

SCORE, MISSES, LAST_DEAL = "drill_score", "drill_misses", "drill_last_deal"


def mark(*, rules: Rules, chart: Chart, question: Question, move: Move) -> Answer:
    """Set a move beside the chart's and the solver's."""
    situation = question.situation(rules)
    if move not in situation.moves:
        raise RefusalError(f"{move.label} is not allowed on that hand.")
    advice = advice_for_page(situation)
    return Answer(question, Cell.of(situation), move, chart.move(situation), advice)


class Learner:
    """Someone at the drill. The score lasts for their session, as do a visitor's weak spots."""

    def __init__(self, session: SessionBase, player: Player | None) -> None:
        """Find them by their session, and by their account if they are logged in."""
        self._session = session
        self._player = player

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

    def record(self, answer: Answer, *, deal: str) -> None:
        """Count an answer, unless it is a second one to the same deal."""
        if self._session.get(LAST_DEAL) == deal:
            return
        key = answer.cell.key
        if self._player:
            with transaction.atomic():
                spots = WeakSpot.objects.select_for_update()
                spot, _ = spots.get_or_create(player=self._player, cell=key, defaults={"misses": 0})
                spot.misses = answer.misses_after(spot.misses)
                spot.save(update_fields=["misses"])
        else:
            misses = self._session.get(MISSES, {})
            self._session[MISSES] = misses | {key: answer.misses_after(misses.get(key, 0))}
        self._session.update({SCORE: self.score.after(answer), LAST_DEAL: deal})
