"""Which hands of the lesson someone has finished."""

from collections.abc import Collection, Mapping
from itertools import count
from typing import Any

from tables.accounts.models import Player
from tables.accounts.saved_state import SavedState
from tables.learning.models import LessonProgress


class FinishedHands(SavedState[int, bool]):
    """Each finished hand by its number, stored as how many run unbroken from 1, and the rest."""

    session_key = "lesson_hands_done"
    later_key = "lesson_later_hands"

    def load(self, player: Player) -> dict[int, bool]:
        """Read the player's row."""
        row = LessonProgress.objects.filter(player=player).first()
        return _joined(row.hands_done, row.later_hands) if row else {}

    def store(self, player: Player, entries: dict[int, bool], changed: Collection[int]) -> None:
        """Write the player's row."""
        done, later = _split(entries)
        LessonProgress(player=player, hands_done=done, later_hands=later).save()

    def from_session(self, session: Mapping[str, Any]) -> dict[int, bool]:
        """Read the same two parts from a session."""
        return _joined(session.get(self.session_key, 0), session.get(self.later_key, []))

    def to_session(self, entries: dict[int, bool]) -> dict[str, Any]:
        """The same two parts for a session."""
        return dict(zip((self.session_key, self.later_key), _split(entries), strict=True))


FINISHED_HANDS = FinishedHands()


def first_unfinished(hands: Collection[int]) -> int:
    """The lowest number, from 1, that is not among these hands."""
    return next(number for number in count(1) if number not in hands)


def _joined(done: int, later: list[int]) -> dict[int, bool]:
    """The first `done` hands, and some later ones."""
    return dict.fromkeys([*range(1, done + 1), *later], True)


def _split(hands: Collection[int]) -> tuple[int, list[int]]:
    """How many hands run unbroken from the first, and the rest."""
    done = first_unfinished(hands) - 1
    return done, sorted(number for number in hands if number > done)
