"""A bankroll's summaries counted again from its plays, for the audit and for `rebuild`."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from tables.history.models.figures import Results, Summary
from tables.history.models.plays import Play
from tables.history.models.summaries import (
    ALL_TIME,
    BLOCK_SIZES,
    ON_THE_SIDE,
    Block,
    Standing,
    week_of,
)


class Board(NamedTuple):
    """The rule set, currency and week of a standing."""

    rules_key: str
    currency: str
    week: date

    def __str__(self) -> str:
        """The board in words."""
        period = "all time" if self.week == ALL_TIME else f"the week of {self.week}"
        return f"{self.rules_key.replace('_', ' ').capitalize()} standing for {period}"


class Boards:
    """Totals for each board, counted from plays or added up from stored standings."""

    def __init__(self, plays: Iterable[Play] = (), standings: Iterable[Standing] = ()) -> None:
        """Begin with the totals of these."""
        self.totals: dict[Board, Results] = {}
        for play in plays:
            self.add(play)
        for row in standings:
            results = Results(row.rounds, 0, 0, row.staked, row.net, row.bets)
            self._count(Board(row.rules_key, row.currency, row.week), results)

    def add(self, play: Play) -> None:
        """Count a play in its week and in all time, and its side bets apart."""
        results = Results.of_main_game(play)._replace(won=0, lost=0)
        for week in (week_of(play.ended_at), ALL_TIME):
            self._count(Board(play.rules_key, play.currency, week), results)
        if play.side_staked:
            sides = Results(1, staked=play.side_staked, net=play.side_net)
            self._count(Board(ON_THE_SIDE, play.currency, ALL_TIME), sides)

    def standings(self, player_id: int | None) -> list[Standing]:
        """The totals as rows to store."""
        return [
            Standing(
                player_id=player_id,
                **board._asdict(),
                rounds=results.played,
                staked=results.staked,
                net=results.net,
                bets=results.bets,
            )
            for board, results in self.totals.items()
        ]

    def _count(self, board: Board, results: Results) -> None:
        """Add to one board."""
        self.totals[board] = self.totals.get(board, Results()).plus(results)


class Recount:
    """Every summary of one bankroll's plays, which are added in order."""

    def __init__(self) -> None:
        """Begin with no plays."""
        self.next_number = 0
        self.summary = Summary()
        self.boards = Boards()
        self.kinds: set[tuple[str, int]] = set()
        self._run: list[Play] = []
        self._unmerged: dict[int, list[Block]] = defaultdict(list)

    def add(self, play: Play) -> list[Block]:
        """Count the next play, and return the blocks that it completes."""
        self.next_number = play.number + 1
        self.summary.add(play)
        self.boards.add(play)
        self.kinds.add((play.rules_key, play.marks))
        self._run.append(play)
        closed: list[Block] = []
        for size in [size for size in BLOCK_SIZES if self.summary.rounds.played % size == 0]:
            closed.append(Block.of(self._unmerged.pop(closed[-1].size) if closed else self._run))
            self._unmerged[size].append(closed[-1])
            self._run = []
        return closed
