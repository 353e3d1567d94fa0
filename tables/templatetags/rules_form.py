"""The one rules form in templates: `{% load rules_form %}`."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from django import template

from tables.engine.describe import summary
from tables.engine.rules import CUSTOM, NAMED_RULES, Rules
from tables.forms.rules import BET_FIELDS, GROUPS, RulesForm, form_values, rules_query
from tables.reports.grades import known_edge
from tables.views.my_game import chosen_game

register = template.Library()


class Offer(NamedTuple):
    """A named rule set on the form. The page's script asks for an edge that is not known yet."""

    rules: Rules
    summary: str
    edge: float | None


class Tab(NamedTuple):
    """A link to the same page under other rules."""

    name: str
    query: str
    is_current: bool
    is_mine: bool


@register.inclusion_tag("rules/chooser.html")
def rules_chooser(form: RulesForm, bets: bool = True, presets: bool = True) -> dict[str, Any]:
    """The fields of a `RulesForm`, to go inside a page's own <form>."""
    groups = [
        (group.value, [form[name] for name in names])
        for group, names in GROUPS.items()
        if bets or names != BET_FIELDS
    ]
    named = NAMED_RULES.values() if presets else ()
    usual = form_values(form.base)
    fields = [field for _, group in groups for field in group]
    return {
        "form": form,
        "bets": bets,
        "offers": [Offer(rules, summary(rules), known_edge(rules)) for rules in named],
        "groups": groups,
        "is_open": any(field.errors or field.value() != usual[field.name] for field in fields),
        "values": {key: form_values(rules) for key, rules in NAMED_RULES.items()},
    }


@register.inclusion_tag("rules/study.html", takes_context=True)
def study_rules(
    context: template.Context, form: RulesForm, button: str = "Use these rules", **kept: Any
) -> dict[str, Any]:
    """The top of a page that works for any rules: tabs, and the folded form to adjust them.

    `kept` holds other parts of the page's query, which a change of rules leaves as they are.
    """
    request = context["request"]
    mine, chosen = chosen_game(request), form.chosen if form.is_valid() else None
    kept = {name: value for name, value in kept.items() if value}
    offered = [*([mine] if mine and mine.key == CUSTOM else []), *NAMED_RULES.values()]
    tabs = [
        Tab(
            "My game" if rules.key == CUSTOM else rules.name,
            urlencode(rules_query(rules) | kept),
            rules == chosen,
            rules == mine and rules.key != CUSTOM,
        )
        for rules in offered
    ]
    return {
        "request": request,
        "csrf_token": context.get("csrf_token"),
        "form": form,
        "button": button,
        "tabs": tabs,
        "kept": kept,
        "is_valid": chosen is not None,
        "is_mine": chosen == mine,
        "is_adjusted": not any(tab.is_current for tab in tabs),
    }
