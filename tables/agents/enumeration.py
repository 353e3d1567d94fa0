"""Following a policy through every first round of a full shoe, on the solver's trees of hands.

A policy is worth perfect play, less the chance of each decision times what its move gives up
there. docs/internals/solver.md explains the method.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from operator import sub

from tables.agents.mistakes import Evaluation, PolicyMistake, grouped
from tables.agents.split_stages import SplitStage, split_stages
from tables.coach.chart_builder import compute_chart
from tables.coach.counts import ACE, POINTS, Counts, full_shoe, without
from tables.coach.exact.draws import BUST, draws_within
from tables.coach.exact.hands import HandTree, SolvedHands
from tables.coach.exact.splits import resplitting_value, second_cards, split_value
from tables.coach.grade import TIE
from tables.coach.situation import MOST_SPARE_BETS, Situation
from tables.coach.solver import advise, hand_values, ranked
from tables.engine import legal
from tables.engine.cards import DECK, TWENTY_ONE
from tables.engine.hand import Hand
from tables.engine.inputs import EARLY_SURRENDER_MOVES, INSURANCE_MOVES, Move
from tables.engine.rules import Rules

Policy = Callable[[Situation], Move]

_CARDS = {card.points: card for card in DECK}


def judge(policy: Policy, rules: Rules) -> Evaluation:
    """Find every mistake that a policy makes, and what it costs."""
    # A column at a time, so that its trees and its many single mistakes can be let go.
    columns = (grouped(_UpCard(policy, rules, up).mistakes()) for up in POINTS)
    mistakes = grouped(mistake for column in columns for mistake in column)
    return Evaluation(rules, _perfect_play(rules), mistakes)


@lru_cache(maxsize=64)
def _perfect_play(rules: Rules) -> float:
    """Minus the house edge."""
    return -compute_chart(rules).house_edge


class _UpCard:
    """The rounds in which the dealer shows one card.

    A hand's `reach` is the chance that the policy comes to hold it if the dealer never checks. So
    it multiplies values on the scale of `SolvedHands`, and times `clear` it is a true chance.
    """

    def __init__(self, policy: Policy, rules: Rules, up: int) -> None:
        """Solve nothing yet."""
        self._policy, self._rules, self._up = policy, rules, up
        self._trees: dict[tuple[tuple[int, ...], Counts], HandTree] = {}

    def mistakes(self) -> Iterator[PolicyMistake]:
        """Deal each two cards, and play them out."""
        shoe = full_shoe(self._rules.decks)
        unseen = without(shoe, [self._up])
        tree = self._tree((), unseen)
        hit = _Hitting(self._policy, self._situation((), unseen, hands=1), tree, tree)
        for low in POINTS:
            for high in POINTS[low - 1 :]:
                chance = tree.next_card[0, low - 1] * tree.next_card[tree.find([low]), high - 1]
                reach = shoe[self._up - 1] / sum(shoe) * float(chance) * (1 + (low != high))
                dealt = self._situation((low, high), without(unseen, (low, high)), hands=1)
                yield from self._first_hand(dealt, hit, reach)
        yield from hit.mistakes()

    def _first_hand(
        self, dealt: Situation, hit: "_Hitting", reach: float
    ) -> Iterator[PolicyMistake]:
        """Offer early surrender, then insurance, and then ask for the hand's first move."""
        tree, draw = hit.tree, hit.tree.find(dealt.hand)
        if dealt.is_before_check:
            early = replace(dealt, moves=EARLY_SURRENDER_MOVES)
            move = self._policy(early)
            yield from _mistake(early, move, hand_values(early, tree, draw, self._halves), reach)
            if move is Move.SURRENDER:
                return
            dealt = _barring(dealt, Move.SURRENDER)
        if self._rules.insurance and self._up == ACE:
            offer = replace(dealt, moves=INSURANCE_MOVES)
            yield from _mistake(offer, self._policy(offer), advise(offer).values, reach)
        if not dealt.moves:
            return
        move, values = self._policy(dealt), hand_values(dealt, tree, draw, self._halves)
        yield from _mistake(dealt, move, values, reach * float(tree.clear[draw]))
        if move is Move.HIT:
            hit.take_card(draw, reach)
        elif move is Move.SPLIT:
            yield from self._split(dealt, reach, float(tree.clear[draw]))

    def _split(self, pair: Situation, reach: float, clear: float) -> Iterator[PolicyMistake]:
        """Find how often the policy would split again, and play the hands of each stage."""
        # A policy is asked about the pair at which it stops here, and again as that is played.
        ask, resplits = cache(self._policy), 0
        while (
            pair.unseen[pair.hand[0] - 1] > resplits
            and Move.SPLIT in (again := self._paired(pair, resplits)).moves
            and ask(again) is Move.SPLIT
        ):
            resplits += 1
        best = split_value(pair, self._halves)
        loss = max(best - resplitting_value(pair, self._halves, resplits), 0.0)
        should_resplit = best > resplitting_value(pair, self._halves, 0) + TIE
        if loss > TIE and not should_resplit:
            again, tree = self._paired(pair, 0), self._tree(pair.hand[:1], pair.unseen)
            unsplit = hand_values(_barring(again, Move.SPLIT), tree, tree.find(pair.hand[:1]))
            times = sum(c.chance * c.again for c in second_cards(pair, hands=2, splits=resplits))
            yield PolicyMistake(
                again, Move.SPLIT, ranked(unsplit)[0], reach * clear * times, reach * loss
            )
        for stage in split_stages(pair, resplits):
            forgone = reach * loss if should_resplit and loss > TIE else 0.0
            yield from self._stage(pair.hand[0], stage, ask, reach * stage.hands, forgone)

    def _stage(
        self, card: int, stage: SplitStage, ask: Policy, reach: float, forgone: float
    ) -> Iterator[PolicyMistake]:
        """Play the split hands of a stage. `forgone` is the cost of not splitting a pair again."""
        hands = 2 + stage.resplits
        tree, average = self._tree((card,), stage.unseen), self._tree((card,), stage.average)
        hit = _Hitting(self._policy, self._situation((card,), stage.unseen, hands), tree, average)
        seconds = {
            second: float(average.next_card[0, second - 1])
            for second in POINTS
            if stage.unseen[second - 1] and (stage.last or second != card)
        }
        for second, chance in seconds.items():
            dealt = self._situation((card, second), without(stage.unseen, [second]), hands)
            if dealt.moves:
                move, draw = ask(dealt), tree.find([second])
                share = reach * chance / sum(seconds.values())
                played = share * float(average.clear[draw])
                unsplit = _barring(dealt, Move.SPLIT)
                values, prices = (hand_values(unsplit, each, draw) for each in (tree, average))
                if second == card and forgone and Move.SPLIT in dealt.moves:
                    prices[Move.SPLIT] = max(prices.values()) + forgone / played
                    values = prices
                yield from _mistake(dealt, move, values, played, prices)
                if move is Move.HIT:
                    hit.take_card(draw, share)
        yield from hit.mistakes()

    def _paired(self, pair: Situation, resplits: int) -> Situation:
        """The first hand of a split, which has made a pair again after so many resplits."""
        unseen = without(pair.unseen, pair.hand[:1] * (resplits + 1))
        return self._situation(pair.hand, unseen, hands=2 + resplits)

    def _situation(self, cards: tuple[int, ...], unseen: Counts, hands: int) -> Situation:
        """The first of a seat's hands, from its cards in the order dealt."""
        moves = _moves(self._rules, cards, self._up, hands) if len(cards) > 1 else ()
        # The solver follows no more splits than this, even where the rules have no limit.
        if hands > MOST_SPARE_BETS:
            moves = tuple(move for move in moves if move is not Move.SPLIT)
        return Situation(
            rules=self._rules,
            hand=tuple(sorted(cards)),
            up=self._up,
            unseen=unseen,
            moves=moves,
            hands=hands,
            waiting=hands - 1,
            face_down=int(self._rules.hole_card),
        )

    def _tree(self, hand: tuple[int, ...], unseen: Counts) -> HandTree:
        """The values of all that can grow from a hand, solved once."""
        if (hand, unseen) not in self._trees:
            self._trees[hand, unseen] = HandTree(self._rules, hand, self._up, unseen)
        return self._trees[hand, unseen]

    def _halves(self, pair: Situation) -> Sequence[SolvedHands]:
        """The values of either hand of a split."""
        return [self._tree(pair.hand[:1], pair.unseen)]


class _Hitting:
    """The hands of three cards or more that grow from `start`, which can only hit or stand."""

    def __init__(self, policy: Policy, start: Situation, tree: HandTree, prices: HandTree) -> None:
        """Moves are right or wrong by `tree`. Their chances and costs are those of `prices`."""
        self.tree, self._policy, self._start, self._prices = tree, policy, start, prices
        self._after: list[list[int]] = tree.after.tolist()
        self._next_card: list[list[float]] = prices.next_card.tolist()
        self._reach = [0.0] * len(self._after)

    def take_card(self, draw: int, reach: float) -> None:
        """Hit a hand that has this reach."""
        for after, chance in zip(self._after[draw], self._next_card[draw], strict=True):
            if after != BUST:
                self._reach[after] += reach * chance

    def mistakes(self) -> Iterator[PolicyMistake]:
        """Ask about each hand that is reached. A draw is listed after all that lead to it."""
        start, tree, prices = self._start, self.tree, self._prices
        rules, drawn = start.rules, draws_within(TWENTY_ONE - sum(start.hand)).cards.tolist()
        hands, totals, clear = _hands(start.hand), tree.totals.tolist(), prices.clear.tolist()
        gains, priced = ((each.hit - each.stand).tolist() for each in (tree, prices))
        moves_by_total: dict[int, tuple[Move, ...]] = {}
        for draw, reach in enumerate(self._reach):
            if reach and totals[draw] not in moves_by_total:
                moves_by_total[totals[draw]] = _moves(rules, hands[draw], start.up, hands=1)
            if reach and (moves := moves_by_total[totals[draw]]):
                situation = Situation(
                    rules=rules,
                    hand=hands[draw],
                    up=start.up,
                    unseen=tuple(map(sub, start.unseen, drawn[draw])),
                    moves=moves,
                    hands=start.hands,
                    waiting=start.waiting,
                    face_down=start.face_down,
                )
                move = self._policy(situation)
                if move is Move.HIT:
                    self.take_card(draw, reach)
                sign, other = (-1, Move.STAND) if move is Move.HIT else (1, Move.HIT)
                if min(sign * gains[draw], sign * priced[draw]) > TIE:
                    cost = reach * sign * priced[draw]
                    yield PolicyMistake(situation, move, other, reach * clear[draw], cost)


@cache
def _hands(start: tuple[int, ...]) -> list[tuple[int, ...]]:
    """The cards of each hand in the tree that grows from these."""
    return [
        tuple(sorted([*start, *(card for card in POINTS for _ in range(counts[card - 1]))]))
        for counts in draws_within(TWENTY_ONE - sum(start)).cards.tolist()
    ]


def _moves(rules: Rules, cards: tuple[int, ...], up: int, hands: int) -> tuple[Move, ...]:
    """What the engine allows on a hand, to a player with money to spare."""
    hand = Hand(tuple(_CARDS[points] for points in cards), from_split=hands > 1)
    return legal.hand_moves(rules, hand, hands=hands, funds=0, up=up)


def _barring(situation: Situation, barred: Move) -> Situation:
    """A situation without one of its moves."""
    return replace(situation, moves=tuple(move for move in situation.moves if move is not barred))


def _mistake(
    situation: Situation,
    move: Move,
    values: dict[Move, float],
    chance: float,
    prices: dict[Move, float] | None = None,
) -> Iterator[PolicyMistake]:
    """The move as a mistake, if it is one by its `values`. It is priced by those, or `prices`."""
    best, prices = ranked(values)[0], prices or values
    shortfall = max(prices.values()) - prices[move]
    if min(values[best] - values[move], shortfall) > TIE:
        yield PolicyMistake(situation, move, best, chance, chance * shortfall)
