"""The figures that depend on the order of rounds: streaks, and swings of the net result."""

from typing import NamedTuple


class Streaks(NamedTuple):
    """Rounds won or lost in a row. `first` and `last` are negative for losses."""

    decided: int = 0
    first: int = 0
    last: int = 0
    winning: int = 0
    losing: int = 0

    @staticmethod
    def of(net: int) -> "Streaks":
        """One round. One that breaks even neither adds to a streak nor ends it."""
        won, lost = int(net > 0), int(net < 0)
        return Streaks(won + lost, won - lost, won - lost, won, lost)

    def then(self, later: "Streaks") -> "Streaks":
        """These rounds, followed by later ones."""
        if not (self.decided and later.decided):
            return self if self.decided else later
        joined = self.last + later.first if self.last * later.first > 0 else 0
        return Streaks(
            self.decided + later.decided,
            joined if joined and abs(self.first) == self.decided else self.first,
            joined if joined and abs(later.last) == later.decided else later.last,
            max(self.winning, later.winning, joined),
            max(self.losing, later.losing, -joined),
        )


class Swings(NamedTuple):
    """How the running net result moved from 0. Restarts and adjustments are no part of it."""

    net: int = 0
    peak: int = 0
    trough: int = 0
    drawdown: int = 0
    biggest_win: int = 0
    biggest_loss: int = 0

    @staticmethod
    def of(net: int) -> "Swings":
        """One round."""
        win, loss = max(net, 0), min(net, 0)
        return Swings(net, win, loss, -loss, win, loss)

    def then(self, later: "Swings") -> "Swings":
        """These rounds, followed by later ones."""
        return Swings(
            self.net + later.net,
            max(self.peak, self.net + later.peak),
            min(self.trough, self.net + later.trough),
            max(self.drawdown, later.drawdown, self.peak - self.net - later.trough),
            max(self.biggest_win, later.biggest_win),
            min(self.biggest_loss, later.biggest_loss),
        )
