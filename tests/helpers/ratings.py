from datetime import timedelta
from random import Random

from django.utils import timezone

from tables.accounts.models import Player
from tables.coach.cells import Cell
from tables.coach.rated.bank import chart_question
from tables.coach.rated.dealing import DealtQuestion, DrillState
from tables.coach.rated.rating import Rating
from tables.engine.rules import STRIP
from tables.learning.drill.queries import rating_of
from tables.learning.drill.rated import DRILL_STATE, STATE
from tables.learning.models import DrillRating
from tests.solved import chart_for


def rate(player, *, difficulty=1400, answers=30, days=1):
    """Give a player a rating from some answers, two in three of them right, over some days."""
    rating, now = Rating(), timezone.now()
    for number in range(answers):
        at = now - timedelta(days=days - 1 - number * days // answers)
        rating = rating.after(difficulty, number % 3 != 2, at)
    DrillRating.objects.update_or_create(DrillRating.fields_of(rating), player=player)
    return rating


def hold(player, question):
    """Deal a player this question, or one on the square of Vegas Strip's chart with this key."""
    if isinstance(question, str):
        question = chart_question(Random(1), STRIP, chart_for(STRIP), Cell.from_key(question))
    dealt = DealtQuestion.of(Random(), question)
    DRILL_STATE.store(player, {STATE: DrillState(rating_of(player), dealt)}, [STATE])
    return dealt


def dealt_to(learner, *, in_run=False):
    """The question that a player holds, or whoever is behind a test client."""
    if not isinstance(learner, Player):
        session = dict(learner.session)
        learner = Player.objects.filter(pk=session.get("_auth_user_id")).first()
    state = (DRILL_STATE.load(learner) if learner else DRILL_STATE.from_session(session))[STATE]
    return state.run.dealt if in_run else state.dealt
