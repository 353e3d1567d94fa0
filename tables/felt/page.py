"""What felt/page.html needs from a view."""

from typing import Any

from tables.common.static_files import static_files
from tables.engine.inputs import Move
from tables.engine.legal import HAND_MOVES
from tables.engine.rules import Rules
from tables.engine.side_bets import SIDE_BETS
from tables.felt.chips import chip_rack
from tables.felt.drawing import figure
from tables.felt.frames import Frame


def release() -> str:
    """The digest of the static files, by which an open page notices an upgrade."""
    return static_files().digest


def felt_context(rules: Rules, frame: Frame) -> dict[str, Any]:
    """The context of a page that is played under these rules, and opens on this frame."""
    return {
        "rules": rules,
        "frame": frame,
        "release": release(),
        "chips": chip_rack(rules),
        "side_bet_names": {key: side_bet.name for key, side_bet in SIDE_BETS.items()},
        "currency_sign": figure(0, rules.currency).removesuffix("0"),
        "moves": [move for move in HAND_MOVES if move is not Move.SURRENDER or rules.surrender],
        "move_named": {move.value: move for move in Move},
    }
