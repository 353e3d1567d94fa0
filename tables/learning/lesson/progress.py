"""Remembering which hands of the lesson someone has finished: in their account or their session."""

from collections.abc import Iterable
from itertools import count
from typing import Any

from django.contrib.auth import user_logged_in
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest

from tables.accounts.models import Player
from tables.learning.models import LessonProgress

_DONE_KEY = "lesson_hands_done"
_LATER_KEY = "lesson_later_hands"


def finished_hands(request: HttpRequest) -> set[int]:
    """The numbers of the hands that the reader has finished."""
    if isinstance(request.user, Player):
        return _stored(request.user)
    return _joined(request.session.get(_DONE_KEY, 0), request.session.get(_LATER_KEY, []))


def first_unfinished(hands: set[int]) -> int:
    """The lowest number, from 1, that is not among these hands."""
    return next(number for number in count(1) if number not in hands)


def finish_hand(request: HttpRequest, number: int) -> None:
    """Note that one hand is finished. That says nothing of the hands before it."""
    if isinstance(request.user, Player):
        _add(request.user, {number})
    else:
        hands = finished_hands(request) | {number}
        request.session[_DONE_KEY], request.session[_LATER_KEY] = _split(hands)


def bring_along(guest: Player, account: Player) -> None:
    """Add the hands that a guest finished to an account's. Doing so twice changes nothing."""
    _add(account, _stored(guest))


def own_data(player: Player) -> Iterable[Any]:
    """The lesson's part of the download of a player's data."""
    return LessonProgress.objects.filter(player=player).values("hands_done", "later_hands")


@receiver(user_logged_in)
def _keep_visitors_progress(request: HttpRequest, user: Player, **_: Any) -> None:
    """What a visitor did goes to the account, or the guest, that they become."""
    _add(user, _joined(request.session.pop(_DONE_KEY, 0), request.session.pop(_LATER_KEY, [])))


def _stored(player: Player) -> set[int]:
    """The hands that a player has finished."""
    row = LessonProgress.objects.filter(player=player).first()
    return _joined(row.hands_done, row.later_hands) if row else set()


def _add(player: Player, hands: set[int]) -> None:
    """Add to a player's finished hands."""
    if not hands:
        return
    with transaction.atomic():
        rows = LessonProgress.objects.select_for_update()
        row, _ = rows.get_or_create(player=player, defaults={"hands_done": 0})
        row.hands_done, row.later_hands = _split(hands | _joined(row.hands_done, row.later_hands))
        row.save()


def _joined(done: int, later: list[int]) -> set[int]:
    """The first `done` hands, and some later ones."""
    return {*range(1, done + 1), *later}


def _split(hands: set[int]) -> tuple[int, list[int]]:
    """Hands as they are stored: how many run unbroken from the first, and the rest."""
    done = first_unfinished(hands) - 1
    return done, sorted(number for number in hands if number > done)
