"""Statistics and the coach's report in templates: `{% load history %}`."""

from datetime import datetime
from math import floor
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django import template
from django.contrib.humanize.templatetags.humanize import ordinal
from django.urls import reverse

from tables.accounts.models import Player
from tables.accounts.visitors import may_replay
from tables.coach.remarks import on_side_bets
from tables.common.line_chart import Dot, Level, Line, LineChart, evenly_spaced
from tables.engine.money import Currency
from tables.engine.outcomes import Outcome
from tables.engine.side_bets import SIDE_BETS, SideBet
from tables.history import heat_map
from tables.history.bankroll_graph import BankrollGraph, grouped
from tables.history.models.figures import Results, Summary, Topic, side_key
from tables.history.queries import coaching
from tables.history.queries.selection import games_for
from tables.history.queries.statistics import RunningResult, Statistics
from tables.strategy.rules_form import rules_query
from tables.strategy.templatetags import accuracy

register = template.Library()
NOTABLE_HANDS = 3
_OUTCOMES = {
    Outcome.BLACKJACK: "Won with blackjack",
    Outcome.WIN: "Other wins",
    Outcome.PUSH: "Pushes",
    Outcome.SURRENDER: "Surrenders",
    Outcome.BUST: "Busts",
    Outcome.LOSS: "Other losses",
}
register.filter(games_for)
register.filter(grouped)
register.filter(heat_map.starting_hand)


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


class SideBetRow(NamedTuple):
    """How one side bet turned out: in all, and by each line that came up."""

    name: str
    results: Results
    lines: list[tuple[str, Results]]

    @staticmethod
    def of(side_bet: SideBet, summary: Summary) -> "SideBetRow":
        """The best line comes first, and the bets that made none come last."""
        whole = summary.about(side_key(side_bet.key))
        lines = {line: summary.about(side_key(side_bet.key, line)) for line in side_bet.pays}
        won = Results.total(lines.values())
        lines["No win"] = Results(whole.played - won.played, net=whole.net - won.net)
        return SideBetRow(side_bet.name, whole, [pair for pair in lines.items() if pair[1].played])


@register.filter
def plays(count: int, are_boxes: bool) -> str:
    """A number of plays: "1,200 rounds", or "1,200 boxes" if some rounds had several."""
    one, many = ("box", "boxes") if are_boxes else ("round", "rounds")
    return f"{count:,} {one if count == 1 else many}"


@register.filter
def side_remark(cost: float, currency: str) -> str:
    """What the coach says of a round's side bets."""
    return on_side_bets(cost, Currency(currency))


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


@register.filter
def bets_lost(cost: float) -> str:
    """What mistakes cost in bets, which is never shown as nothing: 0.62 bets."""
    return "under 0.01 bets" if cost < 0.005 else f"{cost:.2f} bets"


@register.simple_tag(takes_context=True)
def history_link(context: template.Context, **more: str) -> str:
    """The address of the hands behind a figure, or nothing if the reader may not see them."""
    address = reverse("history", args=[context["player"].username])
    return f"{address}?{urlencode(context['filters'] | more)}" if context["may_study"] else ""


@register.simple_tag
def bankroll_graph(
    statistics: Statistics, result: RunningResult | None, currency: str
) -> BankrollGraph:
    """The bankroll, or the result under one of the rule sets that share it."""
    return BankrollGraph(result.points if result else statistics.timeline, Currency(currency))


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
def side_bet_rows(summary: Summary) -> list[SideBetRow]:
    """The side bets that were made."""
    rows = (SideBetRow.of(side_bet, summary) for side_bet in SIDE_BETS.values())
    return [row for row in rows if row.results.played]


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


@register.filter
def drill_url(habit: coaching.Habit) -> str:
    """The drill that begins with a recurring mistake, under the rules that it was made under."""
    return reverse("drill", query={**rules_query(habit.rules), "cell": habit.cell.key})


@register.inclusion_tag("history/coach/report.html", takes_context=True)
def coach_report(
    context: template.Context,
    player: Player,
    rules_key: str,
    currency: str,
    start: datetime | None,
    end: datetime | None,
) -> dict[str, Any]:
    """The coach's section of a player's page, for rounds that ended from `start` up to `end`."""
    report = coaching.coach_report(
        player=player, rules_key=rules_key, currency=currency, start=start, end=end
    )
    reader = context["user"]
    return {
        "report": report,
        "currency": currency,
        "has_boxes": "summary" in context and context["summary"].has_boxes,
        "graph": _accuracy_chart(report) if len(report.trend) > 1 else None,
        "largest": max(map(abs, report.parts)),
        "many_waiting": report.waiting == coaching.MOST_WAITING_COUNTED,
        "is_own": reader == player,
        "folds": context.get("folds"),
        "history": context.get("may_study") and history_link(context, show="mistakes"),
        "may_replay": may_replay(reader, player),
        "player": player,
    }


def _accuracy_chart(report: coaching.CoachReport) -> LineChart:
    """A dot for each stretch of rounds, on a scale from a round figure below the worst to 100%."""
    points = evenly_spaced(stretch.accuracy for stretch in report.trend)
    lowest = min(floor(min(point.y for point in points) * 10) * 10, 90)
    return LineChart(
        description=(
            f"Accuracy went from {accuracy(points[0].y)} to {accuracy(points[-1].y)}. "
            "The figures follow in a table."
        ),
        lines=[Line(points)],
        dots=[Dot(point, name=accuracy(point.y)) for point in points],
        grid=[Level(level / 100, f"{level}%") for level in (lowest, (100 + lowest) // 2, 100)],
        x_labels=["First decision", f"{ordinal(report.total.decisions)} decision"],
    )
