"""Remembering how far someone has come in the lesson: in their account, or else their session."""

from collections.abc import Iterable
from typing import Any

from django.contrib.auth import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from tables.learning.models.lesson import LessonProgress
from tables.models import Player

_SESSION_KEY = "lesson_hands_done"


def hands_done(request: HttpRequest) -> int:
    """How many of the lesson's hands the reader has finished."""
    if not isinstance(request.user, Player):
        return int(request.session.get(_SESSION_KEY, 0))
    stored = LessonProgress.objects.filter(player=request.user)
    return stored.values_list("hands_done", flat=True).first() or 0


def finish_hand(request: HttpRequest, number: int) -> None:
    """Note that a hand is finished. Playing an earlier one again takes nothing away."""
    if isinstance(request.user, Player):
        _advance(request.user, number)
    elif number > hands_done(request):
        request.session[_SESSION_KEY] = number


def own_data(player: Player) -> Iterable[Any]:
    """The lesson's part of the download of a player's data."""
    return LessonProgress.objects.filter(player=player).values("hands_done")


@receiver(user_logged_in)
def _keep_visitors_progress(request: HttpRequest, user: Player, **_: Any) -> None:
    """What a visitor did goes to the account, or the guest, that they become."""
    if number := request.session.pop(_SESSION_KEY, 0):
        _advance(user, number)


def _advance(player: Player, number: int) -> None:
    """Raise a player's count of finished hands to a number."""
    LessonProgress.objects.get_or_create(player=player, defaults={"hands_done": number})
    LessonProgress.objects.filter(player=player, hands_done__lt=number).update(hands_done=number)
