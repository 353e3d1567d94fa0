"""The leaderboard by bets won: each round's net result over its first bet, added up."""

from datetime import date
from typing import NamedTuple

from django.db.models import F, QuerySet, Window
from django.db.models.functions import Rank

from tables.models import Player
from tables.models.figures import ONE_BET
from tables.models.summaries import ALL_TIME, Standing

FEWEST_ROUNDS = 50
PLACES = 50


class BoardRow(NamedTuple):
    """A player's place. Equal results share a rank, and one who is not on the board has none."""

    rank: int | None
    name: str
    rounds: int
    bets: int

    @property
    def bets_won(self) -> float:
        """The result in first bets."""
        return self.bets / ONE_BET

    @property
    def per_hundred(self) -> float:
        """The bets won in a hundred rounds, on average."""
        return 100 * self.bets_won / self.rounds

    @property
    def rounds_needed(self) -> int:
        """How many more rounds it takes to be ranked."""
        return max(0, FEWEST_ROUNDS - self.rounds)


def leaderboard(*, rules_key: str, week: date | None) -> list[BoardRow]:
    """The best results under a rule set, in the week from a Monday or of all time."""
    rows = (
        _ranked(rules_key, week)
        .annotate(rank=Window(Rank(), order_by=F("bets").desc()))
        .order_by("rank", "-rounds", "player_id")
        .values_list("rank", "player__username", "rounds", "bets")
    )
    return [BoardRow(*row) for row in rows[:PLACES]]


def place_of(player: Player, *, rules_key: str, week: date | None) -> BoardRow:
    """Where a player stands, however far down."""
    standings = Standing.objects.filter(player=player, rules_key=rules_key, week=week or ALL_TIME)
    rounds, bets = standings.values_list("rounds", "bets").first() or (0, 0)
    ahead = _ranked(rules_key, week).filter(bets__gt=bets).count()
    is_ranked = rounds >= FEWEST_ROUNDS and not (player.is_private or player.is_guest)
    return BoardRow(ahead + 1 if is_ranked else None, player.username, rounds, bets)


def _ranked(rules_key: str, week: date | None) -> QuerySet[Standing]:
    """The standings that take part in a board."""
    return Standing.objects.filter(
        rules_key=rules_key,
        week=week or ALL_TIME,
        rounds__gte=FEWEST_ROUNDS,
        player__is_private=False,
        player__is_active=True,
        player__is_guest=False,
    )
