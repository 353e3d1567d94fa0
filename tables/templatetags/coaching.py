"""The coach in templates: `{% load coaching %}`."""

from datetime import datetime
from decimal import Decimal
from math import floor
from typing import Any

from django import template
from django.contrib.humanize.templatetags.humanize import ordinal
from django.urls import reverse

from tables.coach.corrections import correction
from tables.coach.drills import Answer
from tables.coach.edge import edge_percent
from tables.coach.grade import Grade
from tables.common.line_chart import Dot, Level, Line, LineChart, evenly_spaced
from tables.engine.money import Currency
from tables.engine.rules import Rules
from tables.forms.drill import drill_address, write_cells
from tables.forms.rules import rules_query
from tables.models import Player
from tables.reports import coaching
from tables.templatetags.figures import history_link
from tables.views.visitors import may_open_any_round

register = template.Library()
register.filter("edge", edge_percent)
register.filter("cell_list", write_cells)


@register.filter
def fine_money(amount: float | Decimal, currency: str) -> str:
    """An average amount, which need not be whole: $1.25 or 0.40 credits."""
    sign, figure = "−" if round(float(amount), 2) < 0 else "", f"{abs(amount):.2f}"
    return f"{sign}${figure}" if currency == Currency.DOLLARS else f"{sign}{figure} {currency}"


@register.filter
def cost(amount: float, currency: str) -> str:
    """What mistakes cost, which is never shown as nothing: $1.25, or under $0.01."""
    return f"under {fine_money(0.01, currency)}" if amount < 0.005 else fine_money(amount, currency)


@register.filter
def corrected(wrong: Grade | Answer, rules: Rules) -> str:
    """The best move in place of a mistake, and why it is better."""
    return correction(wrong.cell, wrong.move, wrong.chart_move, wrong.advice, rules)


@register.filter
def fine_signed(amount: float | Decimal, currency: str) -> str:
    """An average gain or loss, such as +$1.25."""
    return ("+" if round(float(amount), 2) > 0 else "") + fine_money(amount, currency)


@register.filter
def move_value(value: float) -> str:
    """What a move wins for each unit bet, such as −0.540."""
    return f"{value:+.3f}".replace("-", "−") if round(value, 3) else "0.000"


@register.filter
def accuracy(share: float) -> str:
    """A share of right decisions, which is never rounded up to 100%."""
    return "100%" if share == 1 else f"{min(share, 0.999):.1%}"


@register.filter
def drill_url(habit: coaching.Habit) -> str:
    """The drill that begins with a recurring mistake, under the rules that it was made under."""
    return reverse("drill", query={**rules_query(habit.rules), "cell": habit.cell.key})


@register.filter
def practice_url(report: coaching.CoachReport) -> str:
    """The drill of a report's costliest mistakes, under the rules of the first of them."""
    rules = report.habits[0].rules if report.habits else report.blunders[0].rules
    return drill_address(rules, report.to_practise)


@register.inclusion_tag("coach/bar.html")
def signed_bar(amount: float | Decimal, largest: float | Decimal) -> dict[str, Any]:
    """A bar to the left of a middle line for a loss, or to its right for a gain."""
    width = 50 * min(abs(float(amount)) / (float(largest) or 1), 1)
    return {"x": f"{50 - width if amount < 0 else 50:.1f}", "width": f"{width:.1f}", "of": amount}


@register.inclusion_tag("coach/report.html", takes_context=True)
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
        "graph": _accuracy_chart(report) if len(report.trend) > 1 else None,
        "largest": max(map(abs, report.parts)),
        "many_waiting": report.waiting == coaching.MOST_WAITING_COUNTED,
        "is_own": reader == player,
        "history": context.get("may_study") and history_link(context, show="mistakes"),
        "may_replay": reader == player or may_open_any_round(reader),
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
