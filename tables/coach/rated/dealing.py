"""One learner's rated drill: the question that they hold, their last answer, and any timed run.

A question is held until it is answered, so a reload neither skips it nor counts it again.
"""

from collections.abc import Mapping
from datetime import datetime
from random import Random
from typing import Any, NamedTuple

from tables.coach.drills import DrillAnswer, DrillQuestion, cards_worth, check_allowed
from tables.coach.mastery import Mastery
from tables.coach.rated.bank import (
    chart_question,
    choose_question,
    clear_cells,
    difficulty_for,
    question_key,
)
from tables.coach.rated.explaining import explanation
from tables.coach.rated.questions import QuestionKind, RatedQuestion
from tables.coach.rated.rating import Rating
from tables.engine.inputs import Move

RUN_SECONDS = 180
RUN_MISSES = 3
# Every run climbs the same ladder, so that its scores can be compared.
RUN_FIRST_DIFFICULTY, RUN_STEP = 500, 35
RECENT_QUESTIONS = 100


class DealtQuestion(NamedTuple):
    """A question in one learner's hands, under a random name that its answer must give."""

    turn: str
    question: RatedQuestion

    @staticmethod
    def of(rng: Random, question: RatedQuestion) -> "DealtQuestion":
        """Deal a question."""
        return DealtQuestion(rng.randbytes(8).hex(), question)

    @property
    def cards(self) -> DrillQuestion:
        """Real cards for it, which are the same each time."""
        asked = self.question
        up, *held = cards_worth(Random(self.turn), (asked.up, *asked.hand, *asked.split_cards))
        hand, waiting = held[: len(asked.hand)], held[len(asked.hand) :]
        return DrillQuestion(tuple(hand), up, asked.is_insurance, tuple(waiting))

    def to_json(self) -> list[Any]:
        """The stored form."""
        return [self.turn, self.question.to_json()]

    @staticmethod
    def from_json(stored: list[Any]) -> "DealtQuestion":
        """Read back the stored form."""
        return DealtQuestion(stored[0], RatedQuestion.from_json(stored[1]))


class RatedAnswer(NamedTuple):
    """A move on a dealt question, and the points by which it moved the rating, unless in a run."""

    dealt: DealtQuestion
    move: Move
    change: int | None = None

    @property
    def points(self) -> int:
        """How far the rating moved, either way."""
        return abs(self.change or 0)

    @property
    def marked(self) -> DrillAnswer:
        """The move beside the best one."""
        asked = self.dealt.question
        return DrillAnswer(self.dealt.cards, asked.cell, self.move, asked.best, asked.advice)

    @property
    def explanation(self) -> str:
        """The best move, and why."""
        return explanation(self.dealt.question, self.move)


class TimedRun(NamedTuple):
    """A run that the form with this `token` began. `to_beat` was the best score before it."""

    token: str
    ends_at: float
    to_beat: int
    dealt: DealtQuestion
    score: int = 0
    misses: int = 0

    def seconds_left(self, now: datetime) -> float:
        """How long it goes on, which is no longer once it has had its last miss."""
        return max(self.ends_at - now.timestamp(), 0) if self.misses < RUN_MISSES else 0

    @property
    def is_best(self) -> bool:
        """Whether it has beaten every earlier run."""
        return self.score > self.to_beat


class DrillState(NamedTuple):
    """All that the rated drill keeps. `recent` has the keys of the questions last dealt."""

    rating: Rating = Rating()
    dealt: DealtQuestion | None = None
    run: TimedRun | None = None
    last: RatedAnswer | None = None
    recent: tuple[str, ...] = ()

    def holds_question(self, mastery: Mastery) -> bool:
        """Whether a question waits that need not be asked again under the learner's rules.

        One that would be a near tie under those keeps its own, so that they can't skip it.
        """
        if not self.dealt:
            return False
        asked = self.dealt.question
        is_elsewhere = asked.kind is QuestionKind.CHART and not asked.is_on(mastery.chart)
        return not (is_elsewhere and asked.cell in clear_cells(mastery.rules, mastery.chart))

    def with_question(self, rng: Random, mastery: Mastery) -> "DrillState":
        """Holding a question. A square of the chart is asked again if the rules change."""
        if self.holds_question(mastery):
            return self
        if self.dealt:
            asked = chart_question(rng, mastery.rules, mastery.chart, self.dealt.question.cell)
            return self._replace(dealt=DealtQuestion.of(rng, asked))
        state, dealt = self._dealing(rng, difficulty_for(rng, self.rating.value), mastery)
        return state._replace(dealt=dealt)

    def with_run(self, rng: Random, mastery: Mastery, token: str, now: datetime) -> "DrillState":
        """With a new run, unless one is under way, or this token has begun one."""
        if self.run and (self.run.token == token or self.run.seconds_left(now)):
            return self
        state, dealt = self._dealing(rng, RUN_FIRST_DIFFICULTY, mastery)
        run = TimedRun(token, now.timestamp() + RUN_SECONDS, self.rating.best_run, dealt)
        return state._replace(run=run)

    def after(
        self, rng: Random, mastery: Mastery, turn: str, move: Move, now: datetime
    ) -> "DrillState":
        """After an answer, holding the next question. A turn that is not open changes nothing."""
        if self.dealt and turn == self.dealt.turn:
            asked = self.dealt.question
            rating = self.rating.after(asked.difficulty, _is_right(asked, move), now)
            last = RatedAnswer(self.dealt, move, rating.value - self.rating.value)
            return self._replace(rating=rating, dealt=None, last=last).with_question(rng, mastery)
        if (run := self.run) and turn == run.dealt.turn and run.seconds_left(now):
            is_right = _is_right(run.dealt.question, move)
            score, misses = run.score + is_right, run.misses + (not is_right)
            state, dealt = self._dealing(rng, RUN_FIRST_DIFFICULTY + RUN_STEP * score, mastery)
            return state._replace(
                rating=self.rating._replace(best_run=max(self.rating.best_run, score)),
                run=run._replace(dealt=dealt, score=score, misses=misses),
                last=RatedAnswer(run.dealt, move),
            )
        return self

    def in_play_json(self) -> dict[str, Any]:
        """The stored form of all but the rating."""
        run, last = self.run, self.last
        return {
            "dealt": self.dealt and self.dealt.to_json(),
            "run": run and run._asdict() | {"dealt": run.dealt.to_json()},
            "last": last and last._asdict() | {"dealt": last.dealt.to_json()},
            "recent": " ".join(self.recent),
        }

    @staticmethod
    def from_json(rating: Rating, stored: Mapping[str, Any]) -> "DrillState":
        """Read back what `in_play_json` gives, beside its rating."""
        read = DealtQuestion.from_json
        dealt, run, last = map(stored.get, ("dealt", "run", "last"))
        return DrillState(
            rating,
            dealt and read(dealt),
            run and TimedRun(**run | {"dealt": read(run["dealt"])}),
            last and RatedAnswer(read(last["dealt"]), Move(last["move"]), last["change"]),
            tuple(stored.get("recent", "").split()),
        )

    def _dealing(
        self, rng: Random, difficulty: float, mastery: Mastery
    ) -> tuple["DrillState", DealtQuestion]:
        """A new question, and the state that remembers it as recent."""
        asked = choose_question(rng, difficulty, mastery, recent=self.recent)
        recent = (*self.recent, question_key(asked))[-RECENT_QUESTIONS:]
        return self._replace(recent=recent), DealtQuestion.of(rng, asked)


def _is_right(question: RatedQuestion, move: Move) -> bool:
    """Whether a move is the best. One that the hand can't make is refused."""
    check_allowed(move, question.values)
    return move is question.best
