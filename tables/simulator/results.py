"""What a simulation found. Only whole numbers are added up, so their order never matters."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import sqrt
from typing import Any, NamedTuple

from tables.coach.ramps import Ramp
from tables.engine.errors import Cause, RefusalError
from tables.simulator.plan import Martingale, Plan
from tables.simulator.risk import rounds_to_be_ahead

# A margin of error is this many standard errors, and so holds 95 times in 100.
MARGIN_ERRORS = 1.96


class RoundSums(NamedTuple):
    """Some rounds, their results in tenths of a box's bet, and the squares of those results.

    A result is that of all the player's boxes. `extra_boxes` adds up those beside the first.
    """

    rounds: int
    tenths: int
    squares: int
    extra_boxes: int = 0

    @property
    def boxes(self) -> int:
        """The boxes that were played in all these rounds."""
        return self.rounds + self.extra_boxes

    @property
    def edge(self) -> float:
        """The player's average win for each unit bet."""
        return self.tenths / 10 / self.boxes

    @property
    def mean(self) -> float:
        """The average result of a round with one unit on each box."""
        return self.tenths / 10 / self.rounds

    @property
    def mean_square(self) -> float:
        """The average squared result of a round with one unit on each box."""
        return self.squares / 100 / self.rounds

    @property
    def margin(self) -> float:
        """The margin of error of the edge."""
        variance = max(self.mean_square - self.mean**2, 0)
        return MARGIN_ERRORS * sqrt(variance / self.rounds) * (self.rounds / self.boxes)


@dataclass(frozen=True)
class Result:
    """The rounds dealt under a plan, those sat out included. Amounts are units for a round.

    `by_count` groups them by the betting count before the deal. For the Martingale, `by_losses`
    groups them by the losses in a row before it. `seconds` leaves out solving and compiling.
    """

    plan: Plan
    seed: int
    by_count: Mapping[int, RoundSums]
    by_losses: Mapping[int, RoundSums]
    seconds: float = field(compare=False)
    # The plan that was dealt, once the rounds have been priced by another.
    first_plan: Plan | None = field(default=None, compare=False, repr=False)

    @cached_property
    def rounds(self) -> int:
        """How many rounds were dealt."""
        return sum(sums.rounds for sums in self.by_count.values())

    @cached_property
    def mean(self) -> float:
        """The average win, which is negative for a loss."""
        return sum(bet * sums.tenths for bet, sums in self.bet_groups) / 10 / self.rounds

    @cached_property
    def standard_deviation(self) -> float:
        """How far one round's result strays from the mean."""
        squares = sum(bet * bet * sums.squares for bet, sums in self.bet_groups)
        return sqrt(max(squares / 100 / self.rounds - self.mean**2, 0))

    @property
    def standard_error(self) -> float:
        """How far the mean of a run of this length strays from the truth."""
        return self.standard_deviation / sqrt(self.rounds)

    @property
    def margin(self) -> float:
        """The margin of error of the mean."""
        return MARGIN_ERRORS * self.standard_error

    @property
    def is_clear(self) -> bool:
        """Whether the run is long enough to tell a win from a loss."""
        return abs(self.mean) > self.margin > 0

    @property
    def share_played(self) -> float:
        """The share of the rounds that the player bet on."""
        return sum(sums.rounds for bet, sums in self.bet_groups if bet) / self.rounds

    @property
    def average_bet(self) -> float:
        """The average first bet, on all the boxes together, in the rounds that were played."""
        staked = sum(bet * sums.boxes for bet, sums in self.bet_groups)
        return staked and staked / self.rounds / self.share_played

    @property
    def edge(self) -> float:
        """The win as a share of the first bets."""
        return self.mean and self.mean / self.average_bet / self.share_played

    @property
    def n0(self) -> float | None:
        """After how many rounds the average win or loss is as large as one standard deviation."""
        return (self.standard_deviation / self.mean) ** 2 if self.mean else None

    @property
    def desirability(self) -> float:
        """1,000 times the mean over the standard deviation. A losing game's is below zero."""
        return self.standard_deviation and 1000 * self.mean / self.standard_deviation

    @property
    def desirability_margin(self) -> float:
        """The margin of error of the desirability index."""
        return 1000 * MARGIN_ERRORS / sqrt(self.rounds)

    @property
    def score(self) -> float | None:
        """SCORE, the desirability index squared. A losing game has none, or it would rank high."""
        return self.desirability**2 if self.mean > 0 else None

    @property
    def score_margin(self) -> float:
        """The margin of error of SCORE."""
        return 2 * abs(self.desirability) * self.desirability_margin

    def rounds_to_be_ahead(self, chance: float) -> float | None:
        """The rounds after which a player who can't go broke is ahead with a chance above a half.

        There is no such figure for a game that is not a clear win, or for the Martingale.
        """
        if not (self.is_clear and isinstance(self.plan.betting, Ramp)):
            return None
        return rounds_to_be_ahead(self.mean, self.standard_deviation, chance)

    @property
    def rounds_a_second(self) -> float:
        """How fast the rounds were dealt."""
        return self.rounds / self.seconds

    def repriced(self, plan: Plan) -> "Result":
        """The same rounds under a plan that differs only in its bets. Any other is refused."""
        dealt = self.first_plan or self.plan
        if changed := plan.needs_new_deal(dealt):
            raise RefusalError(
                f"A change to {' and '.join(changed)} needs a new deal.", Cause.BAD_STRATEGY
            )
        return replace(self, plan=plan, first_plan=dealt)

    def with_ramp(self, ramp: Ramp) -> "Result":
        """The same rounds, bet by another ramp. One with other boxes is refused."""
        plan = replace(self.plan, betting=ramp, count=self.plan.system)
        dealt = self.first_plan or self.plan
        if plan.has_other_boxes(dealt):
            raise RefusalError("A change to the boxes needs a new deal.", Cause.BAD_STRATEGY)
        return replace(self, plan=plan, first_plan=dealt)

    def to_json(self) -> dict[str, Any]:
        """The stored form, which leaves out the plan."""
        groups = {"by_count": self.by_count, "by_losses": self.by_losses}
        rows = {name: [[key, *group[key]] for key in group] for name, group in groups.items()}
        return {"seed": self.seed, "seconds": self.seconds, **rows}

    @staticmethod
    def from_json(plan: Plan, stored: Mapping[str, Any]) -> "Result":
        """Read back the stored form."""
        by_count, by_losses = (
            {key: RoundSums(*sums) for key, *sums in stored[name]}
            for name in ("by_count", "by_losses")
        )
        return Result(plan, stored["seed"], by_count, by_losses, stored["seconds"])

    @cached_property
    def bet_groups(self) -> list[tuple[float, RoundSums]]:
        """Each group of rounds with the bet that was placed on each of their boxes."""
        betting = self.plan.betting
        if isinstance(betting, Martingale):
            return [(betting.bets[losses], sums) for losses, sums in self.by_losses.items()]
        return [(self.plan.bet_at(count), sums) for count, sums in self.by_count.items()]
