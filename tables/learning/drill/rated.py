"""Dealing and marking rated questions and timed runs, one request of a learner's at a time."""

from collections.abc import Callable, Collection, Mapping
from random import SystemRandom
from typing import Any

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from tables.accounts.models import Player
from tables.accounts.saved_state import SavedState
from tables.coach.mastery import Mastery
from tables.coach.rated.dealing import DrillState
from tables.coach.rated.rating import Rating
from tables.engine.inputs import Move
from tables.learning.drill.services import add_to_score, mark_square
from tables.learning.models import DrillRating

STATE = "state"

_rng = SystemRandom()


class SavedDrill(SavedState[str, DrillState]):
    """Someone's `DrillState`, under the one key `STATE`."""

    session_key = "drill_state"

    def load(self, player: Player) -> dict[str, DrillState]:
        """Read the player's row."""
        row = DrillRating.objects.filter(player=player).first()
        return {STATE: DrillState.from_json(row.read(), row.dealt)} if row else {}

    def store(
        self, player: Player, entries: dict[str, DrillState], changed: Collection[str]
    ) -> None:
        """Write the player's row."""
        for state in (entries[key] for key in changed):
            fields = DrillRating.fields_of(state.rating)
            DrillRating(player=player, dealt=state.in_play_json(), **fields).save()

    def better(self, held: DrillState, offered: DrillState) -> DrillState:
        """The better run, and the account's rating unless a provisional one has fewer answers.

        On a shared computer, the rating that is offered may be someone else's.
        """
        is_replaced = held.rating.is_provisional and offered.rating.answered > held.rating.answered
        kept = offered if is_replaced else held
        best_run = max(held.rating.best_run, offered.rating.best_run)
        return kept._replace(rating=kept.rating._replace(best_run=best_run))

    def from_session(self, session: Mapping[str, Any]) -> dict[str, DrillState]:
        """Read a session's one item."""
        if not (stored := session.get(self.session_key)):
            return {}
        return {STATE: DrillState.from_json(Rating.from_json(stored["rating"]), stored)}

    def to_session(self, entries: dict[str, DrillState]) -> dict[str, Any]:
        """A session's one item."""
        state = entries.get(STATE)
        return {self.session_key: state and state.in_play_json() | {"rating": state.rating}}


DRILL_STATE = SavedDrill()


def state_of(request: HttpRequest) -> DrillState:
    """The rated drill of whoever is behind a request."""
    return DRILL_STATE.read(request).get(STATE, DrillState())


def with_question(request: HttpRequest, mastery: Mastery) -> DrillState:
    """Someone's drill, in which they hold a question. Nothing is written if they held it before."""
    state = state_of(request)
    if state.holds_question(mastery):
        return state
    return _change(request, lambda held: held.with_question(_rng, mastery))[1]


def start_run(request: HttpRequest, mastery: Mastery, *, token: str) -> DrillState:
    """Start the clock, unless it is running or this form has started it before."""
    return _change(request, lambda held: held.with_run(_rng, mastery, token, timezone.now()))[1]


@transaction.atomic
def answer(request: HttpRequest, mastery: Mastery, *, turn: str, move: Move) -> DrillState:
    """Count a move, if its turn is open. One on the chart also moves its square."""
    before, state = _change(
        request, lambda held: held.after(_rng, mastery, turn, move, timezone.localtime())
    )
    if state is not before and state.last:
        asked, marked = state.last.dealt.question, state.last.marked
        if asked.is_on(mastery.chart):
            mark_square(request, marked, mastery)
        if state.last.change is not None:
            add_to_score(request, marked)
    return state


def _change(
    request: HttpRequest, change: Callable[[DrillState], DrillState]
) -> tuple[DrillState, DrillState]:
    """Change someone's drill, and give it as it was and as it is."""
    states: list[DrillState] = []

    def changed(held: dict[str, DrillState]) -> dict[str, DrillState]:
        """The entry to save, if there is a new one. It is called under the player's lock."""
        before = held.get(STATE, DrillState())
        states.extend([before, after := change(before)])
        return {} if after is before else {STATE: after}

    DRILL_STATE.update(request, changed)
    return states[0], states[1]
