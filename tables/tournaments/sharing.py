"""What is the same for many readers is made once in a process, even if they all ask together.

Nothing here is ever invalidated. A key holds all that its value depends on, such as a tournament's
version and its entrants' names, so a change by any process leads to another key.
"""

from collections.abc import Callable, Hashable
from threading import Condition
from typing import ParamSpec, TypeVar

from cachetools import LRUCache, cached

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

FRAGMENT_CHARACTERS = 12_000_000
# What a fragment's key and its place in the cache are reckoned to weigh.
KEY_CHARACTERS = 1500


def shared(
    most: int, key: Callable[..., Hashable]
) -> Callable[[Callable[Arguments, Value]], Callable[Arguments, Value]]:
    """Keep so many of a function's results. Whoever asks for one that is on its way waits."""
    return cached(LRUCache(most), key=key, condition=Condition())


@cached(
    LRUCache(FRAGMENT_CHARACTERS, getsizeof=lambda text: len(text) + KEY_CHARACTERS),
    key=lambda key, draw: key,
    condition=Condition(),
)
def fragment(key: Hashable, draw: Callable[[], str]) -> str:
    """The part of a page that `draw` gives, or gave before under this key."""
    return draw()
