"""Bet ramps: how many units a counter bets at each count, and on how many boxes."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from math import floor, isclose
from typing import NamedTuple

from tables.coach.count_range import HI_LO_SCALE, CountScale
from tables.coach.ramp_text import HELP, STARTER_BETS, check_one_reading, parse_bets
from tables.coach.systems import signed
from tables.engine.errors import Cause, RefusalError
from tables.engine.rules import MAX_BOXES, Rules

MOST_UNITS = 1000


class RampStep(NamedTuple):
    """From this count up to the next step's, bet so many units on each of so many boxes."""

    true_count: int
    units: float
    boxes: int = 1

    def __str__(self) -> str:
        """The step as it is typed."""
        return f"{self.true_count}:{self.units:.12g}{f'x{self.boxes}' * (self.boxes > 1)}"


class RampSpan(NamedTuple):
    """A step, with its counts in words."""

    counts: str
    step: RampStep


@dataclass(frozen=True, slots=True)
class Ramp:
    """Steps in rising order of count. The first and last bets extend outward.

    The counts are true counts, or for an unbalanced system running counts.

    >>> ramp = Ramp.parse("0:1, 2:4, 4:8x2")
    >>> [ramp.bet(true_count) for true_count in (-3, 1, 2, 9)], ramp.boxes(9)
    ([1, 1, 4, 8], 2)
    """

    steps: tuple[RampStep, ...]

    def __str__(self) -> str:
        """The ramp as it is typed."""
        return ",".join(map(str, self.steps))

    @staticmethod
    def of(bets: Mapping[int, float], boxes: Mapping[int, int] | None = None) -> "Ramp":
        """The ramp with these bets by count, on one box unless `boxes` says. 0 sits out."""
        for units in bets.values():
            if not (units == 0 or 0.01 <= units <= MOST_UNITS):
                raise RefusalError(
                    f"Bet 0.01 to {MOST_UNITS} units, or 0, not {units:g}.", Cause.BAD_STRATEGY
                )
        if not any(bets.values()):
            raise RefusalError(f"That ramp never bets. {HELP}", Cause.BAD_STRATEGY)
        held = {count: (boxes or {}).get(count, 1) if bets[count] else 1 for count in bets}
        for number in held.values():
            if not 1 <= number <= MAX_BOXES:
                raise RefusalError(
                    f"Play 1 to {MAX_BOXES} boxes, not {number}.", Cause.BAD_STRATEGY
                )
        return Ramp(tuple(RampStep(count, bets[count], held[count]) for count in sorted(bets)))

    @staticmethod
    def parse(
        text: str, *, unit: float | None = None, scale: CountScale = HI_LO_SCALE, boxes: int = 1
    ) -> "Ramp":
        """Read steps such as `0:1,2:3x2` or `0:$15,2:$60`, a list such as `1,2,4`, or `1-12`.

        Money is divided by `unit`, or else by the smallest bet. `scale` is the count's, and
        `boxes` is for the steps that name none.
        """
        typed = parse_bets(text, scale)
        bets = typed.bets
        if typed.is_money and typed.smallest:
            bets = {count: in_units(bet, unit or typed.smallest) for count, bet in bets.items()}
        return Ramp.of(bets, dict.fromkeys(bets, boxes) | typed.boxes)

    @staticmethod
    def typed(
        text: str, *, unit: float | None = None, scale: CountScale = HI_LO_SCALE, boxes: int = 1
    ) -> "Ramp":
        """Read a ramp that a person has typed, and ask about one that could mean two things."""
        ramp = Ramp.parse(text, unit=unit, scale=scale, boxes=boxes)
        check_one_reading(text)
        return ramp if len(ramp.steps) > 1 else Ramp.of({0: ramp.largest}, {0: ramp.most_boxes})

    @property
    def smallest(self) -> float:
        """The smallest bet that is placed on a box."""
        return min(step.units for step in self.steps if step.units)

    @property
    def largest(self) -> float:
        """The largest bet on a box."""
        return max(step.units for step in self.steps)

    @property
    def most_boxes(self) -> int:
        """The most boxes that are played at once."""
        return max(step.boxes for step in self.steps)

    @property
    def spaced(self) -> str:
        """The ramp as a field shows it."""
        return ", ".join(map(str, self.steps))

    @property
    def spans(self) -> list[RampSpan]:
        """Each change of the bet, with the counts that it holds for."""
        steps = [next(same) for _, same in groupby(self.steps, lambda step: step[1:])]
        firsts = [None, *(step.true_count for step in steps[1:])]
        lasts = [*(step.true_count - 1 for step in steps[1:]), None]
        return list(map(RampSpan, map(count_span, firsts, lasts), steps))

    def is_changed_by(self, rules: Rules) -> bool:
        """Whether a table's limits or steps change any of the bets."""
        placed = (step.units for step in self.steps if step.units)
        return not all(isclose(table_bet(rules, units), units * rules.min_bet) for units in placed)

    def step(self, count: int) -> RampStep:
        """The step that holds at a count that has been rounded."""
        reached = bisect_right(self.steps, count, key=lambda step: step.true_count)
        return self.steps[max(reached - 1, 0)]

    def bet(self, true_count: int) -> float:
        """The units to bet on each box at a count that has been rounded."""
        return self.step(true_count).units

    def boxes(self, true_count: int) -> int:
        """The boxes to play at a count that has been rounded."""
        return self.step(true_count).boxes


def count_span(first: int | None, last: int | None) -> str:
    """The counts from one to another, in words. A missing end is open."""
    if first is None:
        return "Any count" if last is None else f"{signed(last)} or less"
    if last is None:
        return f"{signed(first)} or more"
    return signed(first) if first == last else f"{signed(first)} to {signed(last)}"


def table_bet(rules: Rules, units: float) -> int:
    """The nearest bet to so many units that a table takes. A unit is its smallest bet."""
    wanted = floor(round(units * rules.min_bet / rules.bet_step, 6) + 0.5) * rules.bet_step
    return max(rules.min_bet, min(wanted, rules.max_bet or wanted))


def in_units(money: float, unit: float) -> float:
    """An amount in units, to the digits that a stored ramp keeps, so that equal bets stay equal."""
    return float(f"{money / unit:.12g}")


FLAT = Ramp.of({0: 1})


def starter_ramp(scale: CountScale = HI_LO_SCALE) -> Ramp:
    """A ramp to begin with: Hi-Lo's, on another count's scale."""
    return Ramp.of({scale.at(count): units for count, units in STARTER_BETS.items()})
