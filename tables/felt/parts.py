"""The parts of frames, each made once. A move changes a seat or two, and the rest are reused."""

from collections.abc import Callable, Hashable
from functools import lru_cache

import orjson

# Given a function that draws from its arguments alone, and those arguments.
Part = Callable[..., object]
# About what a full process has on its felts at once.
PARTS_KEPT = 4096


@lru_cache(maxsize=PARTS_KEPT)
def drawn(draw: Callable[..., object], *facts: Hashable) -> object:
    """A part as plain data. It is shared, so never change it."""
    return draw(*facts)


@lru_cache(maxsize=PARTS_KEPT)
def encoded(draw: Callable[..., object], *facts: Hashable) -> orjson.Fragment:
    """A part as JSON, which `to_json` copies into a message."""
    # As text it takes only its own length, whereas orjson's bytes keep their spare room.
    return orjson.Fragment(orjson.dumps(draw(*facts)).decode())
