"""Dealing decisions to practise on, and keeping the score."""

from collections.abc import Container, Iterable, Mapping
from functools import cache
from itertools import chain, combinations_with_replacement, count, islice
from random import Random
from typing import NamedTuple

from tables.coach.advice import Advice
from tables.coach.cells import CELLS, INSURANCE, Cell, Section
from tables.coach.chart import Chart
from tables.coach.counts import POINTS, total_of
from tables.coach.grade import is_right
from tables.coach.situation import Situation
from tables.coach.typed import typed_situation
from tables.engine.cards import DECK, TWENTY_ONE, Card, Total, write_cards
from tables.engine.errors import Cause, RefusalError
from tables.engine.inputs import Move
from tables.engine.rules import Rules
from tables.engine.view import DecisionNeed, HandView, Phase, RoundView, SeatView

WEAK_SPOT_SHARE = 0.6
THREE_CARD_SHARE = 0.2
# A wrong answer adds this many misses and a right one halves them, so it takes two to clear one.
MISSES_FOR_A_WRONG_ANSWER = 3
MOST_MISSES_WEIGHED = 8


class DrillQuestion(NamedTuple):
    """A hand against an up card. It may ask about insurance instead.

    After a split, `waiting` has the one card of each hand that is still to be played.
    """

    hand: tuple[Card, ...]
    up: Card
    is_insurance: bool = False
    waiting: tuple[Card, ...] = ()

    @property
    def total(self) -> Total:
        """The hand's total."""
        return Total.of(self.hand)

    def view(self, rules: Rules) -> RoundView:
        """The hand as it would lie on the felt, with nothing staked."""
        dealer = (
            HandView((None, self.up), (1, 3)) if rules.hole_card else HandView((self.up,), (1,))
        )
        orders, is_split = chain((0, 2), count(4)), bool(self.waiting)
        hands = tuple(
            HandView(cards, tuple(islice(orders, len(cards))), from_split=is_split, active=is_asked)
            for cards, is_asked in ((self.hand, is_split), *(((c,), False) for c in self.waiting))
        )
        phase = Phase.INSURANCE if self.is_insurance else Phase.PLAYING
        seats = (SeatView(0, 0, hands),)
        return RoundView(phase, dealer, seats, DecisionNeed((0,)), (), False, rules.hole_card)

    def situation(self, rules: Rules) -> Situation:
        """The decision on an unsplit hand from a full shoe, or a refusal if there is none."""
        hand = write_cards(self.hand)
        return typed_situation(rules, hand=hand, dealer=str(self.up), insurance=self.is_insurance)


class DrillAnswer(NamedTuple):
    """A move made on a question, beside what the coach would do.

    `is_fallback` marks a hand that can't make its cell's move, as three cards can't double.
    """

    question: DrillQuestion
    cell: Cell
    move: Move
    chart_move: Move
    advice: Advice
    is_fallback: bool = False

    @property
    def is_right(self) -> bool:
        """Whether it would be graded as right at a table."""
        return is_right(self.move, self.chart_move, self.advice)

    @property
    def shortfall(self) -> float:
        """The share of a bet that the move loses against the best."""
        return self.advice.shortfall(self.move)

    def misses_after(self, misses: int) -> int:
        """How weak a spot the cell is after this answer. A right fallback proves too little."""
        weighed = min(misses, MOST_MISSES_WEIGHED)
        if not self.is_right:
            return weighed + MISSES_FOR_A_WRONG_ANSWER
        return misses if self.is_fallback else weighed // 2

    def run_after(self, run: int) -> int:
        """How many right answers in a row its square has after this one."""
        return run + (not self.is_fallback) if self.is_right else 0


class DrillScore(NamedTuple):
    """A run of answers."""

    asked: int = 0
    right: int = 0
    streak: int = 0
    best_streak: int = 0

    def after(self, answer: DrillAnswer) -> "DrillScore":
        """The score with one more answer."""
        streak = self.streak + 1 if answer.is_right else 0
        return DrillScore(
            self.asked + 1, self.right + answer.is_right, streak, max(streak, self.best_streak)
        )


def askable_cells(rules: Rules, only: Section | None = None) -> list[Cell]:
    """The cells in which these rules can leave a player a choice on a hand that is not split."""
    return [
        cell
        for cell in CELLS
        if only in (None, cell.section)
        and (hands_in(cell, 2) or hands_in(cell, 3))
        and (rules.insurance or cell != INSURANCE)
        and not (rules.stands_on_21 and cell.row == TWENTY_ONE)
    ]


def weakest_first(cells: Iterable[Cell], misses: Mapping[Cell, int]) -> list[Cell]:
    """Those of some cells that are weak spots, the one with most misses first."""
    return sorted(filter(misses.get, cells), key=misses.__getitem__, reverse=True)


def check_allowed(move: Move, allowed: Container[Move]) -> None:
    """Refuse a move that a question's hand can't make."""
    if move not in allowed:
        raise RefusalError(f"{move.label} is not allowed on that hand.", Cause.ILLEGAL_MOVE)


def choose_cell(rng: Random, cells: list[Cell], chart: Chart, misses: Mapping[Cell, int]) -> Cell:
    """More often than not a weak spot, and otherwise any cell, the close calls most of all."""
    weak = [cell for cell in cells if misses.get(cell)]
    if weak and rng.random() < WEAK_SPOT_SHARE:
        return rng.choices(weak, [min(misses[cell], MOST_MISSES_WEIGHED) for cell in weak])[0]
    margins = (chart.plays[cell].values[0] - chart.plays[cell].values[1] for cell in cells)
    return rng.choices(cells, [1 / (0.1 + margin) ** 2 for margin in margins])[0]


def deal_question(rng: Random, cell: Cell) -> DrillQuestion:
    """Real cards for a cell. Some hands have three, which rules out doubling and surrender."""
    two, three = hands_in(cell, 2), hands_in(cell, 3)
    points = list(rng.choice(three if three and rng.random() < THREE_CARD_SHARE else two or three))
    points[:2] = rng.sample(points[:2], 2)
    up, *hand = cards_worth(rng, (cell.up, *points))
    return DrillQuestion(tuple(hand), up, is_insurance=cell == INSURANCE)


def cards_worth(rng: Random, points: Iterable[int]) -> list[Card]:
    """A card for each of these points, with no two alike while one deck has others."""
    cards: list[Card] = []
    for value in points:
        worth = [card for card in DECK if card.points == value]
        cards.append(rng.choice([card for card in worth if card not in cards] or worth))
    return cards


@cache
def hands_in(cell: Cell, cards: int) -> tuple[tuple[int, ...], ...]:
    """The hands of this many cards that are played by a cell, lowest card first."""
    if cell.section in (Section.PAIR, Section.INSURANCE):
        return cell.hands if cards == 2 else ()
    total = Total(cell.row, soft=cell.section is Section.SOFT)
    return tuple(
        hand
        for hand in combinations_with_replacement(POINTS, cards)
        if total_of(hand) == total
        and (cards > 2 or (hand[0] != hand[1] and cell.row < TWENTY_ONE))
        # Nobody would have drawn to a soft 19 or better.
        and (cards == 2 or total_of(hand[:2]).points < 19)
    )
