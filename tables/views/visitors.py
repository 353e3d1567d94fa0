"""The request of someone who is logged in."""

from django.http import HttpRequest

from tables.models import Player


def player_of(request: HttpRequest) -> Player:
    """The player behind a view that requires a login."""
    assert isinstance(request.user, Player)
    return request.user
