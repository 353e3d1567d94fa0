"""The game itself. It reads no clock, database or random source, and never imports Django.

The names in `__all__` are the supported API. docs/api.md has examples.
"""

from tables.engine.cards import DECK, Card, Rank, Suit, Total, read_cards, write_cards
from tables.engine.errors import RefusalError
from tables.engine.inputs import Bet, Decider, Decision, Input, Move, ShoeEvent
from tables.engine.log import read_log, write_log
from tables.engine.money import Currency
from tables.engine.outcomes import Outcome
from tables.engine.parsing import parse_amount, parse_cards
from tables.engine.receipt import Receipt
from tables.engine.round import Round
from tables.engine.rules import (
    CASINO,
    CLASSIC,
    EUROPEAN,
    LONDON,
    NAMED_RULES,
    PRESETS,
    RULE_SETS,
    STRIP,
    VEGAS,
    DoubleOn,
    EarlySurrender,
    Payout,
    Rules,
    RunOut,
    ShufflePoint,
)
from tables.engine.shoe import Shoe
from tables.engine.shuffle import commitment, fair_shuffle
from tables.engine.side_bets import SIDE_BETS, SideBet, SideStake
from tables.engine.variations import named_rules, vary
from tables.engine.view import (
    CardNeed,
    DecisionNeed,
    HandView,
    Phase,
    RoundView,
    SeatView,
    SideView,
)

__all__ = [
    "CASINO",
    "CLASSIC",
    "DECK",
    "EUROPEAN",
    "LONDON",
    "NAMED_RULES",
    "PRESETS",
    "RULE_SETS",
    "SIDE_BETS",
    "STRIP",
    "VEGAS",
    "Bet",
    "Card",
    "CardNeed",
    "Currency",
    "Decider",
    "Decision",
    "DecisionNeed",
    "DoubleOn",
    "EarlySurrender",
    "HandView",
    "Input",
    "Move",
    "Outcome",
    "Payout",
    "Phase",
    "Rank",
    "Receipt",
    "RefusalError",
    "Round",
    "RoundView",
    "Rules",
    "RunOut",
    "SeatView",
    "Shoe",
    "ShoeEvent",
    "ShufflePoint",
    "SideBet",
    "SideStake",
    "SideView",
    "Suit",
    "Total",
    "commitment",
    "fair_shuffle",
    "named_rules",
    "parse_amount",
    "parse_cards",
    "read_cards",
    "read_log",
    "vary",
    "write_cards",
    "write_log",
]
