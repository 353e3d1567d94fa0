"""Finding a tournament, by its code or on the front page, and making a new one."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from tables.accounts.memberships import check_may_read
from tables.accounts.visitors import player_of
from tables.common.links import link_for_others
from tables.engine.errors import RefusalError
from tables.engine.rules import Rules
from tables.strategy.my_game import my_game
from tables.strategy.rules_form import BET_FIELDS, RulesForm, rules_query
from tables.tournaments import limits
from tables.tournaments.forms import CodeForm, HomeworkForm, LiveForm, TournamentForm
from tables.tournaments.models import Kind, Tournament
from tables.tournaments.queries.loading import tournaments_of
from tables.tournaments.services import grading, organising


def find(request: HttpRequest, code: str) -> Tournament:
    """The tournament with this code, in either letter case. A club's is for its members alone."""
    with_owners = Tournament.objects.select_related("organiser", "club")
    tournament = get_object_or_404(with_owners, code=code.lower())
    check_may_read(tournament.club_id, request.user.pk)
    return tournament


def find_own(request: HttpRequest, code: str) -> Tournament:
    """A tournament that the reader organises."""
    tournament = find(request, code)
    if not tournament.is_organised_by(request.user.pk):
        raise PermissionDenied("Only the organiser may open this page.")
    return tournament


def link_to(request: HttpRequest, tournament: Tournament) -> str:
    """The one link that players are given."""
    return link_for_others(request, tournament.get_absolute_url())


@never_cache
def index(request: HttpRequest) -> HttpResponse:
    """Join by a code, or go to the daily deal, a new tournament or one of the reader's own."""
    form = CodeForm(request.GET if "code" in request.GET else None)
    if form.is_valid():
        return redirect(form.cleaned_data["code"])
    context = {"form": form, "listed": tournaments_of(request.user.pk)}
    return render(request, "tournaments/index.html", context)


@login_required
def new_tournament(request: HttpRequest) -> HttpResponse:
    """Choose the settings, which `like` takes from an earlier tournament, and open it."""
    player, sent = player_of(request), request.POST if request.method == "POST" else None
    like = Tournament.objects.filter(code=request.GET.get("like", "").replace("\0", "")).first()
    check_may_read(like.club_id if like else None, player.pk)
    is_live = like.is_live if like else request.GET.get("kind") != Kind.HOMEWORK
    # The name reaches everyone who is sent the link.
    whose = "Blackjack" if player.is_private else f"{player.username}'s"
    initial = {"name": f"{whose} {'tournament' if is_live else 'homework'}"}
    form = (LiveForm if is_live else HomeworkForm)(
        sent, initial=TournamentForm.settings_of(like) if like else initial
    )
    rules_form = RulesForm(sent or _without_limits(like.rules if like else my_game(request)))
    if all([form.is_valid(), rules_form.is_valid()]):
        try:
            tournament = organising.create(form.tournament(rules_form.chosen), player)
        except RefusalError as refusal:
            form.add_error(None, str(refusal))
        else:
            grading.prepare(tournament.rules)
            return redirect(tournament)
    context = {"form": form, "rules_form": rules_form, "is_live": is_live, "limits": limits}
    return render(request, "tournaments/new.html", context)


def _without_limits(rules: Rules) -> dict[str, str]:
    """The query for some rules, less their bet limits, since a tournament has its own."""
    return {name: text for name, text in rules_query(rules).items() if name not in BET_FIELDS}
