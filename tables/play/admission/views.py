"""The page on which a player waits for a place. It then sends their form again."""

import secrets

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from tables.accounts.models import Player
from tables.accounts.visitors import player_of
from tables.common import submit_once
from tables.engine.errors import RefusalError
from tables.play.admission.places import PLACES
from tables.play.admission.services import require_place

_CHOICE = "waiting_with"


def sent_to_wait(request: HttpRequest, player: Player) -> HttpResponse | None:
    """If the site is full, keep what a request chose and lead to the waiting page."""
    try:
        require_place(player.pk)
    except RefusalError:
        form = (request.POST or request.GET).copy()
        form.pop("csrfmiddlewaretoken", None)
        # The old token stands for this redirect. Two tabs share the new one, and so act once.
        form[submit_once.FIELD] = secrets.token_urlsafe(16)
        request.session[_CHOICE] = [request.path, form.urlencode()]
        return redirect("waiting")
    request.session.pop(_CHOICE, None)
    return None


@login_required
def waiting(request: HttpRequest) -> HttpResponse:
    """Say that the site is full, and where the reader stands."""
    if _CHOICE not in request.session:
        return redirect("lobby")
    action, form = request.session[_CHOICE]
    context = {
        "action": action,
        "fields": list(QueryDict(form).lists()),
        "position": PLACES.position(player_of(request).pk),
    }
    return render(request, "play/waiting.html", context)
