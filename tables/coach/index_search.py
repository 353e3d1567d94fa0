"""Computing indices: solve the chart at several true counts, and find where two moves cross.

Each chart is solved for a whole shoe whose cards are shifted by their tags, which is what the
unseen cards are on average at that true count, at any depth. A running count is worth the average
of the true counts at which it is met.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from statistics import fmean
from typing import cast

import numpy as np
from numpy.typing import NDArray

from tables.coach.cells import CELLS, INSURANCE, UP_CARDS, Cell, Section
from tables.coach.chart_builder import compute_chart
from tables.coach.count_range import (
    CountScale,
    Sighting,
    chance_of,
    running_counts,
    sightings,
    swing,
)
from tables.coach.counts import ACE, POINTS, TEN, Counts, blackjack_partner, full_shoe, total_of
from tables.coach.indices import (
    ASKING_ORDER,
    HIT_OR_STAND,
    EdgeCurve,
    Index,
    IndexQuestion,
    Indices,
    counted_move,
    crossing,
    insurance_index,
    total_cell,
)
from tables.coach.ramps import starter_ramp
from tables.coach.systems import TRUE_COUNT_LIMIT, CountSystem
from tables.coach.typical_shoes import tilted
from tables.engine.cards import TWENTY_ONE
from tables.engine.inputs import Move
from tables.engine.rules import Rules

# The true counts that are solved, on Hi-Lo's scale. No index is sought beyond them.
SOLVED = (-12, -6, 0, 6, 12)
# No shoe that is solved gains or loses more than this share of a point value's cards, so even
# one deck keeps more than two of each: a pair against its own rank must still have a chance.
LARGEST_SHIFT = 0.45


def compute_indices(rules: Rules, system: CountSystem) -> Indices:
    """Every index of the chart and of insurance, ranked by what each gains."""
    search = _Search(rules, system)
    found = [
        search.with_surrender(search.with_gain(index, indices), indices)
        for indices in (search.indices(cell) for cell in CELLS if cell != INSURANCE)
        for index in indices
    ]
    if rules.insurance and (insurance := insurance_index(rules, system)):
        found.append(search.with_insurance_gain(insurance))
    ranked = sorted((index for index in found if index.gain > 0), key=lambda index: -index.gain)
    return Indices(IndexQuestion(rules, system).key, tuple(ranked), search.edge())


class _Search:
    """The value of every move at every count, for one rule set and one system."""

    def __init__(self, rules: Rules, system: CountSystem) -> None:
        """Solve the charts, and work out how often each cell comes up at each count."""
        self.rules, self.system = rules, system
        ramp = starter_ramp(CountScale.of(system, rules.decks))
        furthest = LARGEST_SHIFT * 52 * system.variance / max(map(abs, system.centred_tags))
        self.solved = [true * min(swing(system), furthest / SOLVED[-1]) for true in SOLVED]
        shoes = [tilted(system, full_shoe(rules.decks), true) for true in self.solved]
        # The solver's arithmetic holds for fractions of a card too.
        self.charts = [compute_chart(rules, cast(Counts, shoe)) for shoe in shoes]
        self.basic = self.charts[SOLVED.index(0)].plays
        seen = self._sightings()
        self.counts = list(seen)
        self.staked = {count: chance_of(seen[count]) * ramp.bet(count) for count in seen}
        trues, chances = np.array(list(seen.values())).transpose(2, 0, 1)
        self.trues = trues.clip(self.solved[0], self.solved[-1])
        # A true count may be too rare to have a chance at all, and is the same at every depth.
        self.weights = np.ones_like(chances) if system.is_balanced else chances
        self.shares = dict(zip(seen, map(self._shares, self._averaged(self.trues)), strict=True))
        self.met = {count: self._decisions(self.shares[count]) for count in self.counts}

    def indices(self, cell: Cell) -> list[Index]:
        """The indices of a cell: one for each move that overtakes all those asked after it."""
        moves = sorted(self.basic[cell].moves, key=ASKING_ORDER.index)
        values = {move: self._values(cell, move) for move in moves}
        # A pair that is not split is played by its total, whose own indices then apply.
        asked = [
            place
            for place, move in enumerate(moves[:-1])
            if cell.section is not Section.PAIR or move not in HIT_OR_STAND
        ]
        crossings = (self._crossing(cell, {m: values[m] for m in moves[at:]}) for at in asked)
        return [index for index in crossings if index]

    def with_gain(self, index: Index, indices: Sequence[Index]) -> Index:
        """An index with what it adds to the other indices of its cell."""
        cell, basic = index.cell, self.basic[index.cell].moves
        others = [other for other in indices if other != index]
        values = {move: self._values(cell, move) for move in basic}
        gain = 0.0
        for count, first in product(self.counts, (True, False)):
            moves = basic if first else HIT_OR_STAND
            made, missed = (counted_move(basic, known, moves, count) for known in (indices, others))
            better = values[made][count] - values[missed][count]
            gain += self.staked[count] * self.met[count][cell, first] * better
        return index._replace(gain=100 * gain)

    def with_surrender(self, index: Index, indices: Sequence[Index]) -> Index:
        """An index, marked if the chart or another index would have its hand surrender instead."""
        basic = self.basic[index.cell].moves
        overruled = index.asked is not Move.SURRENDER and any(
            counted_move(basic, known, basic, count) is Move.SURRENDER
            for known, count in product((indices, [index]), self.counts)
            if index.move(count) is index.deviation
        )
        return index._replace(surrender_first=overruled)

    def with_insurance_gain(self, index: Index) -> Index:
        """The index for insurance, with its gain."""
        gain = sum(
            self.staked[count] * shares[ACE] * (3 * shares[TEN] - 1) / 2
            for count, shares in self.shares.items()
            if index.move(count) is Move.INSURE
        )
        return index._replace(gain=100 * gain)

    def edge(self) -> EdgeCurve:
        """The curve through the edges of the charts that were solved."""
        edges = [-chart.house_edge for chart in self.charts]
        powers = np.polyfit(self.solved, edges, len(SOLVED) - 1)
        return EdgeCurve(tuple(powers.tolist()), self.solved[-1])

    def _sightings(self) -> dict[int, list[Sighting]]:
        """The counts that may have an index, and where each is met."""
        system, decks = self.system, self.rules.decks
        if not system.is_balanced:
            return running_counts(system, decks)
        reach = min(max(int(self.solved[-1]), 1), TRUE_COUNT_LIMIT)
        return {count: sightings(system, decks, count) for count in range(-reach, reach)}

    def _averaged(self, figures: NDArray[np.float64]) -> list[float]:
        """Each count's average of a figure that is given for each of its sightings."""
        averages: list[float] = np.average(figures, axis=1, weights=self.weights).tolist()
        return averages

    def _values(self, cell: Cell, move: Move) -> dict[int, float]:
        """What a move is worth on average at each whole count."""
        plays = [chart.plays[cell] for chart in self.charts]
        values = [play.values[play.moves.index(move)] for play in plays]
        # The player counts the hand and the up card too, which the solver took from the shoe.
        out = [(*hand, cell.up) for hand in cell.hands]
        decks, tags = self.rules.decks, self.system.centred_tags
        seen = fmean(sum(tags[points - 1] for points in cards) for cards in out)
        counts = [(true * decks + seen) / (decks - len(out[0]) / 52) for true in self.solved]
        curve = np.polyfit(counts, values, 3)
        return dict(zip(self.counts, self._averaged(np.polyval(curve, self.trues)), strict=True))

    def _crossing(self, cell: Cell, values: dict[Move, dict[int, float]]) -> Index | None:
        """Where the first of these moves and the best of the rest change places."""
        asked, *rest = values
        rival = {count: max(rest, key=lambda move: values[move][count]) for count in self.counts}
        lead = {n: values[asked][n] - values[rival[n]][n] for n in self.counts}
        if (exact := crossing(lead, self.staked)) is None:
            return None
        high = round(exact)
        above, below = (asked, rival[high - 1]) if lead[high] > 0 else (rival[high], asked)
        in_chart = next(move for move in self.basic[cell].moves if move in values) is asked
        deviation = (below if above is asked else above) if in_chart else asked
        return Index(cell, high, above, below, deviation, exact)

    def _shares(self, true: float) -> dict[int, float]:
        """The share of each point value among the cards at this true count."""
        deck = tilted(self.system, full_shoe(1), true)
        return {points: held / 52 for points, held in zip(POINTS, deck, strict=True)}

    def _decisions(self, shares: dict[int, float]) -> Counter[tuple[Cell, bool]]:
        """How often a round meets each cell, with its first two cards or after a hit."""
        met: Counter[tuple[Cell, bool]] = Counter()
        for up in UP_CARDS:
            partner = blackjack_partner(up) if self.rules.hole_card else None
            played = shares[up] * (1 - (shares[partner] if partner else 0))
            for cell, first, chance in self._hands(up, shares):
                met[cell, first] += played * chance  # type: ignore[assignment]
        return met

    def _hands(self, up: int, shares: dict[int, float]) -> Iterator[tuple[Cell, bool, float]]:
        """Each decision against an up card, whether it is the first, and its chance."""
        # The chances of the hands that take a card, by their hard total and whether one is an ace.
        hitting: dict[tuple[int, bool], float] = dict.fromkeys(product(range(22), (False, True)), 0)
        for one, two in product(POINTS, POINTS):
            total, chance = total_of((one, two)), shares[one] * shares[two]
            cell = Cell(Section.PAIR, one, up) if one == two else total_cell(*total, up)
            if total.points < TWENTY_ONE:
                yield cell, True, chance
                if one == two and self.basic[cell].move in HIT_OR_STAND:
                    yield total_cell(*total, up), False, chance
                hits = self.basic[cell].move is Move.HIT
                hitting[one + two, ACE in (one, two)] += chance * hits
        for hard, ace in hitting:
            for card in POINTS[: TWENTY_ONE - hard] if hitting[hard, ace] else ():
                now, soft = hard + card, ace or card == ACE
                is_soft = soft and now <= 11
                cell = total_cell(now + 10 * is_soft, is_soft, up)
                chance = hitting[hard, ace] * shares[card]
                yield cell, False, chance
                hits = counted_move(self.basic[cell].moves, (), HIT_OR_STAND, 0) is Move.HIT
                hitting[now, soft] += chance * hits
