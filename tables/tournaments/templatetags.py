"""Tournaments in templates: `{% load tournaments %}`."""

from django import template

from tables.tournaments.frames.player import ordinal
from tables.tournaments.queries import daily, loading
from tables.tournaments.services.daily import today

register = template.Library()
register.filter("ordinal", ordinal)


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
