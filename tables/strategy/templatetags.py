"""The rules form, counts and the coach's figures in templates: `{% load strategy %}`."""

from decimal import Decimal
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django import template

from tables.coach.chart import edge_percent
from tables.coach.drills import DrillAnswer
from tables.coach.explanations import correction
from tables.coach.grade import Grade
from tables.coach.own_system import OwnSystem
from tables.coach.sheet import index_code
from tables.coach.systems import HI_LO, signed
from tables.engine.money import Currency
from tables.engine.rules import CUSTOM, NAMED_RULES, Rules
from tables.strategy.charts import known_edge
from tables.strategy.games import GAMES
from tables.strategy.links import write_cells
from tables.strategy.my_game import adjusted_game
from tables.strategy.my_system import chosen_count, system_address
from tables.strategy.rules_form import BET_FIELDS, GROUPS, RulesForm, form_values, rules_query

register = template.Library()


class RulesCard(NamedTuple):
    """A named rule set on the form. The page's script asks for an edge that is not known yet."""

    rules: Rules
    about: str
    edge: float | None


class Tab(NamedTuple):
    """A link to the same page under other rules."""

    name: str
    query: str
    is_current: bool


@register.inclusion_tag("strategy/rules_form/chooser.html")
def rules_chooser(form: RulesForm, bets: bool = True, presets: bool = True) -> dict[str, Any]:
    """The fields of a `RulesForm`, to go inside a page's own <form>."""
    groups = [
        (group.value, [form[name] for name in names])
        for group, names in GROUPS.items()
        if bets or names != BET_FIELDS
    ]
    named = GAMES.items() if presets else ()
    usual = form_values(form.base)
    fields = [field for _, group in groups for field in group]
    return {
        "form": form,
        "bets": bets,
        "offers": [RulesCard(rules, about, known_edge(rules)) for rules, about in named],
        "groups": groups,
        "is_open": any(field.errors or field.value() != usual[field.name] for field in fields),
        "values": {key: form_values(rules) for key, rules in NAMED_RULES.items()},
    }


@register.inclusion_tag("strategy/rules_form/study.html", takes_context=True)
def study_rules(
    context: template.Context, form: RulesForm, button: str = "Use these rules", **kept: Any
) -> dict[str, Any]:
    """The top of a page that works for any rules: tabs, and the folded form to adjust them.

    `kept` holds other parts of the page's query, which a change of rules leaves as they are.
    """
    request = context["request"]
    mine, chosen = adjusted_game(request), form.chosen if form.is_valid() else None
    kept = {name: value for name, value in kept.items() if value}
    # Two adjusted games may have one name, so one is offered: the page's, or else the reader's.
    adjusted = [rules for rules in (chosen, mine) if rules and rules.key == CUSTOM]
    tabs = [
        Tab(
            rules.title,
            urlencode((form.query if rules == chosen else rules_query(rules)) | kept),
            rules == chosen,
        )
        for rules in (*GAMES, *adjusted[:1])
    ]
    return {
        "request": request,
        "csrf_token": context.get("csrf_token"),
        "form": form,
        "button": button,
        "tabs": tabs,
        "kept": kept,
    }


@register.inclusion_tag("strategy/system_line.html", takes_context=True)
def system_line(context: template.Context, own: OwnSystem, rules: Rules) -> dict[str, Any]:
    """A counting system in a few words, with a link to change it and come back."""
    ramp, edited = own.ramp, len(own.edits)
    bets = f"{ramp.smallest:g} to " * (ramp.smallest < ramp.largest) + f"{ramp.largest:g}"
    about = f"Bets of {bets} unit{'s' * (ramp.largest != 1)}"
    about += f" on up to {ramp.most_boxes} boxes" * (ramp.most_boxes > 1)
    about += f", {edited} {'index' if edited == 1 else 'indices'} edited" * bool(edited)
    # Without the query, the page opens on whatever has been saved by then.
    back = f"{context['request'].path}?{urlencode(rules_query(rules))}"
    return {"own": own, "about": about, "address": system_address(rules, own.count, back)}


@register.simple_tag(takes_context=True)
def my_count_name(context: template.Context) -> str:
    """The name of the reader's count."""
    return (chosen_count(context["request"]) or HI_LO).name


register.filter("count", signed)
register.filter("index_code", index_code)


@register.filter
def chance(share: float) -> str:
    """A chance to a tenth of a percent."""
    return f"{share:.1%}"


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
def corrected(wrong: Grade | DrillAnswer, rules: Rules) -> str:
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


@register.inclusion_tag("strategy/bar.html")
def signed_bar(amount: float | Decimal, largest: float | Decimal) -> dict[str, Any]:
    """A bar to the left of a middle line for a loss, or to its right for a gain."""
    width = 50 * min(abs(float(amount)) / (float(largest) or 1), 1)
    return {"x": f"{50 - width if amount < 0 else 50:.1f}", "width": f"{width:.1f}", "of": amount}
