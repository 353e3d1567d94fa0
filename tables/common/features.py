"""The site's features. Lower ones reach higher ones only through what these declare."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

# Each imports only from those before it.
FEATURES = (
    "common",
    "accounts",
    "realtime",
    "bank",
    "strategy",
    "play",
    "history",
    "simulations",
    "learning",
    "tournaments",
    "bots",
    "clubs",
    "home",
)


@cache
def declared(name: str) -> list[ModuleType]:
    """The module of this name, such as `urls`, from each feature that has one, lowest first."""
    paths = [f"tables.{feature}.{name}" for feature in FEATURES]
    return [import_module(path) for path in paths if find_spec(path)]
