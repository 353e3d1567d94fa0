"""What the judge finds: a policy's value, and the mistakes that keep it from perfect play."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import fsum
from typing import NamedTuple

from tables.coach.cells import Cell
from tables.coach.counts import card_name
from tables.coach.situation import Situation
from tables.engine.inputs import Move
from tables.engine.rules import Rules

HEADINGS = ("Hand", "Dealer", "Move", "Best", "Chance", "Cost")
SMALLEST_SHOWN = 0.00001


class PolicyMistake(NamedTuple):
    """A wrong `move` on one hand, or on all that a chart puts in one cell.

    `chance` is how often a round has it, and `cost` what it takes from the policy's value.
    `situation` is the one that costs most among them.
    """

    situation: Situation
    move: Move
    best: Move
    chance: float
    cost: float

    def __repr__(self) -> str:
        """One line, since a situation prints all of its rules."""
        return (
            f"<PolicyMistake: {self.hand} against {card_name(self.up)}, move={self.move}, "
            f"best={self.best}, chance={self.chance:.3g}, cost={self.cost:.3g}>"
        )

    @property
    def hand(self) -> str:
        """The hand's name: Hard 16, Soft 18 after a split, Pair of 8s or Insurance."""
        return Cell.of(self.situation).name + " after a split" * (self.situation.hands > 1)

    @property
    def up(self) -> int:
        """The points of the dealer's up card, with an ace as 1."""
        return self.situation.up


@dataclass(frozen=True, slots=True)
class Evaluation:
    """A policy, judged. Values are the average win of a round, for each unit of its first bet.

    `best` is the value of perfect play, and `mistakes` has the costliest first.
    """

    rules: Rules
    best: float
    mistakes: tuple[PolicyMistake, ...] = field(hash=False)

    def __repr__(self) -> str:
        """The figures alone."""
        figures = f"value={self.value:.5f}, gap={self.gap:.5f}, {len(self.mistakes)} mistakes"
        return f"<Evaluation: {self.rules.title}, {figures}>"

    def __str__(self) -> str:
        """The report, with the ten costliest mistakes."""
        return self.report()

    @property
    def gap(self) -> float:
        """How much less than perfect play the policy is worth: the cost of all its mistakes."""
        return fsum(mistake.cost for mistake in self.mistakes)

    @property
    def value(self) -> float:
        """What the policy wins."""
        return self.best - self.gap

    def report(self, most: int = 10) -> str:
        """The figures, and a table of so many of the costliest mistakes."""
        figures = (
            f"{self.rules.title}: value {self.value:+.5f}, "
            f"perfect play {self.best:+.5f}, gap {self.gap:.5f}"
        )
        if not self.mistakes:
            return f"{figures}\nNo mistakes."
        rows = [HEADINGS, *map(_row, self.mistakes[:most])]
        if rest := self.mistakes[most:]:
            cost = fsum(mistake.cost for mistake in rest)
            rows.append((f"{len(rest)} more", "", "", "", "", _figure(cost, ".5f")))
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ("  ".join(map(format, row, map("{}{}".format, "<<<<>>", widths))) for row in rows)
        return "\n".join([figures, *lines])


def grouped(mistakes: Iterable[PolicyMistake]) -> tuple[PolicyMistake, ...]:
    """Add up the mistakes that a person would call the same, and put the costliest first."""
    groups: dict[tuple[Cell, bool, Move, Move], list[PolicyMistake]] = {}
    for mistake in mistakes:
        key = Cell.of(mistake.situation), mistake.situation.hands > 1, mistake.move, mistake.best
        groups.setdefault(key, []).append(mistake)
    return tuple(sorted(map(_total, groups.values()), key=lambda mistake: -mistake.cost))


def _total(alike: list[PolicyMistake]) -> PolicyMistake:
    """The costliest of some mistakes, with the chance and the cost of them all."""
    return max(alike, key=lambda mistake: mistake.cost)._replace(
        chance=fsum(mistake.chance for mistake in alike),
        cost=fsum(mistake.cost for mistake in alike),
    )


def _row(mistake: PolicyMistake) -> tuple[str, ...]:
    """A mistake's line of the report."""
    words = mistake.hand, card_name(mistake.up), mistake.move.label, mistake.best.label
    return *words, _figure(mistake.chance, ".3%"), _figure(mistake.cost, ".5f")


def _figure(amount: float, form: str) -> str:
    """A chance or a cost, which is never rounded to nothing."""
    return f"{amount:{form}}" if amount >= SMALLEST_SHOWN else f"<{SMALLEST_SHOWN:{form}}"
