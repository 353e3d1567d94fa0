"""A bankroll over time, as a line chart and as a table."""

import re
from datetime import datetime

from django.template.defaultfilters import date
from django.utils.timezone import localtime

from tables.common.line_chart import Dot, Line, LineChart, evenly_spaced, round_levels
from tables.engine.money import Currency
from tables.history.queries.statistics import BalanceAt

TABLE_ROWS = 12


class BankrollGraph:
    """Two points or more, spaced evenly by rounds played and not by the clock."""

    def __init__(self, timeline: list[BalanceAt], currency: Currency) -> None:
        """Find the ends and the extremes."""
        self._timeline, self._currency = timeline, currency
        self.first, self.last = timeline[0], timeline[-1]
        self.high = max(timeline, key=lambda point: point.balance)
        self.low = min(timeline, key=lambda point: point.balance)
        self.has_events = any(point.event for point in timeline)

    @property
    def chart(self) -> LineChart:
        """The line, with a ring at each restart or adjustment."""
        timeline, points = self._timeline, evenly_spaced(point.balance for point in self._timeline)
        rings = [
            Dot(place, "ring", f"{event.capitalize()} to {self._money(balance)}, {_when(at)}")
            for place, (at, balance, event) in zip(points, timeline, strict=True)
            if event
        ]
        pattern = "j M Y" if (self.last.at - self.first.at).days else "j M H:i"
        return LineChart(
            description=(
                f"From {self._money(self.first.balance)} to {self._money(self.last.balance)}. "
                "The figures follow in a table."
            ),
            lines=[Line(points)],
            dots=[Dot(points[-1]), *rings],
            grid=round_levels(self.low.balance, self.high.balance, _compact),
            x_labels=[_when(timeline[place].at, pattern) for place in (0, len(timeline) // 2, -1)],
            baseline=self.first.balance,
            is_shaded=True,
        )

    @property
    def table(self) -> list[BalanceAt]:
        """The points of the text equivalent: evenly spaced ones, the extremes and the events."""
        last = len(self._timeline) - 1
        places = {last * row // TABLE_ROWS for row in range(TABLE_ROWS + 1)}
        return [
            point
            for place, point in enumerate(self._timeline)
            if place in places or point.event or point is self.high or point is self.low
        ]

    def _money(self, amount: int) -> str:
        """An amount in words."""
        return grouped(self._currency.amount(amount)).replace("-", "−")


def grouped(amount: str) -> str:
    """An amount in words, with commas from five digits up. The rules write $1000 without one."""
    return re.sub(r"\d{5,}", lambda digits: f"{int(digits[0]):,}", amount)


def _compact(amount: float) -> str:
    """A round amount on an axis, such as 1500 or 25k, with no digit lost."""
    short = (
        f"{amount / size:g}{letter}"
        for size, letter in ((10**9, "B"), (10**6, "M"), (10**3, "k"))
        if abs(amount) >= max(size, 10_000) and amount % (size // 10) == 0
    )
    return next(short, grouped(str(amount))).replace("-", "−")


def _when(moment: datetime, pattern: str = "j M Y, H:i") -> str:
    """A moment in the reader's time zone."""
    return date(localtime(moment), pattern)
