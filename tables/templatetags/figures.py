"""Statistics in templates: `{% load figures %}`."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from django import template
from django.urls import reverse

from tables.engine.money import Currency
from tables.engine.outcomes import Outcome
from tables.engine.rules import rules_name
from tables.models.figures import Results, Summary, Topic
from tables.reports.result_course import ResultCourse
from tables.reports.selection import games_for
from tables.reports.statistics import Statistics
from tables.templatetags import heat_map
from tables.templatetags.bankroll_graph import BankrollGraph, grouped

register = template.Library()
register.filter(games_for)
register.filter(rules_name)
register.filter(grouped)
register.filter(heat_map.starting_hand)

NOTABLE_HANDS = 3
_OUTCOMES = {
    Outcome.BLACKJACK: "Won with blackjack",
    Outcome.WIN: "Other wins",
    Outcome.PUSH: "Pushes",
    Outcome.SURRENDER: "Surrenders",
    Outcome.BUST: "Busts",
    Outcome.LOSS: "Other losses",
}


class Slice(NamedTuple):
    """An outcome's part of the ring, whose length is 100."""

    outcome: Outcome
    label: str
    hands: int
    share: float
    dashes: str


class MoveLine(NamedTuple):
    """How one kind of move turned out, and the history's name for it."""

    label: str
    move: str
    results: Results


@register.filter
def percent(share: float) -> str:
    """A share, such as 43.2%."""
    return f"{share:.1%}"


@register.filter
def signed_percent(share: float | None) -> str:
    """A gain or loss as a share, such as −0.52%."""
    return f"{share:+z.2%}".replace("-", "−") if share else "0%"


@register.filter
def bets(number: float, places: int = 2) -> str:
    """A number of bets won or lost, such as +12.5."""
    figure = f"{number:+,.{places}f}".rstrip("0").rstrip(".").replace("-", "−")
    return figure if round(number, places) else "0"


@register.simple_tag(takes_context=True)
def history_link(context: template.Context, **more: str) -> str:
    """The address of the hands behind a figure, or nothing if the reader may not see them."""
    address = reverse("history", args=[context["player"].username])
    return f"{address}?{urlencode(context['filters'] | more)}" if context["may_study"] else ""


@register.simple_tag
def bankroll_graph(
    statistics: Statistics, result: ResultCourse | None, currency: str
) -> BankrollGraph:
    """The bankroll, or the result under one of the rule sets that share it."""
    return BankrollGraph(result.points if result else statistics.course, Currency(currency))


@register.simple_tag
def outcome_slices(summary: Summary) -> list[Slice]:
    """The split of outcomes, from best to worst."""
    slices, begun, played = [], 0.0, summary.hands.played
    for outcome, label in _OUTCOMES.items():
        hands = summary.about(outcome).played
        length = 100 * hands / played
        slices.append(
            Slice(outcome, label, hands, hands / played, f"0 {begun:.2f} {length:.2f} 100")
        )
        begun += length
    return slices


@register.simple_tag
def move_lines(summary: Summary) -> list[MoveLine]:
    """The moves that change a stake."""
    return [
        MoveLine("Doubled hands", "double", summary.about(Topic.DOUBLES)),
        MoveLine("Split hands", "split", summary.about(Topic.SPLITS)),
        MoveLine("Insurance bets", "insure", summary.about(Topic.INSURANCE)),
        MoveLine("Surrenders", "surrender", summary.about(Outcome.SURRENDER)),
    ]


@register.simple_tag
def starting_hands(summary: Summary) -> dict[str, Any]:
    """The heat map, and the cells that won and lost most, blackjacks aside."""
    sheets = heat_map.sheets(summary)
    squares = [square for sheet in sheets for row in sheet.rows for square in row.squares]
    squares = [square for square in squares if not heat_map.is_blackjack(square.cell)]
    squares.sort(key=lambda square: square.results.bets)
    return {
        "sheets": sheets,
        "best": [square for square in squares[::-1][:NOTABLE_HANDS] if square.results.bets > 0],
        "worst": [square for square in squares[:NOTABLE_HANDS] if square.results.bets < 0],
    }
