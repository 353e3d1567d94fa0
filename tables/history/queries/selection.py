"""The games that a player has played, and which of their plays a page or an export is about."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q

from tables.accounts.models import Player
from tables.common.models import read_rules
from tables.engine.money import Currency
from tables.engine.rules import CUSTOM, NAMED_RULES, rules_name
from tables.history.models.summaries import ALL_TIME, ON_THE_SIDE, Standing
from tables.strategy.games import GAMES

# What each rule set is offered for today, to label choices with. Searches never rely on it: each
# play and standing records its own currency.
CURRENCY_OF_RULES = {rules.key: rules.currency for rules in GAMES} | {CUSTOM: Currency.CHIPS}
# Only its round knows what an adjusted game is called, so more plays than this go by the group.
MOST_TITLES_READ = 2000


class PlayedGame(NamedTuple):
    """A rule set in one currency, and how many boxes of it a player has had."""

    rules_key: str
    currency: Currency
    rounds: int
    name: str


def games_played(player: Player) -> list[PlayedGame]:
    """A player's games, the most played first."""
    standings = Standing.objects.filter(player=player, week=ALL_TIME).order_by("-rounds", "pk")
    rows = standings.exclude(rules_key=ON_THE_SIDE).values_list("rules_key", "currency", "rounds")
    return [PlayedGame(key, Currency(money), boxes, rules_name(key)) for key, money, boxes in rows]


def with_adjusted_title(player: Player, games: list[PlayedGame]) -> list[PlayedGame]:
    """The same games, with the adjusted ones under their own title if they all have the same."""
    if not 0 < sum(game.rounds for game in games if game.rules_key == CUSTOM) <= MOST_TITLES_READ:
        return games
    stored = player.plays.filter(rules_key=CUSTOM).values_list("round__rules_json", flat=True)
    titles = {read_rules(text).title for text in stored.distinct()}
    name = titles.pop() if len(titles) == 1 else rules_name(CUSTOM)
    return [game._replace(name=name) if game.rules_key == CUSTOM else game for game in games]


def has_side_bets(player: Player) -> bool:
    """Whether a player has ever made a side bet."""
    return Standing.objects.filter(player=player, rules_key=ON_THE_SIDE).exists()


def usual_named_game(player: Player) -> str | None:
    """The key of the named rule set that a player played last, or else most."""
    latest = player.plays.order_by("-id").values_list("rules_key", flat=True).first()
    if latest is None or latest in NAMED_RULES:
        return latest
    return next((g.rules_key for g in games_played(player) if g.rules_key in NAMED_RULES), None)


def games_for(currency: str) -> str:
    """The rule sets that are offered for a currency, such as "Casino and Vegas Strip"."""
    return listed(
        [rules_name(key) for key, money in CURRENCY_OF_RULES.items() if money == currency]
    )


def listed(names: list[str]) -> str:
    """Names with commas between them, and "and" before the last."""
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


@dataclass(frozen=True, slots=True, kw_only=True)
class Selection:
    """Plays from `start` until just before `end` that have all of `marks`. Blank means any.

    `only_mistakes` keeps the plays with a mistake, and orders them by its cost in bets.
    """

    rules_key: str = ""
    currency: Currency | None = None
    start: datetime | None = None
    end: datetime | None = None
    marks: int = 0
    cell: str = ""
    only_mistakes: bool = False

    @property
    def rules_keys(self) -> list[str]:
        """The rule sets on offer that this selection takes in."""
        return [
            key
            for key, currency in CURRENCY_OF_RULES.items()
            if self.rules_key in ("", key) and self.currency in (None, currency)
        ]

    def during(self, field: str = "ended_at") -> Q:
        """The condition that a row's time is in the period."""
        bounds = {f"{field}__gte": self.start, f"{field}__lt": self.end}
        return Q(**{lookup: moment for lookup, moment in bounds.items() if moment})


EVERYTHING = Selection()
