"""Making a tournament: a first one, one like another, the next one, or a club's."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from tables.accounts.memberships import MEMBERS_ONLY, check_may_read, membership
from tables.accounts.models import Player
from tables.accounts.visitors import player_of
from tables.engine.errors import RefusalError
from tables.strategy.my_game import my_game
from tables.strategy.rules_form import RulesForm, query_without_limits
from tables.tournaments import limits
from tables.tournaments.forms import ClubLiveForm, HomeworkForm, LiveForm, TournamentForm
from tables.tournaments.models import Kind, Tournament
from tables.tournaments.services import grading, organising, play_again
from tables.tournaments.views.index import find_own

OPENED_ALREADY = "The next tournament had been opened already, so its settings stand."


@login_required
def new_tournament(request: HttpRequest) -> HttpResponse:
    """Choose the settings, and open it.

    `like` takes them from an earlier tournament, and `after` also brings its players along.
    """
    player, sent = player_of(request), request.POST if request.method == "POST" else None
    after = find_own(request, code) if (code := _parameter(request, "after")) else None
    if after and after.next_code:
        messages.info(request, OPENED_ALREADY)
        return redirect("tournament", after.next_code)
    if after and not (after.is_live and after.has_ended):
        return redirect(after)
    like = after or Tournament.objects.filter(code=_parameter(request, "like")).first()
    check_may_read(like.club_id if like else None, player.pk)
    is_live = like.is_live if like else request.GET.get("kind") != Kind.HOMEWORK
    club = _club_for(request, after, like)
    if club and not is_live:
        return redirect("club_new_assignment", club.code)
    initial = TournamentForm.settings_of(like) if like else {"name": _name(player, club, is_live)}
    form = (ClubLiveForm if club else LiveForm if is_live else HomeworkForm)(sent, initial=initial)
    rules_form = RulesForm(sent or query_without_limits(like.rules if like else my_game(request)))
    if all([form.is_valid(), rules_form.is_valid()]):
        try:
            tournament = form.tournament(rules_form.chosen)
            tournament.club = club
            return redirect(_open(tournament, player, after))
        except RefusalError as refusal:
            form.add_error(None, str(refusal))
    context = {"form": form, "rules_form": rules_form, "is_live": is_live, "limits": limits}
    return render(request, "tournaments/new.html", context | {"club": club, "after": after})


def _open(tournament: Tournament, organiser: Player, after: Tournament | None) -> Tournament:
    """Store a tournament, as the next one if it comes after another."""
    if after:
        return play_again.open_next(code=after.code, player_id=organiser.pk, changed=tournament)
    organising.create(tournament, organiser)
    grading.prepare(tournament.rules)
    return tournament


def _parameter(request: HttpRequest, name: str) -> str:
    """A code in the query, as it can be looked up."""
    return request.GET.get(name, "").replace("\0", "").lower()


def _club_for(request: HttpRequest, after: Tournament | None, like: Tournament | None) -> Any:
    """The club that is to hold it, if any. A leader's copy of a club's stays the club's."""
    player = player_of(request)
    if "club" in request.GET and not after:
        code = _parameter(request, "club")
        named = Q(club__code=code) | Q(club__former_codes__code=code)
        row = player.memberships.filter(named).select_related("club").first()
        own = row and membership(row.club_id, player.pk)
        if not (row and own):
            raise PermissionDenied(MEMBERS_ONLY)
        club = row.club
        if not own.is_leader:
            raise PermissionDenied(f"Only the {club.kind}'s {club.leader_word}s may open this.")
    elif like and like.club and like.is_organised_by(player.pk):
        club = like.club
    else:
        return None
    if club.archived_at:
        raise PermissionDenied(organising.ARCHIVED)
    return club


def _name(organiser: Player, club: Any, is_live: bool) -> str:
    """The name that is offered. It reaches everyone who is sent the link."""
    if club:
        return "Class tournament" if club.is_class else "Club night"
    whose = "Blackjack" if organiser.is_private else f"{organiser.username}'s"
    return f"{whose} {'tournament' if is_live else 'homework'}"
