"""Bet ramps: how many units a counter bets at each true count."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from tables.coach.ramp_text import HELP, STARTER_BETS, check_one_reading, parse_bets
from tables.engine.errors import Cause, RefusalError

MOST_UNITS = 1000


class RampStep(NamedTuple):
    """From this true count up to the next step's, bet so many units."""

    true_count: int
    units: float


@dataclass(frozen=True, slots=True)
class Ramp:
    """Steps in rising order of true count. The first and last bets extend outward.

    >>> ramp = Ramp.parse("0:1, 2:4, 4:8")
    >>> [ramp.bet(true_count) for true_count in (-3, 1, 2, 9)]
    [1, 1, 4, 8]
    """

    steps: tuple[RampStep, ...]

    def __str__(self) -> str:
        """The ramp as it is typed."""
        return ",".join(f"{count}:{units:.12g}" for count, units in self.steps)

    @staticmethod
    def of(bets: Mapping[int, float]) -> "Ramp":
        """The ramp with these bets by true count. A bet of 0 sits the round out."""
        for units in bets.values():
            if not (units == 0 or 0.01 <= units <= MOST_UNITS):
                raise RefusalError(
                    f"Bet 0.01 to {MOST_UNITS} units, or 0, not {units:g}.", Cause.BAD_STRATEGY
                )
        if not any(bets.values()):
            raise RefusalError(f"That ramp never bets. {HELP}", Cause.BAD_STRATEGY)
        return Ramp(tuple(RampStep(*step) for step in sorted(bets.items())))

    @staticmethod
    def parse(text: str, *, unit: float | None = None, level: int = 1) -> "Ramp":
        """Read steps such as `0:1,1:3` or `0:$15,2:$60`, a list such as `1,2,4`, or `1-12`.

        Money is divided by `unit`, or else by the smallest bet. `level` is the count's.
        """
        typed = parse_bets(text, level)
        if typed.is_money and typed.smallest:
            size = unit or typed.smallest
            return Ramp.of({true: in_units(bet, size) for true, bet in typed.bets.items()})
        return Ramp.of(typed.bets)

    @staticmethod
    def typed(text: str, *, unit: float | None = None, level: int = 1) -> "Ramp":
        """Read a ramp that a person has typed, and ask about one that could mean two things."""
        ramp = Ramp.parse(text, unit=unit, level=level)
        check_one_reading(text)
        return ramp if len(ramp.steps) > 1 else Ramp.of({0: ramp.largest})

    @property
    def smallest(self) -> float:
        """The smallest bet that is placed."""
        return min(step.units for step in self.steps if step.units)

    @property
    def largest(self) -> float:
        """The largest bet."""
        return max(step.units for step in self.steps)

    def bet(self, true_count: int) -> float:
        """The units to bet at a true count that has been rounded."""
        reached = bisect_right(self.steps, true_count, key=lambda step: step.true_count)
        return self.steps[max(reached - 1, 0)].units


def in_units(money: float, unit: float) -> float:
    """An amount in units, to the digits that a stored ramp keeps, so that equal bets stay equal."""
    return float(f"{money / unit:.12g}")


FLAT = Ramp.of({0: 1})
STARTER = Ramp.of(STARTER_BETS)


def starter_ramp(level: int) -> Ramp:
    """A ramp to begin with. A count of level two swings twice as far, so its steps are wider."""
    return Ramp.of({count * level: units for count, units in STARTER.steps})
