"""An error at the practice table, and its price."""

import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from tables.coach.counts import Counts
from tables.coach.situation import Situation
from tables.engine.inputs import Move
from tables.engine.rules import Rules
from tables.learning.practice.exam import ExamPart
from tables.learning.practice.judge import Drift, Judge, Stakes
from tables.strategy.solver_client import PAGES, CoachUnavailableError, UnsolvableError

# One player's share of the solver's queue.
MOST_QUEUED = 3
_SITUATION_FIELDS = [field.name for field in fields(Situation) if field.name != "rules"]


class WrongBet(NamedTuple):
    """What was bet, and the cards that were unseen then."""

    unseen: Counts
    stakes: Stakes


class WrongPlay(NamedTuple):
    """A decision, the move made and the system's, and the money that their values apply to."""

    faced: Situation
    chosen: Move
    right: Move
    stake: float

    def to_json(self) -> list[Any]:
        """The stored form, which leaves the rules out."""
        return [{name: getattr(self.faced, name) for name in _SITUATION_FIELDS}, *self[1:]]

    @staticmethod
    def from_json(stored: Sequence[Any], rules: Rules) -> "WrongPlay":
        """Read back the stored form."""
        facts, chosen, right, stake = stored
        read: dict[str, Any] = {
            name: tuple(fact) if isinstance(fact, list) else fact for name, fact in facts.items()
        }
        read["moves"] = tuple(map(Move, read["moves"]))
        return WrongPlay(Situation(rules=rules, **read), Move(chosen), Move(right), stake)


@dataclass(slots=True)
class Miss:
    """One wrong count, bet or play. Its `cost` is None until the solver has answered."""

    part: ExamPart
    shoe: int
    round: int
    text: str
    cost: float | None = 0.0
    bet: WrongBet | None = None
    play: WrongPlay | None = None
    follows_count: bool = False

    @property
    def charged_to(self) -> ExamPart:
        """The one kind of error that bears its cost."""
        return ExamPart.COUNTS if self.follows_count else self.part

    def is_right_at(self, judge: Judge, drift: Drift) -> bool:
        """Whether it was the right bet or play for someone whose count was so far out."""
        if self.bet:
            return self.bet.stakes in judge.right_stakes(self.bet.unseen, drift)
        return bool(self.play and self.play.chosen in judge.right_moves(self.play.faced, drift))

    def to_json(self) -> dict[str, Any]:
        """The stored form."""
        stored = {field.name: getattr(self, field.name) for field in fields(self)}
        return stored | {"play": self.play and self.play.to_json()}

    @staticmethod
    def from_json(stored: Mapping[str, Any], rules: Rules) -> "Miss":
        """Read back the stored form."""
        miss = Miss(**stored)
        miss.part = ExamPart(miss.part)
        miss.bet = stored["bet"] and WrongBet(*map(tuple, stored["bet"]))
        miss.play = stored["play"] and WrongPlay.from_json(stored["play"], rules)
        return miss


def price_plays(misses: Iterable[Miss], patience: float = 0) -> None:
    """Price the plays that the solver answers within so many seconds. The rest wait for later."""
    deadline, late = time.monotonic() + patience, 0
    for miss in misses:
        if miss.cost is None and (play := miss.play) and late < MOST_QUEUED:
            try:
                answer = PAGES.advice(play.faced)
                values = answer.result(max(deadline - time.monotonic(), 0)).values
            except UnsolvableError:
                miss.play = None
            except (CoachUnavailableError, TimeoutError):
                late += 1
            else:
                miss.cost = max(values[play.right] - values[play.chosen], 0) * play.stake
