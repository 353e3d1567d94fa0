"""The page of the path."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.learning.drill.services import mastery_of
from tables.learning.path import next_part, path_parts
from tables.strategy.charts import chart_for
from tables.strategy.my_game import my_game
from tables.strategy.rules_form import rules_query
from tables.strategy.solver_client import CoachUnavailableError


@never_cache
@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    """The path, with the reader's progress on the chart of their last rules."""
    rules = my_game(request)
    try:
        mastery = mastery_of(request, rules, chart_for(rules))
    except CoachUnavailableError as error:
        return render(request, "learning/path.html", {"error": error}, status=503)
    path = path_parts(request, rules, mastery)
    context = {"rules": rules, "query": rules_query(rules), "path_parts": path}
    return render(request, "learning/path.html", context | {"next_part": next_part(path)})
