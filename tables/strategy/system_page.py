"""The page on which a counter enters their system."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from tables.coach.counts import POINTS, card_name
from tables.coach.own_system import NO_EDITS, OwnSystem
from tables.coach.ramps import table_bet
from tables.coach.sheet import TOP_INDICES
from tables.coach.systems import HI_LO, CountSystem
from tables.engine.errors import Cause, RefusalError
from tables.engine.rules import Rules
from tables.strategy.charts import indices_for
from tables.strategy.forms import CountingForm, first_error
from tables.strategy.links import next_path
from tables.strategy.my_game import my_game
from tables.strategy.my_system import (
    chosen_count,
    my_system,
    save_system,
    saved_counts,
    system_address,
)
from tables.strategy.rules_form import rules_query
from tables.strategy.system_forms import IndicesForm, RampForm, TagsForm

# What each of the page's buttons saves.
TAGS, RAMP, INDICES, RESET = "tags", "ramp", "indices", "reset"


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def my_system_page(request: HttpRequest) -> HttpResponse:
    """Show the count in the query, or else the reader's own, or save one part of it."""
    form = CountingForm(request.GET, my_game(request))
    if not form.is_valid():
        context = {"form": form, "error": first_error(form)}
        return render(request, "strategy/my_system.html", context, status=400)
    page = _SystemPage(request, form.chosen, form.cleaned_data["count"])
    return page.save() or render(
        request, "strategy/my_system.html", page.context() | {"form": form}, status=page.status
    )


class _SystemPage:
    """The three forms. Each posts to an address that names its count, so none can go stale."""

    def __init__(self, request: HttpRequest, rules: Rules, count: CountSystem | None) -> None:
        """Bind the form that was sent. A count that the shoe is too large for has only its tags."""
        self.request, self.rules, self.status, self.error = request, rules, 200, ""
        self.count = count or chosen_count(request) or HI_LO
        self.tags = TagsForm(self._sent(TAGS), rules, self.count, saved_counts(request))
        self.own: OwnSystem | None = None
        self.ramp: RampForm | None = None
        self.indices: IndicesForm | None = None
        try:
            self.own = my_system(request, rules, self.count)
            self.ramp = RampForm(self._sent(RAMP), rules, self.own)
        except RefusalError as refusal:
            self.error = str(refusal)

    def save(self) -> HttpResponse | None:
        """Save the form that was sent, if it is valid, and return to the page."""
        request, rules, count = self.request, self.rules, self.count
        if self.tags.is_valid():
            save_system(request, rules, self.tags.chosen)
            return self._saved(self.tags.chosen, f"Your count is {self.tags.chosen.title}.")
        if self.ramp and self.ramp.is_valid():
            save_system(request, rules, count, self.ramp.change)
            return self._saved(count, "Your ramp is saved.")
        if self.own and self._sent(RESET):
            save_system(request, rules, count, lambda own: replace(own, edits=NO_EDITS))
            return self._saved(count, "Your indices are the computed ones again.")
        try:
            if self.own:
                computed = indices_for(rules, count).ranked
                self.indices = IndicesForm(self._sent(INDICES), computed, self.own.edits)
            if self.indices and self.indices.is_valid():
                save_system(request, rules, count, self.indices.change)
                return self._saved(count, "Your indices are saved.")
        except RefusalError as refusal:
            self.error, self.status = str(refusal), 503 if refusal.code is Cause.BUSY else 400
        return None

    def context(self) -> dict[str, Any]:
        """What the page shows."""
        rules, count = self.rules, self.count
        fields = list(self.indices or ())
        # An edited index stays in view, however little it gains.
        shown = [f for at, f in enumerate(fields) if at < TOP_INDICES or f.value() or f.errors]
        money = rules.currency.amount
        spans = self.own.ramp.spans if self.own else []
        return {
            "rules": rules,
            "count": count,
            "count_text": str(count),
            "own": self.own,
            "is_saved": count == chosen_count(self.request),
            "error": self.error,
            "address": system_address(rules, count, next_path(self.request)),
            "back": next_path(self.request),
            "query": urlencode(rules_query(rules) | {"count": str(count)}),
            "tags": zip(map(card_name, POINTS), count.tags, strict=True),
            "start": count.start(rules.decks),
            "tags_form": self.tags,
            "ramp_form": self.ramp,
            "spans": [(*span, money(table_bet(rules, span.step.units))) for span in spans],
            "indices_form": self.indices,
            "first_indices": shown,
            "other_indices": [field for field in fields if field not in shown],
        }

    def _sent(self, part: str) -> Any:
        """What was posted, if it was this part's button that sent it."""
        return self.request.POST if self.request.POST.get("part") == part else None

    def _saved(self, count: CountSystem, news: str) -> HttpResponse:
        """Say what was saved, on the page of that count."""
        messages.success(self.request, news)
        return redirect(system_address(self.rules, count, next_path(self.request)))
