"""The JSON routes that a token opens. They take no cookie, and no other view takes a token."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any, Concatenate, ParamSpec

from django.http import HttpRequest, JsonResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from tables.accounts.bots import presented_digest
from tables.accounts.models import Player
from tables.bots import entering, tokens
from tables.engine.errors import Cause, RefusalError
from tables.tournaments.forms import CodeForm

Route = ParamSpec("Route")
Answer = dict[str, Any]


def for_bots(
    method: str,
) -> Callable[[Callable[Concatenate[HttpRequest, Player, Route], Answer]], Callable[..., Any]]:
    """Make a route of a function that takes the bot, and returns its answer or refuses."""

    def decorate(view: Callable[..., Answer]) -> Callable[..., JsonResponse]:
        """Wrap one function."""

        @csrf_exempt
        @wraps(view)
        def route(request: HttpRequest, **named: str) -> JsonResponse:
            """Answer a request."""
            try:
                bot = tokens.bot_for(presented_digest(request.headers.get("Authorization", "")))
                return JsonResponse(view(request, bot, **named))
            except RefusalError as refusal:
                status = HTTPStatus.FORBIDDEN
                return JsonResponse({"error": str(refusal), "code": refusal.code}, status=status)

        return route

    return decorate


@for_bots("POST")
def join_tournament(request: HttpRequest, bot: Player, code: str) -> Answer:
    """Enter a tournament or some homework."""
    form = CodeForm({"code": code})
    if not form.is_valid():
        raise RefusalError(str(form.errors["code"][0]), Cause.INVALID)
    tournament = form.cleaned_data["code"]
    entering.enter(tournament, bot)
    return {"code": tournament.code, "socket": f"/ws/tournaments/{tournament.code}/"}


urlpatterns = [
    path("tournaments/<code>/join/", join_tournament),
]
