"""A frame as an observation, so that a policy learnt in the environment can play on a site."""

from collections.abc import Mapping
from typing import Any

from tables.agents.observations import Observation
from tables.engine.cards import read_cards
from tables.engine.inputs import Move

_MOVES = frozenset(Move)


def observe_frame(frame: Mapping[str, Any]) -> Observation | None:
    """The decision that a `table` message asks of its reader, or None if it asks for no move."""
    you = frame["you"]
    moves = [Move(command) for command in you["commands"] if command in _MOVES]
    if not moves:
        return None
    hand, [up] = read_cards(you["hand"]), read_cards(you["up"])
    box = next(place for place in frame["places"] if place["seat"] == you["seat"])
    return Observation.of([card.points for card in hand], up.points, moves, len(box["hands"]) > 1)
