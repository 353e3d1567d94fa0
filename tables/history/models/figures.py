"""The figures of a run of plays. Those of two runs merge into the figures of both."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from operator import add
from typing import Any, NamedTuple

from tables.engine.outcomes import Outcome, Tally
from tables.engine.side_bets import SIDE_BETS
from tables.history.models.plays import Mark, Play

# Bets won are kept in millionths of a bet, so that they add up the same in any order.
ONE_BET = 1_000_000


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


def bets_won(net: int, bet: int) -> int:
    """A result in millionths of the first bet, to the nearest."""
    return (2 * net * ONE_BET + bet) // (2 * bet)


class Results(NamedTuple):
    """How some boxes, hands or side bets turned out. `bets` is their net in first bets."""

    played: int = 0
    won: int = 0
    lost: int = 0
    staked: int = 0
    net: int = 0
    bets: int = 0

    @staticmethod
    def of(staked: int, net: int, bet: int) -> "Results":
        """One stake, and what came of it."""
        return Results(1, int(net > 0), int(net < 0), staked, net, bets_won(net, bet))

    @staticmethod
    def of_main_game(play: Play) -> "Results":
        """One box's hands and insurance, without its side bets."""
        return Results.of(play.staked - play.side_staked, play.net - play.side_net, play.bet)

    @staticmethod
    def of_side_bet(staked: int, net: int) -> "Results":
        """A stake on the side, which is never measured in first bets."""
        return Results(1, int(net > 0), int(net < 0), staked, net)

    @staticmethod
    def total(results: Iterable[Iterable[int]]) -> "Results":
        """One or more results together. This is far quicker than adding each in turn."""
        return Results._make(map(sum, zip(*results, strict=True)))

    def plus(self, other: "Results") -> "Results":
        """Both together."""
        return Results._make(map(add, self, other))

    @property
    def pushed(self) -> int:
        """How many broke even."""
        return self.played - self.won - self.lost

    @property
    def return_on_stakes(self) -> float | None:
        """The net result for each unit staked."""
        return self.net / self.staked if self.staked else None

    @property
    def bets_won(self) -> float:
        """The net result in first bets."""
        return self.bets / ONE_BET


class BalanceAfter(NamedTuple):
    """A balance, and the number of the play that left it."""

    balance: int
    number: int


class Topic(StrEnum):
    """What results are kept for, besides each outcome, starting hand and side bet."""

    ROUNDS = "rounds"
    DOUBLES = "doubles"
    SPLITS = "splits"
    INSURANCE = "insurance"
    PLAYER_BLACKJACKS = "player_blackjacks"
    DEALER_BLACKJACKS = "dealer_blackjacks"
    LATER_BOXES = "later_boxes"


def side_key(key: str, line: str | None = None) -> str:
    """The key of a side bet's results, or of those that it won by one line."""
    return f"side:{key}:{line}" if line else f"side:{key}"


@dataclass(slots=True)
class Summary:
    """Every figure of a run of plays. `results` is keyed by topic, outcome, cell or `side_key`.

    Only the last of these hold side bets. Streaks and swings follow the money of whole rounds.
    """

    results: dict[str, Results] = field(default_factory=dict)
    streaks: Streaks = field(default_factory=Streaks)
    swings: Swings = field(default_factory=Swings)
    high: BalanceAfter | None = None
    low: BalanceAfter | None = None

    def about(self, key: str) -> Results:
        """The results under a key, which may be none at all."""
        return self.results.get(key, Results())

    @property
    def rounds(self) -> Results:
        """The results of every box in every round, without side bets."""
        return self.about(Topic.ROUNDS)

    @property
    def side_bets(self) -> Results:
        """The results of every side bet."""
        return Results.total(self.about(side_key(key)) for key in SIDE_BETS)

    @property
    def net(self) -> int:
        """The player's result, side bets included."""
        return self.rounds.net + self.side_bets.net

    @property
    def staked(self) -> int:
        """Every stake, side bets included."""
        return self.rounds.staked + self.side_bets.staked

    @property
    def has_boxes(self) -> bool:
        """Whether any round was played on several boxes."""
        return Topic.LATER_BOXES in self.results

    @property
    def rounds_dealt(self) -> int:
        """How many rounds there were, however many boxes each had."""
        return self.rounds.played - self.about(Topic.LATER_BOXES).played

    @property
    def hands(self) -> Results:
        """The results of every hand, without insurance."""
        return Results.total(map(self.about, Outcome))

    @property
    def tally(self) -> Tally:
        """The counts that a bankroll keeps too."""
        hands = self.hands
        mine, dealers = self.about(Topic.PLAYER_BLACKJACKS), self.about(Topic.DEALER_BLACKJACKS)
        return Tally(hands.played, hands.won, hands.pushed, hands.lost, mine.played, dealers.played)

    def add(self, play: Play) -> None:
        """Take in the next play."""
        bet, hands = play.bet, play.hands
        whole = Results.of_main_game(play)
        self._count(Topic.ROUNDS, whole)
        if play.cell:
            self._count(play.cell, whole)
        if play.marks & Mark.BLACKJACK.value:
            self._count(Topic.PLAYER_BLACKJACKS, whole)
        if play.marks & Mark.DEALER_BLACKJACK.value:
            self._count(Topic.DEALER_BLACKJACKS, whole)
        if play.insurance:
            self._count(Topic.INSURANCE, Results.of(play.insurance, play.insurance_net, bet))
        for hand in hands:
            results = Results.of(hand.stake, hand.net, bet)
            self._count(hand.outcome, results)
            if hand.doubled:
                self._count(Topic.DOUBLES, results)
            if len(hands) > 1:
                self._count(Topic.SPLITS, results)
        for key, stake, net, line in play.side_bets:
            self._count(side_key(key), Results.of_side_bet(stake, net))
            if line:
                self._count(side_key(key, line), Results.of_side_bet(stake, net))
        if play.box:
            self._count(Topic.LATER_BOXES, whole)
        # Boxes are paid together, so a peak between two of them never was. The first moves for all.
        moved, level = 0 if play.box else play.round_net, BalanceAfter(play.balance, play.number)
        self._follow(Streaks.of(moved), Swings.of(moved), level, level)

    def to_json(self) -> list[Any]:
        """The form that `merged` takes, and that `block_text` stores under names."""
        return [self.results, self.streaks, self.swings, self.high, self.low]

    @staticmethod
    def merged(runs: Iterable[list[Any]]) -> "Summary":
        """The summary of runs that follow one another, from the stored form of each."""
        summary, gathered = Summary(), defaultdict(list)
        for results, streaks, swings, high, low in runs:
            for key, counts in results.items():
                gathered[key].append(counts)
            summary._follow(
                Streaks(*streaks), Swings(*swings), BalanceAfter(*high), BalanceAfter(*low)
            )
        summary.results = {key: Results.total(counts) for key, counts in gathered.items()}
        return summary

    def _count(self, key: str, results: Results) -> None:
        """Add to the results under a key."""
        earlier = self.results.get(key)
        self.results[key] = earlier.plus(results) if earlier else results

    def _follow(
        self, streaks: Streaks, swings: Swings, high: BalanceAfter, low: BalanceAfter
    ) -> None:
        """Carry on the figures that depend on the order of the plays."""
        self.streaks, self.swings = self.streaks.then(streaks), self.swings.then(swings)
        self.high, self.low = max(self.high or high, high), min(self.low or low, low)
