"""The page of a table. Its socket does the rest."""

import json

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from tables.engine.cards import Rank, Suit
from tables.engine.describe import describe
from tables.felt.page import felt_context
from tables.felt.picture import Picture
from tables.forms.rules import rules_query
from tables.models import Table
from tables.models.live_table import LiveTable
from tables.services.chat import why_silenced
from tables.views.links import link_for_others
from tables.views.visitors import player_of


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
    frame = json.loads(Picture.of(live).frame_for(player.pk))
    context = felt_context(rules, frame) | {
        "code": code,
        "mode": table.mode,
        "no_chat": why_silenced(table, player),
        "rule_lines": describe(rules),
        "strategy_url": reverse("strategy", query=rules_query(rules)),
        "ranks": list(Rank),
        "suits": list(Suit),
        "link": link_for_others(request, table.get_absolute_url()),
    }
    return render(request, "table/table.html", context)


@never_cache
def connection(request: HttpRequest) -> JsonResponse:
    """Tell a page whose socket is down that the site is back, and whether its login holds."""
    return JsonResponse({"logged_in": request.user.is_authenticated})
