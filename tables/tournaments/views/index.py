"""Finding a tournament, by its code or on the front page."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from tables.accounts.memberships import check_may_read
from tables.common.links import link_for_others
from tables.tournaments.forms import CodeForm
from tables.tournaments.models import Tournament
from tables.tournaments.queries.loading import tournaments_of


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
