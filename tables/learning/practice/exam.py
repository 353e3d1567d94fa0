"""The table exam. Its seed and the learner's commands decide all of it, so only those are kept."""

from enum import StrEnum
from itertools import accumulate
from random import Random
from typing import NamedTuple

from tables.coach.cells import Cell
from tables.coach.chart import Chart
from tables.coach.computer import computer_bet, computer_decision
from tables.coach.counts import unseen_cards
from tables.coach.indices import Indices
from tables.coach.sheet import TOP_INDICES
from tables.coach.situation import seat_situation
from tables.coach.systems import Rounding, signed
from tables.engine.cards import DECK, Card, CardChoice
from tables.engine.errors import Cause, RefusalError
from tables.engine.feeding import next_input
from tables.engine.inputs import Bet, Decision, Move
from tables.engine.legal import most_insurance
from tables.engine.parsing import parse_amount, quoted
from tables.engine.round import Round
from tables.engine.shoe import Shoe
from tables.engine.view import DecisionNeed
from tables.learning.counting.questions import CourseScore, parse_count
from tables.learning.counting.study import Study, Tray

SHUFFLES_TRIED = 8
# About as many cards as an exam deals.
CARDS_WATCHED = 200
ROUNDS = 20
COUNTS_ASKED = 5
SEAT = 1
COMPUTER_SEATS = (0, 2)
# In the ramp's largest bets.
BANKROLL = 50
# Nobody can tell which cards came after a reshuffle in mid-round, so the dealer shuffles sooner.
FEWEST_CARDS = 20
BET, COUNT = "bet", "count"


class ExamPart(StrEnum):
    """One of the three things that are examined."""

    COUNTS = "counts"
    BETS = "bets"
    PLAYS = "plays"

    @property
    def pass_mark(self) -> int:
        """The percentage that must be right."""
        return {ExamPart.COUNTS: 80, ExamPart.BETS: 85, ExamPart.PLAYS: 90}[self]


class Check(NamedTuple):
    """One count, bet or play that was examined, with what was right."""

    part: ExamPart
    round: int
    is_right: bool
    text: str


class PartReport(NamedTuple):
    """The checks of one part."""

    part: ExamPart
    checks: list[Check]

    @property
    def misses(self) -> list[Check]:
        """The checks that were failed."""
        return [check for check in self.checks if not check.is_right]

    @property
    def score(self) -> CourseScore:
        """How this part went."""
        asked = len(self.checks)
        right = asked - len(self.misses)
        return CourseScore(100 * right >= self.part.pass_mark * asked, right, asked)


class ExamReport(NamedTuple):
    """All three parts. An exam that the money did not last for is not `complete`."""

    parts: list[PartReport]
    complete: bool

    @staticmethod
    def of(checks: list[Check], *, complete: bool) -> "ExamReport":
        """Sort checks into their parts."""
        parts = [PartReport(part, [c for c in checks if c.part is part]) for part in ExamPart]
        return ExamReport(parts, complete)

    @property
    def score(self) -> CourseScore:
        """The whole exam, which is passed only if every part is."""
        scores = [part.score for part in self.parts]
        passed = self.complete and all(score.passed for score in scores)
        return CourseScore(passed, sum(s.right for s in scores), sum(s.asked for s in scores))


class ExamShoe:
    """A `CardSupply` that knows its count."""

    def __init__(self, study: Study, seed: int) -> None:
        """Begin with the shoe, of a few, that most often calls for a raise: flat bets must fail."""
        self._study, self._rng = study, Random(seed)
        self._shoe = Shoe(max((self._shuffled() for _ in range(SHUFFLES_TRIED)), key=self._raises))

    @property
    def cards_left(self) -> int:
        """How many cards remain."""
        return self._shoe.cards_left

    @property
    def tray(self) -> Tray:
        """The cards dealt so far."""
        return Tray(self._study.cards - self.cards_left, self._study.rules.decks)

    def counts(self) -> tuple[int, ...]:
        """How many cards remain of each point value."""
        return self._shoe.counts()

    def draw(self) -> Card:
        """Deal the next card."""
        return self._shoe.draw()

    def take(self, choice: CardChoice) -> Card:
        """Deal a chosen card."""
        return self._shoe.take(choice)

    def reshuffle(self) -> None:
        """Bring in a full new shoe."""
        self._shoe = Shoe(self._shuffled())

    def _shuffled(self) -> list[Card]:
        """A whole shoe in the next random order."""
        return self._rng.sample(DECK * self._study.rules.decks, self._study.cards)

    def _raises(self, cards: list[Card]) -> int:
        """After how many of its first cards a shoe calls for more than the bet of a new one."""
        study = self._study
        watched = cards[: min(CARDS_WATCHED, len(cards) * 2 // 3)]
        running = accumulate(study.system.tag(card.points) for card in watched)
        true = (
            study.system.true_at(count, len(cards) - seen) for seen, count in enumerate(running, 1)
        )
        return sum(study.ramp.bet(Rounding.FLOOR.apply(each)) > study.ramp.bet(0) for each in true)


class ExamCommand(NamedTuple):
    """A bet, a count or a move, with any amount as it was typed."""

    type: str
    amount: str = ""


class Exam:
    """One sitting. `commands` says what it waits for, and `apply` supplies it."""

    def __init__(self, study: Study, seed: int, chart: Chart, indices: Indices) -> None:
        """Shuffle, and choose the rounds after which the count is asked."""
        self.study, self.shoe = study, ExamShoe(study, seed)
        self.tray = self.shoe.tray
        self.game: Round | None = None
        self.round = 0
        self.last_bet = study.rules.min_bet
        self.funds = BANKROLL * max(study.bet(step.true_count) for step in study.ramp.steps)
        self.is_new_shoe = True
        self.checks: list[Check] = []
        self._chart, self._strategies = chart, (indices.top(TOP_INDICES), indices)
        self._before = self.shoe.counts()
        rng, gap = Random(f"counts {seed}"), ROUNDS // COUNTS_ASKED
        self._counts_due = {last - rng.randrange(gap - 1) for last in range(gap, ROUNDS + 1, gap)}

    @property
    def commands(self) -> tuple[str, ...]:
        """What the learner may do now. There is nothing once the exam is over."""
        if self.game and self.game.need:
            return self.game.moves(SEAT, self.funds)
        if self.round in self._counts_due:
            return (COUNT,)
        return (BET,) if self.round < ROUNDS and self.funds >= self.study.rules.min_bet else ()

    @property
    def report(self) -> ExamReport:
        """How it has gone."""
        return ExamReport.of(self.checks, complete=self.round == ROUNDS)

    def apply(self, command: ExamCommand) -> None:
        """Carry out and mark a command, or refuse it and change nothing."""
        if self.game and self.game.need and command.type in list(Move):
            self._move(self.game, Move(command.type), command.amount)
        elif command.type not in self.commands:
            raise RefusalError(
                f"{quoted(command.type)} is not what the exam asks for now.", Cause.NOT_NOW
            )
        elif command.type == BET:
            self._bet(parse_amount(command.amount))
        else:
            self._count(parse_count(command.amount))
        if self.commands == (BET,):
            self._shuffle_if_due()

    def _count(self, answer: int) -> None:
        """Mark a running count."""
        running = self.study.system.running(self.shoe.counts())
        text = f"The running count is {signed(running)}"
        text += "." if answer == running else f", not {signed(answer)}."
        self.checks.append(Check(ExamPart.COUNTS, self.round, answer == running, text))
        self._counts_due.remove(self.round)

    def _bet(self, amount: int) -> None:
        """Mark a bet, and deal."""
        rules, self._before = self.study.rules, self.shoe.counts()
        rules.check_bet(amount, self.funds)
        fair = self._true_counts(self._before)
        right = list(map(self.study.bet, fair))
        money = rules.currency.amount
        text = f"At {signed(fair[0])} the ramp bets {money(right[0])}. You bet {money(amount)}."
        self.round += 1
        self.checks.append(Check(ExamPart.BETS, self.round, amount in right, text))
        self.funds -= amount
        self.last_bet, self.is_new_shoe = amount, False
        others = [computer_bet(rules, seat) for seat in COMPUTER_SEATS]
        self.game = Round(rules, [Bet(SEAT, amount, self.funds), *others])
        self._play_on(self.game)

    def _move(self, game: Round, move: Move, amount: str) -> None:
        """Mark a move, and make it. The top indices are enough, and knowing more is no fault."""
        most = most_insurance(self.last_bet, self.funds)
        stake = (parse_amount(amount) if amount.strip() else most) if move is Move.INSURE else 0
        decision = Decision(SEAT, move, self.funds, stake)
        faced = seat_situation(game.rules, game.view(), self._before, seat=SEAT, funds=self.funds)
        # Once the shoe is used up, `faced` holds a new shoe's cards, which nobody is counting yet.
        fair = self._true_counts(unseen_cards(game.rules, game.view(), self._before))
        game.apply(decision)
        right = [known.choose(self._chart, faced, n) for known in self._strategies for n in fair]
        cell, (_, every_index) = Cell.of(faced), self._strategies
        is_overruled = right[0] is Move.SURRENDER and any(
            index.surrender_first and index.deviation is move for index in every_index.of(cell)
        )
        first = f" Surrender comes first, before the index to {move}." if is_overruled else ""
        text = (
            f"{cell.title} at {signed(fair[0])}: "
            f"{right[0].label.lower()}. You chose {move.label.lower()}.{first}"
        )
        self.checks.append(Check(ExamPart.PLAYS, self.round, move in right, text))
        self.funds -= game.cost(decision)
        self._play_on(game)

    def _play_on(self, game: Round) -> None:
        """Deal, and play for the computers, until the learner must decide or the round is paid."""
        while game.need and not game.waits_for(SEAT):
            if isinstance(game.need, DecisionNeed):
                game.apply(computer_decision(game, game.need.seats[0], self._chart, self._before))
            elif entry := next_input(game.rules, self.shoe).entry:
                game.apply(entry)
        if game.need is None:
            self.funds += game.view().seat(SEAT).returned
            self.tray = self.shoe.tray

    def _shuffle_if_due(self) -> None:
        """Shuffle between rounds, as the rules say."""
        left, seats = self.shoe.cards_left, len(COMPUTER_SEATS) + 1
        if left < FEWEST_CARDS or self.study.rules.needs_shuffle(left, seats):
            self.shoe.reshuffle()
            self.tray, self.is_new_shoe = self.shoe.tray, True

    def _true_counts(self, unseen: tuple[int, ...]) -> list[int]:
        """The true counts that someone who sees only the tray could fairly arrive at."""
        return self.study.fair_true_counts(self.study.system.running(unseen), sum(unseen))
