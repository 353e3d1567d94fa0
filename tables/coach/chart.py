"""A basic strategy chart with its house edge. `chart_builder` computes one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tables.coach.cells import UP_CARDS, Cell, Section
from tables.coach.situation import Situation
from tables.engine.inputs import Move
from tables.engine.rules import Rules

# Raise this when the method or the stored form changes, so that cached charts are made again.
CHART_VERSION = 1
# Stored keys end with these rules' parts, in this order.
_LAST_IN_KEY = {"blackjack_pays": 1, "hole_card": 2, "early_surrender": 3, "resplit_aces": 4}


def chart_key(rules: Rules) -> str:
    """A cache key made of just the rules that can change a chart or its edge."""
    ordered = sorted(rules.in_force(), key=lambda variation: _LAST_IN_KEY.get(variation.name, 0))
    parts = (variation.option(rules).key for variation in ordered)
    return "-".join([f"v{CHART_VERSION}", *filter(None, parts)])


class ChartEntry(NamedTuple):
    """What a cell says: its moves, the best first, and what each is worth from a full shoe.

    Where surrender is early, the values are those before the dealer's check.
    """

    cell: Cell
    moves: tuple[Move, ...]
    values: tuple[float, ...]

    @property
    def move(self) -> Move:
        """The move to make where it is allowed."""
        return self.moves[0]

    @property
    def fallback(self) -> Move | None:
        """Whether to hit or stand when the move is another one, and is not allowed."""
        plain = next((move for move in self.moves if move in (Move.HIT, Move.STAND)), None)
        return None if plain is self.move else plain


@dataclass(frozen=True, slots=True)
class Chart:
    """Basic strategy for the rules with this `chart_key`.

    `house_edge` is the share of each first bet that best play loses: 0.0033 is 0.33%.
    """

    key: str
    house_edge: float
    plays: Mapping[Cell, ChartEntry] = field(hash=False, repr=False)

    def rows(self, section: Section) -> list[list[ChartEntry]]:
        """The hard, soft or pair table, with a column for each of `UP_CARDS`."""
        return [[self.plays[Cell(section, row, up)] for up in UP_CARDS] for row in section.rows]

    def move(self, situation: Situation) -> Move:
        """The chart's choice among the moves that the player has."""
        ranked = self.plays[Cell.of(situation)].moves
        allowed = situation.hand_moves
        move = next(move for move in ranked if move in allowed)
        return move if move in situation.moves else Move.PLAY_ON

    def to_json(self) -> dict[str, Any]:
        """The stored form. Moves are listed, since a database may reorder an object's keys."""
        plays = {
            cell.key: {"moves": list(play.moves), "values": list(play.values)}
            for cell, play in self.plays.items()
        }
        return {"key": self.key, "house_edge": self.house_edge, "plays": plays}

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> "Chart":
        """Read back the stored form."""
        plays = [
            ChartEntry(Cell.from_key(key), tuple(map(Move, play["moves"])), tuple(play["values"]))
            for key, play in stored["plays"].items()
        ]
        return Chart(stored["key"], stored["house_edge"], {play.cell: play for play in plays})


def edge_percent(edge: float) -> str:
    """An edge such as 0.33%, with a true minus sign where it favours the player."""
    return f"{edge:z.2%}".replace("-", "−")


def edge_change(change: float) -> str:
    """What a change of rules does to the edge, such as "Edge +0.20%"."""
    size = edge_percent(abs(change))
    return "Same edge" if size == "0.00%" else f"Edge {'+' if change > 0 else '−'}{size}"


def edge_sentence(edge: float) -> str:
    """What an edge means for a player."""
    each = f"{abs(edge) * 100:.2f} of every 100 bet"
    if each.startswith("0.00"):
        return "With best play these rules are as good as even."
    if edge < 0:
        return f"With best play these rules favour you: you win {each}, on average."
    return f"With best play the house keeps {each}, on average."
