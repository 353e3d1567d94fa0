"""A player's profile: their rating, accuracy and next step, then their events and their tables."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.accounts.models import Player
from tables.accounts.visitors import answers_for
from tables.history.queries.coaching import graded_at_tables
from tables.history.views.players import find_player, may_study, statistics_context
from tables.learning.counting.progress import course_progress
from tables.learning.drill.queries import rating_chart, rating_of
from tables.learning.next_step import next_step
from tables.strategy.my_game import my_game
from tables.tournaments.queries.profile import Decisions, EntryPage, decisions_of, entry_page

ENTRIES_ON_PROFILE = 6
ENTRIES_A_PAGE = 30


@never_cache
@require_safe
def profile_page(request: HttpRequest, name: str) -> HttpResponse:
    """The profile. Weak spots give away an open deal's hands, so only their player sees them."""
    player = _open_to_reader(request, name)
    is_own, rating = request.user == player, rating_of(player)
    # A club knows its members' bots by name, and a bot's homework is its owner's mark.
    with_clubs = not player.is_bot or may_study(request, player)
    at_tables, in_events = graded_at_tables(player), decisions_of(player, with_clubs=with_clubs)
    context = _heading(request, player) | statistics_context(request, player)
    context |= {
        "rating": rating,
        "rating_chart": rating_chart(rating),
        "decisions": Decisions(
            at_tables.decisions + in_events.made, at_tables.mistakes + in_events.mistakes
        ),
        "step": next_step(request, my_game(request), rating) if is_own else None,
        "course": course_progress(request) if is_own else None,
        "entries": _entries(request, player, most=ENTRIES_ON_PROFILE),
    }
    status = 400 if context["form"].errors else 200
    return render(request, "home/profile/profile.html", context, status=status)


@never_cache
@require_safe
def entries_page(request: HttpRequest, name: str) -> HttpResponse:
    """A page of a player's tournaments, homework and daily deals, older than the entry `before`."""
    player, before = _open_to_reader(request, name), request.GET.get("before") or "0"
    if not (before.isascii() and before.isdigit() and len(before) < 19):
        raise Http404
    page = _entries(request, player, most=ENTRIES_A_PAGE, before=int(before))
    context = _heading(request, player) | {"entries": page, "has_newer": bool(int(before))}
    return render(request, "home/profile/entries.html", context)


def _entries(request: HttpRequest, player: Player, *, most: int, before: int = 0) -> EntryPage:
    """A player's entries. A bot's owner sees all, but no link, which would open their own entry."""
    page = entry_page(player, is_own=answers_for(request.user, player), most=most, before=before)
    if not player.is_bot:
        return page
    return page._replace(lines=[line._replace(address="") for line in page.lines])


def _open_to_reader(request: HttpRequest, name: str) -> Player:
    """The player of a name, unless their page is kept from the reader."""
    player = find_player(request, name)
    if player.is_private and not may_study(request, player):
        who = "This bot's owner keeps its" if player.is_bot else "This player keeps their"
        raise PermissionDenied(f"{who} page private.")
    return player


def _heading(request: HttpRequest, player: Player) -> dict[str, Any]:
    """What the name and the tabs above each of a player's pages need."""
    is_own = request.user == player
    return {"player": player, "is_own": is_own, "may_study": may_study(request, player)}
