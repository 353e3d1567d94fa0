"""Play again, and the step that takes a player from a tournament to the next."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tables.accounts.models import Player
from tables.accounts.visitors import player_of
from tables.engine.errors import RefusalError
from tables.tournaments.services import play_again
from tables.tournaments.views.index import find, find_own


@login_required
def open_next(request: HttpRequest, code: str) -> HttpResponse:
    """Open the next tournament with the same settings, and go to it."""
    tournament, organiser = find_own(request, code), player_of(request)
    if request.method != "POST":
        return redirect(tournament)
    try:
        following = play_again.open_next(code=tournament.code, player_id=organiser.pk)
    except RefusalError as refusal:
        messages.error(request, str(refusal))
        return redirect(tournament)
    # A co-leader may have been first.
    return follow(request, code) if following.organiser_id != organiser.pk else redirect(following)


def follow(request: HttpRequest, code: str) -> HttpResponse:
    """Go to the next tournament, where a POST by an entrant of this one enters them."""
    tournament = find(request, code)
    if request.method == "POST" and isinstance(request.user, Player):
        try:
            play_again.follow(tournament, request.user)
        except RefusalError as refusal:
            messages.error(request, str(refusal))
    return redirect("tournament", tournament.next_code or tournament.code)
