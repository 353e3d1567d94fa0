"""Charts and indices kept on disk, so that only a game's first run waits for the solver."""

import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from secrets import token_hex
from typing import Any, NamedTuple

import numpy as np

from tables import coach, engine

MOST_FILES = 200


class SolvedCache(NamedTuple):
    """A folder of answers, if there is one. Any fault in it only costs the time to solve again."""

    folder: Path | None

    def answer(self, key: str, solve: Callable[[], dict[str, Any]]) -> dict[str, Any]:
        """The stored form of what `solve` makes for a key, as today's solver would make it."""
        if self.folder is None:
            return solve()
        path = self.folder / f"solved-{sha256(key.encode()).hexdigest()[:32]}"
        with suppress(OSError):
            seal, _, text = path.read_bytes().partition(b"\n")
            if seal == _seal(key, text):
                return dict(json.loads(text))
        found = solve()
        with suppress(OSError):
            text = json.dumps(found).encode()
            _store(path, _seal(key, text) + b"\n" + text)
        return found


def _store(path: Path, content: bytes) -> None:
    """Put a whole file in place at once, and clear away the oldest, finished or not."""
    unfinished = path.with_suffix(f".{token_hex(8)}")
    try:
        unfinished.write_bytes(content)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
    for old in sorted(path.parent.glob("solved-*"), key=os.path.getmtime)[:-MOST_FILES]:
        old.unlink(missing_ok=True)


def _seal(key: str, text: bytes) -> bytes:
    """A digest that matches only a whole answer, to this question, by this solver."""
    return sha256(b"\n".join([solver_digest(), key.encode(), text])).hexdigest().encode()


@cache
def solver_digest() -> bytes:
    """A digest of all the code that an answer depends on, so that no edit leaves a stale one."""
    digest = sha256(f"{sys.version} {np.__version__}".encode())
    for package in (engine, coach):
        for source in sorted(Path(package.__path__[0]).rglob("*.py")):
            digest.update(source.read_bytes())
    return digest.digest()
