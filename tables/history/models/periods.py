"""Stretches of time over which grades are added up, so that any date range is a few of them.

Time is counted in quarters of an hour since 1970, because midnight falls on one in every time zone.
A period is a number that holds its level (its length, from `SPANS`) and its place in that level.
"""

from datetime import datetime
from math import ceil, floor

QUARTER_SECONDS = 15 * 60
DAY = 24 * 4
# The longest runs to the year 2149, so a report with no dates reads a single period.
SPANS = (1, DAY, 4 * DAY, 16 * DAY, 64 * DAY, 256 * DAY, 65536 * DAY)
TOP_LEVEL = len(SPANS) - 1
# A level's periods are numbered from a multiple of this, so at level 0 a period is its quarter.
LEVEL_SIZE = 100_000_000


def periods_of(moment: datetime) -> list[int]:
    """The period of each length that holds a moment."""
    quarter = floor(moment.timestamp() / QUARTER_SECONDS)
    return [level * LEVEL_SIZE + quarter // span for level, span in enumerate(SPANS)]


def quarters_between(start: datetime | None, end: datetime | None) -> range:
    """The quarters of an hour from `start` up to `end`. None leaves that side open."""
    first = floor(start.timestamp() / QUARTER_SECONDS) if start else 0
    stop = ceil(end.timestamp() / QUARTER_SECONDS) if end else LEVEL_SIZE
    return range(max(first, 0), min(stop, LEVEL_SIZE))


def cover(quarters: range, level: int = TOP_LEVEL) -> list[int]:
    """The fewest periods, none above this level, that make up these quarters exactly."""
    if not quarters:
        return []
    span = SPANS[level]
    whole = range(-(-quarters.start // span), quarters.stop // span)
    if not whole:
        return cover(quarters, level - 1)
    return [
        *cover(range(quarters.start, whole.start * span), level - 1),
        *(level * LEVEL_SIZE + place for place in whole),
        *cover(range(whole.stop * span, quarters.stop), level - 1),
    ]


def cover_active(quarters: range, active: range, level: int = TOP_LEVEL) -> list[int]:
    """Like `cover`, given that nothing happened in these quarters outside the `active` ones."""
    span = SPANS[level]
    start, stop = active.start // span * span, -(-active.stop // span) * span
    return cover(range(max(quarters.start, start), min(quarters.stop, stop)), level)
