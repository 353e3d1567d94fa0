"""Turning a plan into the tables that the kernel reads. The engine says which moves are allowed."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations_with_replacement, product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tables.coach.cells import Cell, Section
from tables.coach.chart import Chart, chart_key
from tables.coach.chart_builder import compute_chart
from tables.coach.counts import ACE, POINTS, TEN, total_of
from tables.coach.index_search import compute_indices
from tables.coach.indices import Index, IndexQuestion, Indices, insurance_index, total_cell
from tables.coach.systems import CountSystem, Rounding
from tables.engine import legal
from tables.engine.cards import DECK, TWENTY_ONE, Rank, Total
from tables.engine.hand import Hand
from tables.engine.inputs import Move
from tables.engine.round import DEALER_STANDS
from tables.engine.rules import Rules, RunOut
from tables.simulator import kernel
from tables.simulator.compiling import cache_folder
from tables.simulator.plan import EVERY_COUNT, Plan
from tables.simulator.solved_cache import SolvedCache

BUST = TWENTY_ONE + 1
# Tags are whole in these parts of a point: halves, and the thirteenths of a side count of aces.
PARTS = 2 * len(Rank)
MOVE_NUMBERS = {
    Move.STAND: kernel.STAND,
    Move.HIT: kernel.HIT,
    Move.SURRENDER: kernel.SURRENDER,
    Move.DOUBLE: kernel.DOUBLE,
    Move.SPLIT: kernel.SPLIT,
}
_CARDS = {card.points: card for card in DECK}
_SOLVED = SolvedCache(cache_folder(kernel.deal))


class Finished(NamedTuple):
    """A hand that takes no more cards. Every total under 17 is as good as 16."""

    points: int
    stakes: int = 1

    @staticmethod
    def on(total: Total, stakes: int = 1) -> "Finished":
        """The finished hand with this total."""
        return Finished(min(max(total.points, DEALER_STANDS - 1), BUST), stakes)


BLACKJACK, SURRENDERED = Finished(TWENTY_ONE, 0), Finished(0, 0)
TOTALS = [*(Total(n, False) for n in range(4, BUST)), *(Total(n, True) for n in range(12, BUST))]
FINISHED = [Finished(n, stakes) for stakes in (1, 2) for n in range(DEALER_STANDS - 1, BUST + 1)]
# The kernel knows a player's hand by its number.
_TOTAL_NUMBERS = {total: number for number, total in enumerate(TOTALS)}
_FINISHED_NUMBERS = {
    hand: number for number, hand in enumerate([*FINISHED, BLACKJACK, SURRENDERED], len(TOTALS))
}


def build_game(plan: Plan) -> NDArray[np.void]:
    """The kernel's tables for a plan, as an array of one record. The bets play no part."""
    games = np.zeros(1, kernel.GAME)
    game, rules = games[0], plan.rules
    game["others"] = plan.other_players
    game["boxes"] = [plan.boxes_at(count) for count in EVERY_COUNT]
    game["most_hands"] = rules.max_hands or kernel.MOST_HANDS
    game["hole_card"] = rules.hole_card
    game["deviates"] = bool(plan.deviations)
    game["hides_doubles"] = rules.double_face_down and bool(plan.deviations)
    game["early_surrender"] = any(map(rules.asks_early_surrender, POINTS))
    _fill_shoe(game, plan)
    _fill_count(game, plan)
    _fill_hands(game)
    _fill_dealer(game, rules)
    _fill_results(game, rules)
    _fill_moves(game, rules, cached_chart(rules), deviations_of(plan))
    return games


@lru_cache(16)
def cached_chart(rules: Rules) -> Chart:
    """The chart of some rules."""
    return Chart.from_json(_SOLVED.answer(chart_key(rules), lambda: compute_chart(rules).to_json()))


@lru_cache(16)
def cached_indices(rules: Rules, system: CountSystem) -> Indices:
    """The computed indices of a count."""
    key = IndexQuestion(rules, system).key
    return Indices.from_json(_SOLVED.answer(key, lambda: compute_indices(rules, system).to_json()))


def deviations_of(plan: Plan) -> Indices:
    """The indices that a plan's player plays hands by, as edited. Insurance is not one of them."""
    if not plan.deviations:
        return Indices("", ())
    # A side count of aces changes no index.
    found = cached_indices(plan.rules, CountSystem.of(plan.system.tags))
    plays = tuple(index for index in found.ranked if index != found.insurance)
    return plan.edits.apply(Indices(found.key, plays)).top(plan.deviations)


def insurance_of(plan: Plan) -> Index | None:
    """The index that a plan's player insures by, as edited, if they ever insure."""
    if not (plan.count and plan.rules.insurance):
        return None
    return plan.edits.edited(insurance_index(plan.rules, plan.count))


def _fill_shoe(game: Any, plan: Plan) -> None:
    """The size of the shoe, and when it is shuffled for each number of boxes."""
    rules, size = plan.rules, plan.rules.decks * len(DECK)
    for boxes in range(1, plan.most_boxes + 1):
        seats = plan.other_players + boxes
        due = (dealt for dealt in range(1, size) if rules.needs_shuffle(size - dealt, seats))
        game["cuts"][boxes] = kernel.START + next(due, size)
    # So many cards past the cut card are shuffled at once, and few rounds need more.
    game["margin"] = 4 * (plan.other_players + plan.most_boxes) + 8
    game["end"] = end = kernel.START + size
    game["reshuffles"] = rules.run_out is RunOut.RESHUFFLE
    game["left"][:end] = (end - np.arange(end)) % size


def _fill_count(game: Any, plan: Plan) -> None:
    """The tags, the index for insurance, and the fixed-point figures behind a count."""
    system, one = plan.system, 1 << kernel.PLACES
    # More than 2²¹, the most that `factors` can add up to be out by, and less than 2²⁶, the least
    # gap between a count and a whole or half number.
    hair = 1 << 23
    at_or_above_zero, below_zero = {
        Rounding.FLOOR: (hair, hair),
        Rounding.NEAREST: (one // 2 + hair, one // 2 - hair),
        Rounding.TRUNCATE: (hair, one - hair),
    }[plan.rounding]
    game["rounding"] = kernel.ZERO * one + np.array([at_or_above_zero, below_zero])
    if system.is_balanced:
        # With no card left, or none dealt, the running count is zero.
        game["factors"] = len(DECK) * one // PARTS // game["left"].clip(1).astype(np.int64)
    else:
        game["factors"] = one // PARTS
    game["start"] = _packed(*[system.start(plan.rules.decks)] * 2)
    for points in POINTS:
        # Each card that is dealt leaves a thirteenth of an ace fewer to be expected.
        on_the_side = system.ace_adjustment * (1 / len(Rank) - (points == ACE))
        game["tags"][points] = _packed(system.tag(points), system.tag(points) + on_the_side)
    if index := insurance_of(plan):
        game["insures"][: kernel.COUNTS] = [index.move(n) is Move.INSURE for n in EVERY_COUNT]
    game["counts"] = bool(index or plan.deviations)


def _packed(playing: float, betting: float) -> int:
    """Two tags, or two running counts, as the kernel's one number."""
    return round(playing * PARTS) + (round(betting * PARTS) << kernel.BETTING)


def _fill_hands(game: Any) -> None:
    """The hand that two cards make, and what each move and card make of a hand."""
    game["two_cards"] = _FINISHED_NUMBERS[FINISHED[0]]
    for first, second in product(POINTS, POINTS):
        game["two_cards"][:, first, second] = _TOTAL_NUMBERS[total_of((first, second))]
    game["two_cards"][0, (ACE, TEN), (TEN, ACE)] = _FINISHED_NUMBERS[BLACKJACK]
    after = game["after"]
    after[:] = np.arange(after.shape[1])[:, None]
    for total, hand in _TOTAL_NUMBERS.items():
        after[:, hand] = _FINISHED_NUMBERS[Finished.on(total)]
        after[kernel.SURRENDER, hand] = _FINISHED_NUMBERS[SURRENDERED]
        after[kernel.DOUBLE, hand] = _FINISHED_NUMBERS[Finished.on(total, 2)]
        for card in POINTS:
            drawn = _with_card(total, card)
            bust = _FINISHED_NUMBERS[Finished(BUST)]
            after[kernel.HIT, hand, card] = _TOTAL_NUMBERS.get(drawn, bust)
            after[kernel.DOUBLE, hand, card] = _FINISHED_NUMBERS[Finished.on(drawn, 2)]


def _fill_dealer(game: Any, rules: Rules) -> None:
    """What each card makes of the dealer's hand. With no card left, the dealer loses."""
    drawing = [total for total in TOTALS if total.points < DEALER_STANDS]
    drawing += [Total(DEALER_STANDS, True)] * rules.dealer_hits_soft_17
    numbers = {total: number for number, total in enumerate(drawing, TEN + 1)}
    dealer = game["dealer"]
    dealer[:] = np.arange(len(dealer))[:, None]
    dealer[: kernel.DEALER_DONE] = kernel.DEALER_BUST
    for total, number in [*((total_of([up]), up) for up in POINTS), *numbers.items()]:
        for card in POINTS:
            drawn = _with_card(total, card)
            done = kernel.DEALER_DONE + min(drawn.points, BUST) - DEALER_STANDS
            dealer[number, card] = numbers.get(drawn, done)
    dealer[(ACE, TEN), (TEN, ACE)] = kernel.DEALER_BLACKJACK


def _fill_results(game: Any, rules: Rules) -> None:
    """What each hand needs of the dealer, and wins against each of the dealer's, in tenths."""
    pays, needs = game["pays"], game["needs"]
    # The dealer's 17 to 21, a bust and a blackjack.
    dealers = np.array([*range(DEALER_STANDS, BUST), 0, BUST])
    hands = [(Finished.on(total), number) for total, number in _TOTAL_NUMBERS.items()]
    for hand, number in [*hands, *_FINISHED_NUMBERS.items()]:
        wins = np.sign(hand.points - dealers) if hand.points < BUST else -1
        pays[number, kernel.DEALER_DONE : kernel.DEALER_BLACKJACK + 1] = 10 * hand.stakes * wins
        needs[number] = kernel.WHOLE_HAND * (hand.points < BUST)
    blackjack, surrendered = _FINISHED_NUMBERS[BLACKJACK], _FINISHED_NUMBERS[SURRENDERED]
    pays[blackjack, : kernel.DEALER_BLACKJACK] = rules.blackjack_pays.winnings(10)
    needs[blackjack] = kernel.SECOND_CARD
    pays[surrendered] = -5
    pays[surrendered, kernel.DEALER_BLACKJACK] = -10 if rules.blackjack_beats_surrender else -5
    needs[surrendered] = kernel.SECOND_CARD * rules.blackjack_beats_surrender


def _fill_moves(game: Any, rules: Rules, chart: Chart, indices: Indices) -> None:
    """The move for each hand at each count, and by the chart alone."""
    no_indices = Indices("", ())
    for up in POINTS:
        column = Indices("", tuple(index for index in indices.ranked if index.cell.up == up))
        for stage, total, cell, allowed in set(_decisions(rules, up)):
            moves = game["moves"][:, stage, up, _TOTAL_NUMBERS[total]]
            # A pair that is not split is played by the indices of its total.
            own = (*column.of(cell), *column.of(total_cell(*total, up)))
            for count in sorted({-kernel.ZERO, *(index.true_count for index in own)}):
                move = column.move(chart, cell, allowed, count)
                moves[kernel.ZERO + count :] = MOVE_NUMBERS[move]
            moves[kernel.BY_CHART] = MOVE_NUMBERS[no_indices.move(chart, cell, allowed, 0)]


def _decisions(rules: Rules, up: int) -> Iterator[tuple[int, Total, Cell, tuple[Move, ...]]]:
    """Each stage and total with a choice against an up card, its cell, and the moves allowed."""
    for total in TOTALS:
        if total.points < TWENTY_ONE:
            yield kernel.DRAWN, total, total_cell(*total, up), (Move.HIT, Move.STAND)
    early = rules.asks_early_surrender(up)
    for first, second in combinations_with_replacement(POINTS, 2):
        starts = {kernel.DEALT: (first, second), kernel.AFTER_SPLIT: (second, first)}
        starts |= {kernel.SPLIT_ACE: (first, second)} if first == ACE else {}
        for (stage, points), splits in product(starts.items(), {False, first == second}):
            hand = Hand(tuple(map(_CARDS.__getitem__, points)), from_split=stage != kernel.DEALT)
            legal_moves = legal.hand_moves(rules, hand, hands=1, funds=1, up=up)
            moves = tuple(move for move in legal_moves if splits or move is not Move.SPLIT)
            cell = total_cell(*hand.total, up)
            if Move.SPLIT in moves:
                cell = Cell(Section.PAIR, first, up)
            if early and Move.SURRENDER in moves:
                yield kernel.BEFORE_CHECK + splits, hand.total, cell, moves
                moves = tuple(move for move in moves if move is not Move.SURRENDER)
            if moves:
                yield stage + splits, hand.total, cell, moves


def _with_card(total: Total, card: int) -> Total:
    """A total after one more card."""
    hard = total.points - 10 * total.soft + card
    soft = (total.soft or card == ACE) and hard + 10 <= TWENTY_ONE
    return Total(hard + 10 * soft, soft)
