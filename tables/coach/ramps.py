"""Bet ramps: how many units a counter bets at each true count."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from tables.coach.systems import parse_whole_true_count, plain_signs, signed
from tables.engine.errors import RefusalError
from tables.engine.parsing import quoted

MOST_UNITS = 1000
LONGEST_TEXT = 2000
_HELP = "Type each true count with its bet in units, such as 0:1, 1:2, 2:4."
_STEP = re.compile(r"([-+]?[0-9.]+)\+?:([-+]?[0-9]*\.?[0-9]+)[ux]?")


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
        return ",".join(f"{count}:{units:g}" for count, units in self.steps)

    @staticmethod
    def of(bets: Mapping[int, float]) -> "Ramp":
        """The ramp with these bets by true count. A bet of 0 sits the round out."""
        for units in bets.values():
            if not (units == 0 or 0.01 <= units <= MOST_UNITS):
                raise RefusalError(f"Bet 0.01 to {MOST_UNITS} units, or 0, not {units:g}.")
        if not any(bets.values()):
            raise RefusalError(f"That ramp never bets. {_HELP}")
        return Ramp(tuple(RampStep(*step) for step in sorted(bets.items())))

    @staticmethod
    def parse(text: str) -> "Ramp":
        """Read steps such as `0:1,1:3` or `+1 = 2; +2 = 4`, in any order, on one line or many."""
        if len(text) > LONGEST_TEXT:
            raise RefusalError(f"That ramp is too long: at most {LONGEST_TEXT} characters.")
        bets: dict[int, float] = {}
        for count, units in map(_parse_step, _words(text)):
            if bets.setdefault(count, units) != units:
                raise RefusalError(f"The ramp has two bets for a true count of {signed(count)}.")
        return Ramp.of(bets)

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


def _words(text: str) -> list[str]:
    """The steps of a typed ramp, each with a colon and no spaces."""
    text = " ".join(plain_signs(text).lower().replace("\t", ":").split())
    text = re.sub(r" ?(?:->|=>|[:=→])[ :]*", ":", text)
    text = re.sub(r"tc ?| ?units?|(?<=[-+]) (?=[0-9.]+:)", "", text)
    return re.findall(r"[^\s,;]+", text)


def _parse_step(word: str) -> RampStep:
    """Read one true count and its bet."""
    match = _STEP.fullmatch(word)
    if not match:
        raise RefusalError(f"{quoted(word)} is not a step of a ramp. {_HELP}")
    units = float(match[2])
    return RampStep(parse_whole_true_count(match[1]), int(units) if units.is_integer() else units)


FLAT = Ramp.of({0: 1})
# A common spread of 1 to 8 for a level-one count.
STARTER = Ramp.of({1: 1, 2: 2, 3: 4, 4: 6, 5: 8})


def starter_ramp(level: int) -> Ramp:
    """A ramp to begin with. A count of level two swings twice as far, so its steps are wider."""
    return Ramp.of({count * level: units for count, units in STARTER.steps})
