"""The page on which a counter enters their system."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from tables.coach.count_range import TOP_BET, CountScale
from tables.coach.counts import POINTS, card_name
from tables.coach.own_system import OwnSystem
from tables.coach.ramps import table_bet
from tables.coach.sheet import TOP_INDICES
from tables.coach.systems import BACKWARD_TAGS, HI_LO, CountSystem, signed
from tables.engine.errors import Cause, RefusalError
from tables.engine.rules import Rules
from tables.strategy.charts import indices_for
from tables.strategy.forms import CountingForm, first_error
from tables.strategy.links import next_path
from tables.strategy.my_game import my_game
from tables.strategy.my_system import (
    SavedSystem,
    chosen_count,
    my_system,
    save_system,
    saved_counts,
    system_address,
)
from tables.strategy.rules_form import rules_query
from tables.strategy.system_forms import IndicesForm, SystemForm


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def my_system_page(request: HttpRequest) -> HttpResponse:
    """Show the count in the query, or else the reader's own, or save it."""
    form = CountingForm(request.GET, my_game(request))
    if not form.is_valid():
        context = {"form": form, "error": first_error(form)}
        return render(request, "strategy/my_system.html", context, status=400)
    page = _SystemPage(request, form.chosen, form.cleaned_data["count"])
    return page.save() or render(
        request, "strategy/my_system.html", page.context() | {"form": form}, status=page.status
    )


class _SystemPage:
    """The count, the ramp and the indices. They are sent together, so nothing typed is lost."""

    def __init__(self, request: HttpRequest, rules: Rules, count: CountSystem | None) -> None:
        """Bind to what was sent. The shoe may be too large for the count, or the solver busy."""
        self.request, self.rules, self.status, self.error = request, rules, 200, ""
        self.count = count or chosen_count(request) or HI_LO
        sent = request.POST if request.method == "POST" else None
        self.own: OwnSystem | None = None
        self.indices: IndicesForm | None = None
        self._has_indices = "has_indices" in request.POST
        try:
            self.own = my_system(request, rules, self.count)
            computed = indices_for(rules, self.count).ranked
            self.indices = IndicesForm(
                sent if self._has_indices else None, computed, self.own.edits
            )
        except RefusalError as refusal:
            self.error, self.status = str(refusal), 503 if refusal.code is Cause.BUSY else 200
        ramp = self.own.ramp if self.own else None
        self.system = SystemForm(sent, rules, self.count, ramp, saved_counts(request))

    def save(self) -> HttpResponse | None:
        """Save all that was sent and return to the page, or else save none of it."""
        request, system = self.request, self.system
        indices = self.indices if self._has_indices else None
        if not system.is_valid() or (self._has_indices and not (indices and indices.is_valid())):
            return None

        def change(own: OwnSystem) -> OwnSystem:
            """The system with all that was typed."""
            if self._is_correction(own) and self.own:
                own = replace(self.own, count=own.count)
            if indices:
                own = indices.reset(own) if "reset" in request.POST else indices.change(own)
            return system.change(own)

        try:
            save_system(request, self.rules, system.chosen, change)
        except RefusalError as refusal:
            system.add_error(None, str(refusal))
            return None
        is_left = system.chosen.key != self.count.key and self.own and not self._is_bare(self.own)
        kept = " The last count keeps its ramp and indices, for when you choose it again."
        messages.success(request, f"Saved: {system.chosen.title}.{kept * bool(is_left)}")
        return redirect(system_address(self.rules, system.chosen, next_path(request)))

    def _is_bare(self, own: OwnSystem) -> bool:
        """Whether a system has only its count."""
        return SavedSystem(own, self.rules.decks).is_untouched

    def _is_correction(self, new: OwnSystem) -> bool:
        """Whether own tags were changed so little that their ramp and indices still suit them."""
        if not self.own or self.count.is_named or new.count.is_named or not self._is_bare(new):
            return False
        return new.ramp == OwnSystem.starter(self.count, self.rules.decks).ramp

    def _warnings(self) -> Iterator[str]:
        """What is allowed, but is probably a slip."""
        count, decks = self.count, self.rules.decks
        if count.runs_backward:
            yield BACKWARD_TAGS
        spans = self.own.ramp.spans[1:] if self.own and not count.is_balanced else []
        if spans and (first := spans[0].step.true_count) > CountScale.of(count, decks).at(TOP_BET):
            yield (
                f"This ramp first changes at {signed(first)}, which a shoe that starts at "
                f"{signed(count.start(decks))} seldom reaches. If you start from another number, "
                "shift each count by the difference."
            )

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
            "warnings": list(self._warnings()),
            "changes_bets": self.own and self.own.ramp.is_changed_by(rules),
            "address": system_address(rules, count, next_path(self.request)),
            "back": next_path(self.request),
            "query": urlencode(rules_query(rules) | {"count": str(count)}),
            "tags": zip(map(card_name, POINTS), count.tags, strict=True),
            "start": count.start(rules.decks),
            "system_form": self.system,
            "spans": [(*span, money(table_bet(rules, span.step.units))) for span in spans],
            "indices_form": self.indices,
            "first_indices": shown,
            "other_indices": [field for field in fields if field not in shown],
        }
