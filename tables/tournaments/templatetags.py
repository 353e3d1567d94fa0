"""Tournaments in templates: `{% load tournaments %}`."""

from datetime import date
from functools import partial
from typing import NamedTuple

from django import template
from django.template.base import FilterExpression, Parser, Token

from tables.accounts.models import SiteSettings
from tables.tournaments.frames.player import ordinal
from tables.tournaments.limits import MOST_BOTS_AN_OWNER
from tables.tournaments.models import Tournament
from tables.tournaments.queries import daily
from tables.tournaments.queries.standings import Placing, bots_of
from tables.tournaments.services.daily import HANDS, today
from tables.tournaments.sharing import fragment

register = template.Library()
register.filter("ordinal", ordinal)


class SharedNode(template.Node):
    """A part of a template that is drawn once for each value of its key."""

    def __init__(self, key: list[FilterExpression], nodelist: template.NodeList) -> None:
        """Hold the key and the part."""
        self.key, self.nodelist = key, nodelist

    def render(self, context: template.Context) -> str:
        """The part, as it was first drawn."""
        key = self, *(part.resolve(context) for part in self.key)
        return fragment(key, partial(self.nodelist.render, context))


@register.tag
def shared(parser: Parser, token: Token) -> SharedNode:
    """`{% shared a b %}...{% endshared %}`. The values must hold all that the part shows.

    So the part shows no time and nothing of the reader. A model is no key, as it is only its id.
    """
    key = [parser.compile_filter(part) for part in token.split_contents()[1:]]
    nodelist = parser.parse(["endshared"])
    parser.delete_first_token()
    return SharedNode(key, nodelist)


@register.filter
def chips(amount: int) -> str:
    """A stack, such as 1,250. Less its rebuys, it may be below 0."""
    return f"{amount:,}".replace("-", "−")


@register.filter
def chips_won(amount: int) -> str:
    """A gain or loss, such as +1,250."""
    return f"{amount:+,}".replace("-", "−") if amount else "0"


@register.filter
def bets(cost: float) -> str:
    """A cost in bets. One too small for three places is not shown as none."""
    return "0" if not cost else f"{cost:.3f}" if cost >= 0.0005 else "<0.001"


class BotsPanel(NamedTuple):
    """The reader's bots in a tournament, and whether more can enter, or be admitted by them."""

    lines: list[Placing]
    is_open: bool
    may_switch: bool
    most: int = MOST_BOTS_AN_OWNER


@register.simple_tag(takes_context=True)
def bots_panel(context: template.Context, tournament: Tournament, is_organiser: bool) -> BotsPanel:
    """What a tournament's pages say of bots. With none admitted, only its organiser is asked."""
    is_wanted = (tournament.admits_bots or is_organiser) and not tournament.has_ended
    is_on = is_wanted and SiteSettings.current().bots_allowed
    has_none = is_organiser and not (
        tournament.admits_bots and tournament.entries.filter(is_bot=True).exists()
    )
    return BotsPanel(
        bots_of(tournament, context["user"].pk),
        is_open=is_on and tournament.admits_bots,
        may_switch=is_on and has_none,
    )


class DailyCard(NamedTuple):
    """Today's date, how many hands its deal has, and how the reader stands with it."""

    day: date
    hands: int
    record: daily.Record


@register.simple_tag(takes_context=True)
def daily_card(context: template.Context) -> DailyCard:
    """Today's deal, for the reader."""
    day = today()
    return DailyCard(day, HANDS, daily.record(context["user"].pk, day))
