"""One question of a counting drill, and the score of a set of them."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from tables.coach.systems import plain_signs
from tables.engine.cards import Card
from tables.engine.errors import Cause, RefusalError
from tables.engine.inputs import Move
from tables.engine.parsing import quoted
from tables.learning.counting.tray import Tray


def parse_count(text: str) -> int:
    """Read a running count, or a true count that has been rounded."""
    match = re.fullmatch(r"([-+]?) ?([0-9]{1,4})", plain_signs(text).strip())
    if not match:
        what = f"{quoted(text)} is not a count." if text.strip() else "No count was given."
        raise RefusalError(f"{what} Type a whole number, such as +3, 0 or -2.", Cause.INVALID)
    return int(match[1] + match[2])


class Choice(NamedTuple):
    """An answer on a button: what it sends, what it says, and its keys on a keyboard."""

    value: str
    label: str
    keys: str = ""


class Figure(NamedTuple):
    """A number that a question gives."""

    label: str
    text: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Exercise:
    """A question with all that is shown for it. With no `choices` or `moves`, a count is typed.

    `right` holds every answer that is accepted. `at_a_time` is how many of the cards are turned
    together in a countdown, and 0 where all are shown at once.
    """

    prompt: str
    right: tuple[str, ...]
    why: str
    choices: tuple[Choice, ...] = ()
    moves: tuple[Move, ...] = ()
    cards: tuple[Card, ...] = ()
    at_a_time: int = 0
    up: Card | None = None
    tray: Tray | None = None
    figures: tuple[Figure, ...] = ()

    def read(self, text: str) -> str:
        """An answer in the form that `right` has, or a refusal if it is no answer at all."""
        offered = [*(choice.value for choice in self.choices), *self.moves]
        if not offered:
            return str(parse_count(text))
        if text not in offered:
            raise RefusalError(
                f"{quoted(text)} is not one of the answers. Press one of them.", Cause.INVALID
            )
        return text


class CourseScore(NamedTuple):
    """How a try at a step went. `seconds` is given only where the step is timed."""

    passed: bool
    right: int
    asked: int
    seconds: float | None = None

    def __str__(self) -> str:
        """The score in a few words."""
        if self.seconds is None:
            return f"{self.right} of {self.asked}"
        return f"{self.seconds:.1f} seconds" if self.right else "Wrong count"

    @property
    def rank(self) -> tuple[bool, float, float]:
        """Sorts a better score higher."""
        return self.passed, self.right / self.asked, -(self.seconds or 0)
