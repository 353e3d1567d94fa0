"""The page where a host opens a table."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from tables.engine.errors import RefusalError
from tables.forms.tables import NewTableForm
from tables.models import Player, Table, TableKind
from tables.modes import mode_of
from tables.services import seating
from tables.services.means import check_minimum
from tables.views.my_game import my_game
from tables.views.visitors import player_of


@login_required
def new_table(request: HttpRequest) -> HttpResponse:
    """Let a host choose the rules and open a table."""
    opening, host = request.method == "POST", player_of(request)
    # A guest can't chat at a public table.
    kind = TableKind.LINK if host.is_guest else TableKind.PUBLIC
    usual = {"kind": kind.value, "allows_hints": "on"}
    if opening:
        form = NewTableForm(request.POST)
    else:
        form = NewTableForm({**usual, **request.GET.dict()}, my_game(request))
    if opening and form.is_valid():
        try:
            return redirect(_open(form, host))
        except RefusalError as refusal:
            form.add_error(None, str(refusal))
    return render(request, "lobby/new_table.html", {"form": form})


def _open(form: NewTableForm, host: Player) -> Table:
    """Open the table, unless its host could not bet there."""
    kind, hints = form.cleaned_data["kind"], form.cleaned_data["allows_hints"]
    check_minimum(form.chosen, None if mode_of(kind).money_is_pretend else host)
    return seating.open_table(host=host, rules=form.chosen, kind=kind, allows_hints=hints)
