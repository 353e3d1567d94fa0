"""Computing basic strategy and the house edge from a full shoe."""

from collections.abc import Mapping
from itertools import combinations_with_replacement
from math import factorial, prod

from tables.coach.cells import CELLS, INSURANCE, UP_CARDS, Cell, Section
from tables.coach.chart import Chart, ChartEntry, chart_key
from tables.coach.counts import ACE, POINTS, TEN, Counts, count_points, full_shoe, total_of, without
from tables.coach.exact.hands import HandTree
from tables.coach.situation import Situation
from tables.coach.solver import advise, hand_values, ranked
from tables.engine.inputs import INSURANCE_MOVES, Move
from tables.engine.rules import Rules

FIRST_HANDS: tuple[tuple[int, ...], ...] = tuple(combinations_with_replacement(POINTS, 2))


def compute_chart(rules: Rules, shoe: Counts | None = None) -> Chart:
    """The chart and house edge for these rules, from a full shoe or from these counts.

    The counts need not be whole, so they can stand for the average shoe at some true count.

    >>> from tables.engine import LONDON
    >>> f"{compute_chart(LONDON).house_edge:.2%}"
    '0.51%'
    """
    shoe = shoe or full_shoe(rules.decks)
    plays = {INSURANCE: _insurance_play(rules, shoe)}
    edge = 0.0
    for up in UP_CARDS:
        column = _Column(rules, up, shoe)
        edge -= shoe[up - 1] / sum(shoe) * column.value()
        plays |= {cell: column.play(cell) for cell in CELLS if cell.up == up and cell != INSURANCE}
    return Chart(chart_key(rules), edge, plays)


class _Column:
    """Every first hand against one up card."""

    def __init__(self, rules: Rules, up: int, shoe: Counts) -> None:
        """Solve them all in one tree, which grows from the hand of no cards."""
        self.rules = rules
        self.up = up
        self.shoe = without(shoe, [up])
        self.tree = HandTree(rules, (), up, self.shoe)
        self.first_hands = {hand: self._values(hand) for hand in FIRST_HANDS}

    def value(self) -> float:
        """What a bet wins against this up card, with the best move for each two cards."""
        value = 0.0
        for hand, values in self.first_hands.items():
            if hand == (ACE, TEN):
                tie = float(self.tree.blackjack[self.tree.find(hand)])
                result = (1 - tie) * self.rules.blackjack_pays.ratio
            else:
                played = self._played(hand)
                result = played * max(values.values()) - (1 - played)
            value += _chance(self.shoe, hand) * result
        return value

    def play(self, cell: Cell) -> ChartEntry:
        """Average the cell's hands by how often each comes to be played."""
        weights = {hand: _chance(self.shoe, hand) * self._played(hand) for hand in cell.hands}
        totals: dict[Move, float] = {}
        for hand, weight in weights.items():
            for move, value in (self.first_hands.get(hand) or self._values(hand)).items():
                totals[move] = totals.get(move, 0.0) + value * weight / sum(weights.values())
        if cell.section is not Section.PAIR:
            totals.pop(Move.SPLIT, None)
        return _play(cell, totals)

    def _played(self, hand: tuple[int, ...]) -> float:
        """The chance that a hand gets to its first decision, which a dealer's check may prevent."""
        if self.rules.asks_early_surrender(self.up):
            return 1.0
        return float(self.tree.clear[self.tree.find(hand)])

    def _values(self, hand: tuple[int, ...]) -> dict[Move, float]:
        """The value of each move on a hand, with a blackjack taken as an ordinary 21."""
        first = len(hand) == 2
        allowed = {
            Move.STAND: True,
            Move.HIT: True,
            Move.DOUBLE: first and self.rules.double_on.allows(total_of(hand).points),
            Move.SPLIT: first and hand[0] == hand[1],
            Move.SURRENDER: first and self.rules.surrenders_against(self.up),
        }
        situation = Situation(
            rules=self.rules,
            hand=hand,
            up=self.up,
            unseen=without(self.shoe, hand),
            moves=tuple(move for move in allowed if allowed[move]),
        )
        return hand_values(situation, self.tree, self.tree.find(hand))


def _chance(shoe: Counts, hand: tuple[int, ...]) -> float:
    """The chance that the next cards are this hand, in any order."""
    return prod(map(_ways, shoe, count_points(hand))) / _ways(sum(shoe), len(hand))


def _ways(held: float, taken: int) -> float:
    """The ways to choose some cards. Unlike `math.comb`, it takes a count that is not whole."""
    return prod(max(held - gone, 0) for gone in range(taken)) / factorial(taken)


def _insurance_play(rules: Rules, shoe: Counts) -> ChartEntry:
    """Insurance, with only the dealer's ace known to be out."""
    unseen = without(shoe, [ACE])
    situation = Situation(rules=rules, hand=(), up=ACE, unseen=unseen, moves=INSURANCE_MOVES)
    return _play(INSURANCE, advise(situation).values)


def _play(cell: Cell, values: Mapping[Move, float]) -> ChartEntry:
    """A cell's moves in order of their values."""
    moves = ranked(values)
    return ChartEntry(cell, moves, tuple(values[move] for move in moves))
