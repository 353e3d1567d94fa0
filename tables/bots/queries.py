"""A player's bots, with how each has played."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import F, QuerySet, Sum

from tables.accounts.models import Player
from tables.engine.money import Currency
from tables.felt.facts import without_bot_mark
from tables.history.models.grades import GradeSum
from tables.history.models.summaries import ALL_TIME, ON_THE_SIDE, Standing
from tables.history.queries.coaching import ALL_PERIODS
from tables.tournaments.models import Entry
from tables.tournaments.queries.profile import Decisions


class BotRow(NamedTuple):
    """A bot, its token if it has one, its rounds at tables, and its decisions anywhere."""

    bot: Player
    token_id: int | None
    token_made_at: datetime | None
    rounds: int
    decisions: Decisions

    @property
    def name(self) -> str:
        """Its name, without the mark."""
        return without_bot_mark(self.bot.username)


def bots_of(owner: Player) -> list[BotRow]:
    """A player's bots, the oldest first. Their accuracy is that of their profiles."""
    with_tokens = owner.bots.annotate(held=F("token"), held_since=F("token__created_at"))
    bots = list(with_tokens.order_by("pk"))
    standings = Standing.objects.filter(player__in=bots, week=ALL_TIME)
    played = standings.exclude(rules_key=ON_THE_SIDE).values_list("player")
    rounds = dict(played.annotate(played=Sum("rounds")))
    graded = [
        _decisions(GradeSum.objects.filter(currency__in=Currency, period__in=ALL_PERIODS), bots),
        _decisions(Entry.objects.filter(is_practice=False), bots),
    ]

    def row(bot: Any) -> BotRow:
        """One bot's figures."""
        own = [found[bot.pk] for found in graded if bot.pk in found]
        decisions = Decisions(sum(it.made for it in own), sum(it.mistakes for it in own))
        return BotRow(bot, bot.held, bot.held_since, rounds.get(bot.pk, 0), decisions)

    return list(map(row, bots))


def _decisions(rows: QuerySet[Any], bots: list[Any]) -> dict[int, Decisions]:
    """Each bot's sums over some rows that count decisions and mistakes."""
    grouped = rows.filter(player__in=bots).values_list("player")
    sums = grouped.annotate(made=Sum("decisions", default=0), wrong=Sum("mistakes", default=0))
    return {pk: Decisions(made, wrong) for pk, made, wrong in sums}
