"""A player's hand history and its exports, for them, a bot's owner and staff who may view plays."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.accounts.models import Player
from tables.accounts.visitors import may_replay
from tables.coach.cells import Cell
from tables.common.downloads import download
from tables.history import exports
from tables.history.forms import HistoryFilter
from tables.history.models.plays import Play
from tables.history.queries.grades import mistakes_in
from tables.history.queries.plays import boxes_in, has_more_than, history_page, with_titles
from tables.history.queries.selection import has_side_bets
from tables.history.views.players import find_player, may_study

OLDEST = "start"


@never_cache
@require_safe
@login_required
def history(request: HttpRequest, name: str) -> HttpResponse:
    """A page of plays. `before` or `after` names the round or the box that it is next to."""
    return _history(request, _owner(request, name), HistoryFilter(request.GET))


@require_safe
@login_required
def export(request: HttpRequest, name: str, *, extension: str) -> HttpResponseBase:
    """The rounds that the same filters select, as CSV or JSON Lines."""
    player, form = _owner(request, name), HistoryFilter(request.GET)
    if form.is_valid() and has_more_than(player, form.selection(), exports.MOST_ROUNDS):
        most = f"{exports.MOST_ROUNDS:,}"
        form.add_error(None, f"One file holds at most {most} rounds. Choose a shorter period.")
    if form.errors:
        return _history(request, player, form)
    if extension == "csv":
        lines = exports.csv_lines(exports.hand_rows(player, form.selection()))
        content_type = "text/csv; charset=utf-8"
    else:
        lines = exports.json_lines(exports.round_rows(player, form.selection()))
        content_type = "application/jsonl"
    filename = f"blackjack-{player.username}.{extension}"
    return download(lines, filename=filename, content_type=content_type)


def _owner(request: HttpRequest, name: str) -> Player:
    """The player whose history this is, if the reader may see it."""
    player = find_player(request, name)
    if not may_study(request, player):
        whom = "the bot's owner" if player.is_bot else "its player"
        raise PermissionDenied(f"A hand history is open only to {whom}.")
    return player


def _history(request: HttpRequest, player: Player, form: HistoryFilter) -> HttpResponse:
    """The page, with the rounds that the form selects or with its errors."""
    if not has_side_bets(player):
        form.hide_side_bets()
    context: dict[str, Any] = {
        "player": player,
        "is_own": request.user == player,
        "may_study": True,
        "may_replay": may_replay(request.user, player),
        "form": form,
    }
    if form.is_valid():
        selection, after = form.selection(), request.GET.get("after", "")
        cursor = "" if after == OLDEST else after or request.GET.get("before", "")
        beyond = _play_at(cursor, player, forwards=bool(after)) if cursor else None
        page = history_page(player, selection, beyond=beyond, forwards=bool(after))
        mistakes = mistakes_in(play.pk for play in page.plays)
        context |= {
            "page": page,
            "rows": [(play, mistakes.get(play.pk)) for play in with_titles(page.plays)],
            "cell": Cell.from_key(selection.cell) if selection.cell else None,
            "is_filtered": form.has_changed() or beyond is not None,
            "is_narrowed": bool(set(form.changed_data) - {"show", "hand"}),
            "oldest": OLDEST,
            "by_cost": selection.only_mistakes,
        }
    return render(request, "history/history.html", context, status=400 if form.errors else 200)


def _play_at(cursor: str, player: Player, *, forwards: bool) -> Play:
    """The player's box that a link names. A link to a whole round leads past all of its boxes."""
    round_id = cursor.partition("-")[0]
    is_id = round_id.isascii() and round_id.isdigit() and len(round_id) < 19
    boxes = boxes_in(int(round_id), player.pk) if is_id else []
    named = [play for play in boxes if cursor in (round_id, play.cursor)]
    if not named:
        raise Http404
    return named[-1 if forwards else 0]
