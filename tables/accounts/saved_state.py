"""What is saved for anyone: in the session for a visitor, in rows for a player, merged at login."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from typing import Any, Generic, TypeVar

from django.contrib.auth import user_logged_in
from django.db import transaction
from django.dispatch import Signal
from django.http import HttpRequest

from tables.accounts.models import Player, lock_players

Key = TypeVar("Key")
Value = TypeVar("Value")

# From a kind's class, with the `player`, whose rows have just been written and who is still locked.
state_saved = Signal()


class SavedState(ABC, Generic[Key, Value]):
    """One kind of saved entries, the last one changed at the end. Make one instance of each kind.

    A kind says how its entries lie in rows, and which of two values for a key is kept.
    """

    session_key: str

    def __init__(self) -> None:
        """Follow every login, which includes signing up and becoming a guest."""
        user_logged_in.connect(self._take_from_session)

    @abstractmethod
    def load(self, player: Player) -> dict[Key, Value]:
        """The entries in a player's rows."""

    @abstractmethod
    def store(self, player: Player, entries: dict[Key, Value], changed: Collection[Key]) -> None:
        """Write a locked player's entries, of which those with the `changed` keys are new."""

    def better(self, held: Any, offered: Any) -> Any:
        """Which of two values is kept. Offering a value twice must change nothing."""
        return max(held, offered)

    def from_session(self, session: Mapping[str, Any]) -> dict[Key, Value]:
        """The entries in a session."""
        return dict(session.get(self.session_key, {}))

    def to_session(self, entries: dict[Key, Value]) -> dict[str, Any]:
        """The items of a session that hold these entries."""
        return {self.session_key: entries}

    def read(self, request: HttpRequest) -> dict[Key, Value]:
        """The entries of whoever is behind a request."""
        if isinstance(request.user, Player):
            return self.load(request.user)
        return self.from_session(dict(request.session.items()))

    def update(
        self, request: HttpRequest, change: Callable[[dict[Key, Value]], dict[Key, Value]]
    ) -> None:
        """Save the entries that `change` gives when it is shown those that are held."""
        if isinstance(request.user, Player):
            self._update_rows(request.user, change)
        else:
            held = self.read(request)
            request.session.update(self.to_session(_with_last(held, change(held))))

    def offer(self, request: HttpRequest, key: Key, value: Value) -> None:
        """Save a value, unless a better one is held."""
        self.update(request, lambda held: self._best_of(held, {key: value}))

    def bring_along(self, guest: Player, account: Player) -> None:
        """Offer a guest's entries to the account that they log in to."""
        self._merge(account, self.load(guest))

    def _take_from_session(self, request: HttpRequest, user: Player, **_: Any) -> None:
        """Offer a visitor's entries to the player that they become."""
        items = {
            key: request.session.pop(key) for key in self.to_session({}) if key in request.session
        }
        self._merge(user, self.from_session(items))

    def _merge(self, player: Player, offered: dict[Key, Value]) -> None:
        """Keep the better of each entry and a player's own."""
        if offered:
            self._update_rows(player, lambda held: self._best_of(held, offered))

    def _best_of(self, held: dict[Key, Value], offered: dict[Key, Value]) -> dict[Key, Value]:
        """The value to keep for each key that is offered."""
        return {key: self.better(held.get(key, value), value) for key, value in offered.items()}

    def _refresh(self, player: Player) -> None:
        """Read again whatever `load` takes from the row of a player who has just been locked."""

    @transaction.atomic
    def _update_rows(
        self, player: Player, change: Callable[[dict[Key, Value]], dict[Key, Value]]
    ) -> None:
        """Change a player's entries, one request at a time."""
        lock_players([player.pk])
        self._refresh(player)
        held = self.load(player)
        changed = change(held)
        self.store(player, _with_last(held, changed), changed)
        state_saved.send(type(self), player=player)


def _with_last(held: dict[Key, Value], changed: dict[Key, Value]) -> dict[Key, Value]:
    """Some entries, with those that have changed at the end."""
    return {key: value for key, value in held.items() if key not in changed} | changed
