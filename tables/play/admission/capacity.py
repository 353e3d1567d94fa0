"""How many places this process has, from what a move is measured to cost it."""

import time
from collections import deque
from statistics import median
from typing import NamedTuple

from django.conf import settings

from tables.common.side_work import MeteredThreads

# A brisk player's pace. Slower players leave the server time to spare.
SECONDS_BETWEEN_MOVES = 2
# The share of its time that a full process gives to moves. The rest is for pages and bursts.
SHARE = 0.65
FIRST_PLACES = 150
FEWEST_PLACES = 40
# A sample spans at least so many moves and so long. Over a longer time, idling would swamp it.
SAMPLE_MOVES, SHORTEST_SECONDS, LONGEST_SECONDS = 40, 1, 10
SAMPLES_KEPT = 9
# A job that usually waits this long for the table thread shows a process with no time to spare.
SATURATED_SECONDS = 0.1
# For so long after that, a sample may raise the places only by this factor.
WARY_SECONDS, WARY_RISE = 60, 1.03


class Usage(NamedTuple):
    """The time, and the CPU seconds spent so far on anything but pages and passwords."""

    at: float
    cpu: float

    @staticmethod
    def now() -> "Usage":
        """This process's figures."""
        return Usage(time.monotonic(), time.process_time() - MeteredThreads.cpu_seconds)


class Capacity:
    """Samples the cost of a move, and turns it into a number of places."""

    def __init__(self) -> None:
        """Begin with a cautious guess, which outweighs the first samples, as those are cold."""
        self.moves = 0
        self.measured: float = FIRST_PLACES
        self._samples = deque([float(FIRST_PLACES)] * 2, SAMPLES_KEPT)
        self._start = Usage.now()
        self._waits: list[float] = []
        self._wary_until = 0.0

    @property
    def places(self) -> int:
        """The operator's number, or else the measured one."""
        return int(settings.PLACES or self.measured)

    def observe(self, usage: Usage, wait: float) -> None:
        """Note the process's usage, and how long a job has just waited for the table thread."""
        self._waits.append(wait)
        seconds, cpu = usage.at - self._start.at, usage.cpu - self._start.cpu
        is_enough = self.moves >= SAMPLE_MOVES and seconds >= SHORTEST_SECONDS
        if is_enough and seconds <= LONGEST_SECONDS and cpu > 0:
            # A slow disk, a distant database or a shared core takes time that shows in no CPU.
            strain = min(median(self._waits) / SATURATED_SECONDS, 1)
            spent = cpu + strain * (seconds - cpu)
            places = self._settled(SHARE * SECONDS_BETWEEN_MOVES * self.moves / spent)
            if usage.at < self._wary_until:
                places = min(places, self.measured * WARY_RISE)
            if strain == 1 and places < self.measured:
                self._wary_until = usage.at + WARY_SECONDS
            self.measured = max(places, FEWEST_PLACES)
        if is_enough or seconds > LONGEST_SECONDS:
            self.moves, self._start, self._waits = 0, usage, []

    def _settled(self, places: float) -> float:
        """Add a sample. The median counts, or two low ones at once: nobody can be put out."""
        lately = max(self._samples[-1], places)
        self._samples.append(places)
        return min(median(self._samples), lately)


CAPACITY = Capacity()
