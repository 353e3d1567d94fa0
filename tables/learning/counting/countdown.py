"""How a countdown is set: its speed, its decks, and the cards that are turned at a time."""

from typing import NamedTuple

from tables.engine.cards import DECK

# Of each deck, so many cards stay face down, so that the count can't be known beforehand.
HELD_BACK = 4
CARDS_SHOWN = len(DECK) - HELD_BACK
MOST_DECKS = 8
MOST_AT_A_TIME = 6
# In cards a second.
SELF_PACED, SLOWEST, FASTEST = 0, 0.5, 6
# Cards that turn by themselves begin after a pause of so many seconds, which is not timed.
LEAD_IN = 2
# A countdown that has run for so many seconds a deck was walked away from.
ABANDONED = 300


class Countdown(NamedTuple):
    """A setting of the countdown. `speed` is in cards a second, or else `SELF_PACED`."""

    speed: float = SELF_PACED
    decks: int = 1
    at_a_time: int = 1

    def __str__(self) -> str:
        """The setting in words."""
        decks = f"{self.decks} deck{'s' * (self.decks > 1)}"
        return f"{decks}, {self.at_a_time} at a time, {speed_name(self.speed).lower()}"

    @property
    def lead_in(self) -> int:
        """The seconds from Start to the first card."""
        return LEAD_IN if self.speed else 0

    @property
    def least_seconds(self) -> float:
        """How long the cards of one deck take to turn by themselves."""
        return CARDS_SHOWN / self.speed if self.speed else 0

    def seconds_a_deck(self, elapsed: float) -> float:
        """The time that is compared, for an answer given so many seconds after Start."""
        return round(max((elapsed - self.lead_in) / self.decks, self.least_seconds), 1)


def speed_name(speed: float) -> str:
    """A speed in words."""
    return f"{speed:g} card{'s' * (speed != 1)} a second" if speed else "Self-paced"
