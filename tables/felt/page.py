"""What felt/page.html needs from a view."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from tables.engine.inputs import Move
from tables.engine.legal import HAND_MOVES
from tables.engine.rules import Rules
from tables.felt.chips import chip_rack
from tables.felt.frames import Frame

_STATIC = Path(__file__).parent.parent / "static"


@cache
def release() -> str:
    """A short digest of the static files."""
    files = sorted(path for path in _STATIC.rglob("*") if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:12]


def felt_context(rules: Rules, frame: Frame) -> dict[str, Any]:
    """The context of a page that is played under these rules, and opens on this frame."""
    return {
        "rules": rules,
        "frame": frame,
        "release": release(),
        "chips": chip_rack(rules),
        "moves": [move for move in HAND_MOVES if move is not Move.SURRENDER or rules.surrender],
        "move_named": {move.value: move for move in Move},
    }
