"""Tournaments in templates: `{% load tournaments %}`."""

from functools import partial

from django import template
from django.template.base import FilterExpression, Parser, Token

from tables.tournaments.frames.player import ordinal
from tables.tournaments.queries import daily, loading
from tables.tournaments.services.daily import today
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
    """A stack, such as 1,250."""
    return f"{amount:,}"


@register.filter
def chips_won(amount: int) -> str:
    """A gain or loss, such as +1,250."""
    return f"{amount:+,}".replace("-", "−") if amount else "0"


@register.filter
def bets(cost: float) -> str:
    """A cost in bets. One too small for three places is not shown as none."""
    return "0" if not cost else f"{cost:.3f}" if cost >= 0.0005 else "<0.001"


@register.simple_tag(takes_context=True)
def daily_record(context: template.Context) -> daily.Record:
    """How the reader stands with today's deal."""
    return daily.record(context["user"].pk, today())


@register.simple_tag(takes_context=True)
def open_tournaments(context: template.Context) -> list[loading.Listed]:
    """The reader's tournaments that have not ended."""
    found = loading.tournaments_of(context["user"].pk)
    return [listed for listed in found if not listed.tournament.has_ended]
