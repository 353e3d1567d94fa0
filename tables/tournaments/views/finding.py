"""Finding the tournament that an address names, for whoever may open it."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from tables.common.links import link_for_others
from tables.tournaments.models import Tournament


def find(code: str) -> Tournament:
    """The tournament with this code, in either letter case."""
    return get_object_or_404(Tournament, code=code.lower())


def find_own(request: HttpRequest, code: str) -> Tournament:
    """A tournament that the reader organises."""
    tournament = find(code)
    if not tournament.is_organised_by(request.user.pk):
        raise PermissionDenied("Only the organiser may open this page.")
    return tournament


def link_to(request: HttpRequest, tournament: Tournament) -> str:
    """The one link that players are given."""
    return link_for_others(request, tournament.get_absolute_url())
