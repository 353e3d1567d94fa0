"""The strategy chart, the house edge and the calculator."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from tables.coach.edge import edge_percent, edge_sentence
from tables.forms.rules import RulesForm
from tables.reports.grades import known_edge
from tables.services.charts import chart_for
from tables.services.solver import CoachUnavailableError


@require_safe
def edge(request: HttpRequest) -> HttpResponse:
    """The house edge of the rules in the query, for New table."""
    form = RulesForm(request.GET)
    if not form.is_valid():
        return JsonResponse({"error": first_error(form)}, status=400)
    try:
        known = known_edge(form.chosen)
        value = chart_for(form.chosen).house_edge if known is None else known
    except CoachUnavailableError as refusal:
        return JsonResponse({"error": str(refusal)}, status=503)
    return JsonResponse({"edge": edge_percent(value), "text": edge_sentence(value)})


def first_error(form: RulesForm) -> str:
    """The first thing wrong with some rules, with the name of its field."""
    name, errors = next(iter(form.errors.items()))
    return f"{form[name].label}: {errors[0]}" if name in form.fields else str(errors[0])
