"""The lobby, and the ways from it to a table."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from tables.engine.describe import highlights
from tables.engine.errors import RefusalError
from tables.engine.rules import RULE_SETS
from tables.forms.rules import form_values
from tables.forms.tables import NewTableForm
from tables.models import Player, TableKind
from tables.reports.lobby import public_tables, tables_of
from tables.services import seating
from tables.views.visitors import player_of


def lobby(request: HttpRequest) -> HttpResponse:
    """The three games, the player's own tables, and the public ones."""
    player = request.user if isinstance(request.user, Player) else None
    balances = dict(player.bankrolls.values_list("currency", "balance")) if player else {}
    games = [
        (rules, highlights(rules), balances.get(rules.currency, rules.currency.opening))
        for rules in RULE_SETS.values()
    ]
    context = {
        "games": games,
        "my_tables": tables_of(player) if player else [],
        "public_tables": public_tables(),
    }
    return render(request, "lobby/lobby.html", context)


def play(request: HttpRequest) -> HttpResponse:
    """Seat the player at their own table, or at a new demo table.

    A visitor's choice comes back in the address, once they have logged in.
    """
    rules = RULE_SETS.get(request.POST.get("rules") or request.GET.get("rules", ""))
    is_demo = "demo" in request.POST
    if rules is None:
        return redirect("lobby")
    if not request.user.is_authenticated:
        return redirect_to_login("/" if is_demo else reverse("play", query={"rules": rules.key}))
    find_table = seating.demo_table if is_demo else seating.own_table
    try:
        table = find_table(player=player_of(request), rules=rules)
    except RefusalError as refusal:
        messages.error(request, str(refusal))
        return redirect("lobby")
    return redirect(table)


@login_required
def new_table(request: HttpRequest) -> HttpResponse:
    """Let a host choose the rules and open a table."""
    opening = request.method == "POST"
    usual = {"kind": TableKind.PUBLIC.value, "allows_hints": "on"}
    form = NewTableForm(request.POST if opening else {**usual, **request.GET.dict()})
    if opening and form.is_valid():
        try:
            table = seating.open_table(
                host=player_of(request),
                rules=form.chosen,
                kind=form.cleaned_data["kind"],
                allows_hints=form.cleaned_data["allows_hints"],
            )
        except RefusalError as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(table)
    presets = {key: form_values(rules) for key, rules in RULE_SETS.items()}
    return render(request, "lobby/new_table.html", {"form": form, "presets": presets})
