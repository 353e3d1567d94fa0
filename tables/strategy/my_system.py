"""The counting systems that someone has saved. Their pages use the one that they saved last."""

import json
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse

from tables.accounts.models import Player
from tables.accounts.saved_state import SavedState
from tables.coach.count_range import CountScale
from tables.coach.own_system import IndexEdits, OwnSystem
from tables.coach.systems import HI_LO, CountSystem
from tables.engine.errors import Cause, RefusalError
from tables.engine.rules import Rules
from tables.strategy.rules_form import rules_query

MOST_SYSTEMS = 20
# Logging in joins two full lists, and must lose neither.
MOST_MERGED = 2 * MOST_SYSTEMS


class SavedSystem(NamedTuple):
    """A system, and the decks of the game that it was saved under."""

    own: OwnSystem
    decks: int

    @property
    def has_own_ramp(self) -> bool:
        """Whether its ramp is not the starter."""
        return self.own.ramp != OwnSystem.starter(self.own.count, self.decks).ramp

    @property
    def is_untouched(self) -> bool:
        """Whether it has the starter ramp and the computed indices."""
        return not (self.has_own_ramp or self.own.edits)


Systems = dict[str, SavedSystem]


class SavedSystems(SavedState[str, SavedSystem]):
    """A ramp and edited indices for each count, so that a look at another count loses nothing."""

    session_key = "my_systems"

    def load(self, player: Player) -> Systems:
        """Read the player's own row."""
        return _read(json.loads(player.my_systems_json or "[]"))

    def store(self, player: Player, entries: Systems, changed: Collection[str]) -> None:
        """Write the player's own row. Tables read only the count, so it has its own column."""
        stored = _written(entries)
        player.my_systems_json, player.count_system = json.dumps(stored), stored[-1]["count"]
        player.save(update_fields=["my_systems_json", "count_system"])

    def better(self, held: SavedSystem, offered: SavedSystem) -> SavedSystem:
        """All that both have set. Where they differ, the account's ramp or index stays."""
        if held.is_untouched:
            return offered
        edits = IndexEdits.of(offered.own.edits.counts | held.own.edits.counts)
        ramp = held.own.ramp if held.has_own_ramp else offered.own.ramp
        return held._replace(own=replace(held.own, ramp=ramp, edits=edits))

    def from_session(self, session: Mapping[str, Any]) -> Systems:
        """Read a session's list."""
        return _read(session.get(self.session_key, []))

    def to_session(self, entries: Systems) -> dict[str, Any]:
        """A list, in the order of saving."""
        return {self.session_key: _written(entries)}

    def bring_along(self, guest: Player, account: Player) -> None:
        """Add a guest's systems. Their choice may be old, so the account's stays in use."""

        def joined(held: Systems) -> Systems:
            """Both, with the account's last."""
            both = self._best_of(held, offered)
            added = {slot: both[slot] for slot in both if slot not in held}
            return added | {slot: both.get(slot, held[slot]) for slot in held}

        if offered := self.load(guest):
            self._update_rows(account, joined)

    def _take_from_session(self, request: HttpRequest, user: Player, **_: Any) -> None:
        """Merge as usual, and give back any ramp that gave way to the account's."""
        offered = self.from_session(dict(request.session.items()))
        super()._take_from_session(request, user)
        kept = self.load(user) if offered else {}
        for slot, saved in offered.items():
            if saved.has_own_ramp and slot in kept and kept[slot].own.ramp != saved.own.ramp:
                messages.info(
                    request,
                    f"Your account keeps its own ramp for {saved.own.count.label}. "
                    f"The one that you had typed here was {saved.own.ramp.spaced}.",
                    fail_silently=True,
                )

    def _refresh(self, player: Player) -> None:
        """Another request may have saved since this one read the player's row."""
        player.refresh_from_db(fields=["my_systems_json"])


SAVED_SYSTEMS = SavedSystems()


def saved_counts(request: HttpRequest) -> list[CountSystem]:
    """Each count that someone has saved, the one in use first."""
    latest: dict[str, CountSystem] = {}
    for saved in reversed(SAVED_SYSTEMS.read(request).values()):
        latest.setdefault(saved.own.count.key, saved.own.count)
    return list(latest.values())


def chosen_count(request: HttpRequest) -> CountSystem | None:
    """The count that someone uses, if they have saved one."""
    return next(iter(saved_counts(request)), None)


def my_system(request: HttpRequest, rules: Rules, count: CountSystem | None = None) -> OwnSystem:
    """Someone's ramp and indices for a count: by default their own, or else Hi-Lo.

    A count that they never saved has its starter ramp. One that this shoe is too large for is
    refused.
    """
    return _own(SAVED_SYSTEMS.read(request), rules, count or chosen_count(request) or HI_LO)


def save_system(
    request: HttpRequest,
    rules: Rules,
    count: CountSystem,
    change: Callable[[OwnSystem], OwnSystem] = lambda own: own,
) -> None:
    """Make a count the one in use, with any change to its ramp or indices. Only a POST may."""

    def saved(held: Systems) -> Systems:
        """The changed entry, unless it would push out another that holds work."""
        slot = _slot(count, rules.decks)
        if slot not in held and sum(not e.is_untouched for e in held.values()) >= MOST_SYSTEMS:
            raise RefusalError(
                f"Up to {MOST_SYSTEMS} counts can keep their own ramp or indices. To make room, "
                "give one the starter ramp and the computed indices again.",
                Cause.BAD_STRATEGY,
            )
        return {slot: SavedSystem(change(_own(held, rules, count)), rules.decks)}

    SAVED_SYSTEMS.update(request, saved)


def system_address(rules: Rules, count: CountSystem | None = None, back: str = "") -> str:
    """The page on which a system is entered. It offers a way `back` to a path."""
    more = {"count": str(count or ""), "next": back}
    return reverse("my_system", query=rules_query(rules) | {k: v for k, v in more.items() if v})


def _own(held: Systems, rules: Rules, count: CountSystem) -> OwnSystem:
    """What is held for a count under some rules, or else its starter."""
    CountScale.of(count, rules.decks)
    saved = held.get(_slot(count, rules.decks))
    return replace(saved.own, count=count) if saved else OwnSystem.starter(count, rules.decks)


def _slot(count: CountSystem, decks: int) -> str:
    """Where a count's ramp and indices are kept. Running counts suit one size of shoe only."""
    return count.key if count.is_balanced else f"{count.key}/{decks}"


def _read(stored: list[dict[str, Any]]) -> Systems:
    """Read back the stored form."""
    systems = (SavedSystem(OwnSystem.from_json(each), each["decks"]) for each in stored)
    return {_slot(each.own.count, each.decks): each for each in systems}


def _written(systems: Systems) -> list[dict[str, Any]]:
    """The stored form. Past the limit, those that hold no work go, but never the one in use."""
    spare = [slot for slot in list(systems)[:-1] if systems[slot].is_untouched]
    gone = spare[: max(len(systems) - MOST_SYSTEMS, 0)]
    kept = [systems[slot] for slot in systems if slot not in gone][-MOST_MERGED:]
    return [each.own.to_json() | {"decks": each.decks} for each in kept]
