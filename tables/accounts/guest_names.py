"""The name that a guest types. It is stored as Mia (guest), or for a namesake Mia (guest 2).

No account's name may hold a bracket. So a guest uses up no account's name, and is marked as a
guest on every page that shows a name.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import count

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from tables.accounts import names, personal_data
from tables.accounts import services as accounts
from tables.accounts.models import Player
from tables.common import hourly_limits
from tables.common.case_folding import name_key, tidy_name
from tables.engine.errors import Cause, RefusalError

LONGEST = names.LONGEST - len(" (guest 2)")
RENAMINGS = hourly_limits.Limit(20, "changes of your name")
_MARK = re.compile(r" \(guest(?: \d+)?\)$")
_ROLES = re.compile(
    r"guest|^you$|(?<![a-z])(admin|administrator|staff|moderator|dealer|host|computer)(?![a-z])"
)


def without_mark(username: str) -> str:
    """The name that a guest typed. Any other name stays as it is."""
    return _MARK.sub("", username)


def typed_name(player: Player) -> str:
    """The name that a guest typed, if they have."""
    return without_mark(player.username) if _MARK.search(player.username) else ""


@lru_cache(maxsize=1024)
def looks_of(username: str) -> str:
    """What two names share if, without a guest's mark, one could pass for the other."""
    return name_key(names.latin_look_alike(without_mark(username)))


def check_is_allowed(name: str, *, whose: str, longest: int) -> None:
    """Refuse a tidied name for a guest or a bot that no account could have, or that is a role."""
    if not name:
        raise RefusalError("Type a name.", Cause.INVALID)
    if len(name) > longest:
        raise RefusalError(f"A {whose}'s name holds up to {longest} characters.", Cause.TOO_LONG)
    try:
        names.validate_name(name)
    except ValidationError as error:
        raise RefusalError(error.messages[0], Cause.INVALID) from None
    if _ROLES.search(looks_of(name)):
        raise RefusalError(names.KEPT_BY_SITE, Cause.INVALID)


def checked(typed: str, *, beside: Iterable[str] = ()) -> str:
    """A typed name, tidied, unless it is not allowed or could pass for one of those beside it."""
    name = tidy_name(typed)
    check_is_allowed(name, whose="guest", longest=LONGEST)
    try:
        accounts.check_name_is_free(name)
    except RefusalError:
        raise RefusalError(
            "An account has that name. If it is yours, log in. If not, add an initial.",
            Cause.NAME_TAKEN,
        ) from None
    if looks_of(name) in map(looks_of, beside):
        raise RefusalError(
            f"Someone here is already called {name}. Add an initial.", Cause.NAME_TAKEN
        )
    return name


def rename(player_id: int, name: str) -> None:
    """Give a guest a `checked` name, and show it wherever they are. A repeat does nothing."""
    try:
        with transaction.atomic():
            guest = Player.objects.select_for_update(no_key=True).get(pk=player_id)
            if not guest.is_guest:
                raise RefusalError("Only a guest may change their name.", Cause.NOT_ALLOWED)
            if typed_name(guest) == name:
                return
            hourly_limits.spend(RENAMINGS, str(guest.pk))
            guest.username = _free_username(guest, name)
            guest.save(update_fields=["username", "name_key"])
    except IntegrityError:
        raise RefusalError(
            "Another guest took that name just then. Try again.", Cause.NOT_SAVED
        ) from None
    personal_data.redraw(guest)


def _free_username(guest: Player, name: str) -> str:
    """A name with the first mark that no other guest of that name has."""
    marks = (f" (guest {number})" if number > 1 else " (guest)" for number in count(1))
    marked = (name[: names.LONGEST - len(mark)].rstrip() + mark for mark in marks)
    return next(it for it in marked if not Player.objects.named(it).exclude(pk=guest.pk).exists())
