"""The pages that explain the game."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tables.engine.describe import describe
from tables.engine.money import Currency
from tables.engine.rules import MAX_SEATS, RULE_SETS


def rules_page(request: HttpRequest) -> HttpResponse:
    """The rules, written from the rule data."""
    columns = [[(rules, line) for line in describe(rules)] for rules in RULE_SETS.values()]
    context = {
        "rule_sets": RULE_SETS.values(),
        "rows": zip(*columns, strict=True),
        "chips": Currency.CHIPS.amount(Currency.CHIPS.opening),
        "seats": MAX_SEATS,
        "bet_seconds": settings.BET_SECONDS,
        "decision_seconds": settings.DECISION_SECONDS,
    }
    return render(request, "rules.html", context)


def fairness_page(request: HttpRequest) -> HttpResponse:
    """What verifying a shoe proves, and what it does not."""
    return render(request, "shoes/fairness.html")
