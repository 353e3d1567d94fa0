"""The games that a player has played, and the currency of each, as their standings record it."""

from typing import NamedTuple

from tables.engine.money import Currency
from tables.engine.rules import NAMED_RULES, rules_name
from tables.models import Player
from tables.models.summaries import ALL_TIME, Standing


class PlayedGame(NamedTuple):
    """A rule set in one currency, and how many rounds of it a player has had."""

    rules_key: str
    currency: Currency
    rounds: int

    @property
    def name(self) -> str:
        """The name that players see."""
        return rules_name(self.rules_key)


def games_played(player: Player) -> list[PlayedGame]:
    """A player's games, the most played first."""
    standings = Standing.objects.filter(player=player, week=ALL_TIME).order_by("-rounds", "pk")
    rows = standings.values_list("rules_key", "currency", "rounds")
    return [PlayedGame(key, Currency(currency), rounds) for key, currency, rounds in rows]


def usual_named_game(player: Player) -> str | None:
    """The key of the named rule set that a player played last, or else most."""
    latest = player.plays.order_by("-id").values_list("rules_key", flat=True).first()
    if latest is None or latest in NAMED_RULES:
        return latest
    return next((g.rules_key for g in games_played(player) if g.rules_key in NAMED_RULES), None)
