"""A table's page, and the page where a host opens one."""

import json

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import NoReverseMatch, reverse
from django.views.decorators.cache import never_cache

from tables.accounts.guest_names import typed_name
from tables.accounts.models import SiteSettings
from tables.accounts.visitors import player_of
from tables.bank.services import check_can_afford_minimum
from tables.common.links import link_for_others
from tables.engine.cards import Rank, Suit
from tables.engine.describe import describe
from tables.engine.errors import RefusalError
from tables.felt.page import felt_context
from tables.play.access import check_may_watch
from tables.play.admission.views import sent_to_wait
from tables.play.chat.services import why_silenced
from tables.play.forms import NewTableForm
from tables.play.frames.picture import Picture
from tables.play.live_table import LiveTable
from tables.play.models.tables import Table, TableKind
from tables.play.modes import mode_of
from tables.play.pupils import NO_PUBLIC_TABLES, Allowed
from tables.play.services import seating
from tables.strategy.my_game import my_game, remember
from tables.strategy.rules_form import rules_query


@never_cache
@login_required
def table_page(request: HttpRequest, code: str) -> HttpResponse:
    """The table, drawn from the same frame that its socket would send."""
    try:
        live = LiveTable.load(code)
    except Table.DoesNotExist:
        raise Http404 from None
    table, rules = live.table, live.table.rules
    player = player_of(request)
    check_may_watch(table, player)
    frame = json.loads(Picture.of(live).frame_for(player.pk))
    context = felt_context(rules, frame) | {
        "code": code,
        "mode": table.mode,
        "typed_name": typed_name(player),
        "club": table.club,
        "offers_bots": table.mode.seats_others and SiteSettings.current().bots_allowed,
        "allowed": Allowed.of(player),
        "no_chat": why_silenced(table, is_guest=player.is_guest, allowed=Allowed.of(player)),
        "rule_lines": describe(rules),
        "strategy_url": reverse("strategy", query=rules_query(rules)),
        "ranks": list(Rank),
        "suits": list(Suit),
        "link": link_for_others(request, table.get_absolute_url()),
    }
    return render(request, "play/table.html", context)


@never_cache
def connection(request: HttpRequest) -> JsonResponse:
    """Tell a page whose socket is down that the site is back, and whether its login holds."""
    return JsonResponse({"logged_in": request.user.is_authenticated})


@login_required
def new_table(request: HttpRequest) -> HttpResponse:
    """Let a host choose the rules and open a table."""
    opening, host = request.method == "POST", player_of(request)
    if "club" in request.GET:
        return _to_club_form(request)
    no_public = "" if host.may_use_public_tables else NO_PUBLIC_TABLES
    # A guest can't chat at a public table.
    kind = TableKind.LINK if host.is_guest or no_public else TableKind.PUBLIC
    usual = {"kind": kind.value, "allows_hints": "on"}
    if opening:
        form = NewTableForm(request.POST)
    else:
        form = NewTableForm({**usual, **request.GET.dict()}, my_game(request))
    if opening and no_public and request.POST.get("kind") == TableKind.PUBLIC:
        form.add_error(None, no_public)
    if opening and form.is_valid():
        try:
            return sent_to_wait(request, host) or redirect(_open(request, form))
        except RefusalError as refusal:
            form.add_error(None, str(refusal))
    return render(request, "play/new_table.html", {"form": form, "no_public": no_public})


def _to_club_form(request: HttpRequest) -> HttpResponse:
    """Pass `?club=<code>` on to the club, which knows who may open a table for it."""
    query = request.GET.copy()
    try:
        return redirect(reverse("club_new_table", args=query.pop("club")[-1:], query=query))
    except NoReverseMatch:
        raise Http404 from None


def _open(request: HttpRequest, form: NewTableForm) -> Table:
    """Open the table, unless its host could not bet there. A demo's rules are not remembered."""
    host, rules = player_of(request), form.chosen
    kind, hints = form.cleaned_data["kind"], form.cleaned_data["allows_hints"]
    mode = mode_of(kind)
    check_can_afford_minimum(rules, None if mode.money_is_pretend else host)
    if mode.money_is_pretend:
        return seating.table_for(player=host, rules=rules, mode=mode, allows_hints=hints)
    table = seating.open_table(host=host, rules=rules, kind=kind, **form.switches)
    remember(request, rules)
    return table
