"""The leaderboard."""

from datetime import UTC, datetime, time, timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.accounts.models import Player
from tables.engine.rules import CLASSIC, NAMED_RULES
from tables.history.forms import FIRST_DAY, BoardFilter
from tables.history.models.summaries import week_of
from tables.history.queries.leaderboards import (
    FEWEST_DECISIONS,
    FEWEST_ROUNDS,
    accuracy_board,
    accuracy_place,
    leaderboard,
    place_of,
)
from tables.history.queries.selection import usual_named_game
from tables.strategy.my_game import chosen_game

WEEK = timedelta(weeks=1)


@never_cache
@require_safe
def leaderboard_page(request: HttpRequest) -> HttpResponse:
    """One board, by default that of the reader's game. A bad parameter is explained and ignored."""
    form, this_week = BoardFilter(request.GET), week_of(timezone.now())
    status = 200 if form.is_valid() else 400
    reader = request.user if isinstance(request.user, Player) else None
    key = form.cleaned_data.get("rules") or (usual_named_game(reader) if reader else None)
    rules = NAMED_RULES.get(key or (chosen_game(request) or CLASSIC).key, CLASSIC)
    week = form.cleaned_data.get("week", this_week)
    by_accuracy = form.cleaned_data.get("by") == "accuracy"
    board = accuracy_board if by_accuracy else leaderboard
    context: dict[str, Any] = {
        "form": form,
        "rule_sets": NAMED_RULES.values(),
        "rules": rules,
        "week": week,
        "by_accuracy": by_accuracy,
        "rows": board(rules_key=rules.key, week=week),
        "fewest_rounds": FEWEST_ROUNDS,
        "fewest_decisions": FEWEST_DECISIONS,
        "week_begins": datetime.combine(week or this_week, time(), UTC),
        "is_open": week in (None, this_week),
    }
    if week:
        context["sunday"] = week + timedelta(days=6)
        context["earlier"] = str(week - WEEK) if week > FIRST_DAY else None
        context["later"] = str(week + WEEK) if week < this_week else None
    if reader:
        place = accuracy_place if by_accuracy else place_of
        context["place"] = place(reader, rules_key=rules.key, week=week)
    return render(request, "history/leaderboard.html", context, status=status)
