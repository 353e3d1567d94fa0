"""The modes of a table. Each is the `MODE` of one file in this folder, and is found by itself."""

from importlib import import_module
from pkgutil import iter_modules

from tables.play.modes.mode import Mode

__all__ = ["DEMO", "MODES", "REAL", "Mode", "kinds_without", "mode_of"]

_FILES = [import_module(f"{__name__}.{file.name}") for file in iter_modules(__path__)]
MODES: dict[str, Mode] = {file.MODE.key: file.MODE for file in _FILES if hasattr(file, "MODE")}
REAL, DEMO = MODES["real"], MODES["demo"]
_BY_KIND = {kind: mode for mode in MODES.values() for kind in mode.kinds}


def mode_of(kind: str) -> Mode:
    """The mode of a table of this kind."""
    return _BY_KIND[kind]


def kinds_without(trait: str) -> list[str]:
    """The kinds of table whose mode lacks a trait such as `is_recorded`, for use in a query."""
    return [kind for kind, mode in _BY_KIND.items() if not getattr(mode, trait)]
