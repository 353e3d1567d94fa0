"""Showing a player the round that they have just finished, on whichever page they open."""

from django.http import HttpRequest, HttpResponseBase

from tables.accounts.models import Player
from tables.common.middleware import Handler
from tables.play.bookkeeping.services import catch_up
from tables.strategy.my_game import COLUMNS


def own_rounds_first(get_response: Handler) -> Handler:
    """Keep the books of a player's finished rounds before any page or export of theirs is made."""

    def answer(request: HttpRequest) -> HttpResponseBase:
        """Answer a request."""
        if isinstance(request.user, Player) and catch_up(request.user.pk):
            request.user.refresh_from_db(fields=list(COLUMNS.values()))
        return get_response(request)

    return answer
