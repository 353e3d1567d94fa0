"""The page of a table. Its socket does the rest."""

import json

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from tables.engine.cards import Rank, Suit
from tables.engine.describe import describe
from tables.engine.inputs import INSURANCE_MOVES, Move
from tables.engine.legal import HAND_MOVES
from tables.forms.rules import rules_query
from tables.live.felt import CHIPS
from tables.live.frames import Picture
from tables.live.release import release
from tables.models import Table
from tables.models.live_table import LiveTable
from tables.services.deadlines import CARD_MILLISECONDS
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
    context = {
        "code": code,
        "release": release(),
        "is_demo": table.is_demo,
        "rules": rules,
        "rule_lines": describe(rules),
        "frame": json.loads(Picture.of(live).frame_for(player_of(request).pk)),
        "moves": [move for move in HAND_MOVES if move is not Move.SURRENDER or rules.surrender],
        "insurance_moves": INSURANCE_MOVES,
        "chips": [chip for chip in CHIPS if chip % rules.bet_step == 0][:6],
        "strategy_url": reverse("strategy", query=rules_query(rules)),
        "ranks": list(Rank),
        "suits": list(Suit),
        "card_milliseconds": CARD_MILLISECONDS,
        "link": request.build_absolute_uri(table.get_absolute_url()),
    }
    return render(request, "table/table.html", context)
