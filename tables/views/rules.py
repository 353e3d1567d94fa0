"""The pages that explain the game."""

from dataclasses import replace

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tables.engine.describe import RuleLine, describe
from tables.engine.money import Currency
from tables.engine.rules import MAX_SEATS, PRESETS, RULE_SETS, STRIP, Rules
from tables.forms.rules import BET_FIELDS


def rules_page(request: HttpRequest) -> HttpResponse:
    """The rules, written from the rule data."""
    columns = [[(rules, line) for line in describe(rules)] for rules in RULE_SETS.values()]
    context = {
        "rule_sets": RULE_SETS.values(),
        "rows": zip(*columns, strict=True),
        "presets": [(rules, _changes_to_strip(rules)) for rules in PRESETS.values()],
        "chips": Currency.CHIPS.amount(Currency.CHIPS.opening),
        "seats": MAX_SEATS,
        "bet_seconds": settings.BET_SECONDS,
        "decision_seconds": settings.DECISION_SECONDS,
    }
    return render(request, "rules.html", context)


def _changes_to_strip(preset: Rules) -> list[RuleLine]:
    """How a preset's play differs from Strip's. All presets share their money and limits."""
    same_money = {name: getattr(preset, name) for name in ("currency", *BET_FIELDS)}
    usual = describe(replace(STRIP, **same_money))
    return [line for line in describe(preset) if line not in usual]


def fairness_page(request: HttpRequest) -> HttpResponse:
    """What verifying a shoe proves, and what it does not."""
    return render(request, "shoes/fairness.html")
