"""Who is playing on this process, and who waits in line. Any thread may ask."""

import threading
import time
from collections.abc import Callable, Container
from dataclasses import dataclass

from tables.engine.errors import Cause, RefusalError

# A place is kept for so long after its player's last move.
IDLE_SECONDS = 60
# With no table or waiting page open, a place or a position in the line is kept for only this long.
AWAY_SECONDS = 20
# Someone who asked so lately is still there, though their page has not yet connected.
ARRIVING_SECONDS = 5
LONGEST_LINE = 2000
# Each newcomer loads pages, so many places that fall free together are filled by degrees.
LET_IN_AT_ONCE = 10
# A position is told again when it has shrunk to this share, or a long line would be costly.
WORTH_TELLING = 0.9


@dataclass(slots=True)
class Waiter:
    """When someone in the line was last known to be there, and the position they were told."""

    seen_at: float
    told: int | None = None


class Places:
    """The places that are held, each with its player's last move, and the line in its order."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        """Begin with nobody."""
        self.held: dict[int, float] = {}
        self.line: dict[int, Waiter] = {}
        self._clock = clock
        self._lock = threading.Lock()

    def hold(self, player_id: int) -> None:
        """Count a player as playing from now, whether or not there is room."""
        with self._lock:
            self.held[player_id] = self._clock()

    def release(self, player_id: int) -> None:
        """Free a player's place."""
        with self._lock:
            self.held.pop(player_id, None)

    def take(self, player_id: int, most: int) -> bool:
        """Give a player a place, if fewer than `most` are held and nobody waits."""
        with self._lock:
            if has_room := len(self.held) < most and not self.line:
                self.held[player_id] = self._clock()
            return has_room

    def join_line(self, player_id: int) -> None:
        """Put a player at the end of the line. One who is in it keeps their position."""
        with self._lock:
            if player_id not in self.line and len(self.line) >= LONGEST_LINE:
                raise RefusalError(
                    f"The site is full, and so is its line of {LONGEST_LINE:,}. "
                    "Try again in a few minutes.",
                    Cause.LINE_FULL,
                )
            self.line[player_id] = Waiter(self._clock())

    def position(self, player_id: int) -> int | None:
        """Where a player stands in the line, from 1."""
        with self._lock:
            return list(self.line).index(player_id) + 1 if player_id in self.line else None

    def advance(self, most: int, connected: Container[int]) -> list[int]:
        """Forget those who have gone, give free places to the first in line, and list these."""
        with self._lock:
            now = self._clock()
            for player, moved_at in list(self.held.items()):
                if now - moved_at > (IDLE_SECONDS if player in connected else AWAY_SECONDS):
                    del self.held[player]
            let_in, present = [], []
            for player, waiter in list(self.line.items()):
                if player in connected:
                    waiter.seen_at = now
                if now - waiter.seen_at > AWAY_SECONDS:
                    del self.line[player]
                elif player in self.held:
                    let_in.append(player)
                elif now - waiter.seen_at <= ARRIVING_SECONDS:
                    present.append(player)
            let_in += present[: min(max(most - len(self.held), 0), LET_IN_AT_ONCE)]
            for player in let_in:
                del self.line[player]
                self.held[player] = now
            return let_in

    def news(self) -> dict[int, int]:
        """The position of each in the line who should now be told it."""
        with self._lock:
            due = {}
            for position, (player, waiter) in enumerate(self.line.items(), 1):
                if waiter.told is None or position <= waiter.told * WORTH_TELLING:
                    due[player] = waiter.told = position
            return due


PLACES = Places()
