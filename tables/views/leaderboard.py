"""The leaderboard."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from tables.engine.rules import RULE_SETS
from tables.forms.filters import FIRST_DAY, BoardFilter
from tables.models import Player
from tables.models.summaries import week_of
from tables.reports.accuracy import FEWEST_DECISIONS, accuracy_board
from tables.reports.leaderboard import FEWEST_ROUNDS, leaderboard, place_of

WEEK = timedelta(weeks=1)


@require_safe
def leaderboard_page(request: HttpRequest) -> HttpResponse:
    """One board. Any part of the address that makes no sense is explained, and left out."""
    form, this_week = BoardFilter(request.GET), week_of(timezone.now())
    status = 200 if form.is_valid() else 400
    rules = RULE_SETS[form.cleaned_data.get("rules") or next(iter(RULE_SETS))]
    week = form.cleaned_data.get("week", this_week)
    by_accuracy = form.cleaned_data.get("by") == "accuracy"
    board = accuracy_board if by_accuracy else leaderboard
    context: dict[str, Any] = {
        "form": form,
        "rule_sets": RULE_SETS.values(),
        "rules": rules,
        "week": week,
        "by_accuracy": by_accuracy,
        "rows": board(rules_key=rules.key, week=week),
        "fewest_rounds": FEWEST_ROUNDS,
        "fewest_decisions": FEWEST_DECISIONS,
        "is_open": week in (None, this_week),
    }
    if week:
        context["sunday"] = week + timedelta(days=6)
        context["earlier"] = str(week - WEEK) if week > FIRST_DAY else None
        context["later"] = str(week + WEEK) if week < this_week else None
    if isinstance(request.user, Player) and not by_accuracy:
        context["place"] = place_of(request.user, rules_key=rules.key, week=week)
    return render(request, "players/leaderboard.html", context, status=status)
