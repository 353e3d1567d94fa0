"""The practice table: it deals, marks each answer, and knows what it waits for."""

import secrets
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random
from typing import NamedTuple

from tables.coach.computer import computer_bet, computer_decision
from tables.coach.counts import ACE, Counts, full_shoe
from tables.coach.ramps import table_bet
from tables.coach.situation import Situation, seat_situation
from tables.engine.boxes import check_boxes, parse_boxes
from tables.engine.errors import Cause, RefusalError
from tables.engine.feeding import next_input
from tables.engine.inputs import Bet, Decision, Move
from tables.engine.legal import most_insurance
from tables.engine.parsing import parse_amount, quoted
from tables.engine.round import Round
from tables.engine.rules import ShufflePoint
from tables.engine.view import DecisionNeed
from tables.learning.counting.questions import CourseScore, parse_aces, parse_count
from tables.learning.counting.study import Study
from tables.learning.practice import wording
from tables.learning.practice.exam import SEEDS_TRIED, ExamPart, liveliest
from tables.learning.practice.judge import NO_DRIFT, Drift, Judge, Stakes
from tables.learning.practice.marks import PracticeMarks, PracticeReport
from tables.learning.practice.misses import Miss, WrongBet, WrongPlay, price_plays
from tables.learning.practice.setup import Correcting, TableSetup
from tables.learning.practice.shoe import PracticeShoe

# In the ramp's largest bets. Money is topped up while it would still cover any splits and doubles.
BANKROLL, LEAST_FUNDS = 50, 12
# Nobody can count through a shuffle in mid-round, so the dealer keeps this many cards in hand.
CARDS_FOR_A_HAND, SPARE_CARDS = 3, 8
# Where every round is shuffled, so many rounds are marked together as one shoe.
ROUNDS_IN_A_SET = 20
# The seconds that a correction, and a review or a report, wait for the solver's prices.
CORRECTION_PATIENCE, REVIEW_PATIENCE = 0.3, 2.0
SIT_OUT = "sit_out"


class Awaited(StrEnum):
    """What the table waits for. A bet, a count and a new shoe are also its commands."""

    BET = "bet"
    MOVE = "move"
    COUNT = "count"
    ACES = "aces"
    NEW_SHOE = "new_shoe"
    NOTHING = "nothing"


class Correction(NamedTuple):
    """What the player is told of their last answer."""

    text: str
    is_right: bool


@dataclass(slots=True)
class PracticeTable:
    """One practice or exam. Of its rounds it holds only the last, until the next answer.

    `before` is the shoe as that round began. `drift` is how far out the player's count was when it
    was last asked, after round `checked`, unless they were then put right. `score` is that of a
    shoe or an exam that the last answer ended, and is not stored. `query` is for its links.
    """

    study: Study
    setup: TableSetup
    shoe: PracticeShoe
    funds: int
    last_stakes: Stakes
    first_turn: int = field(default_factory=lambda: secrets.randbits(40))
    answers: int = 0
    awaited: Awaited = Awaited.BET
    round: int = 0
    game: Round | None = None
    before: Counts = ()
    drift: Drift = NO_DRIFT
    checked: int = 0
    told: Correction | None = None
    marks: PracticeMarks = field(default_factory=PracticeMarks)
    score: CourseScore | None = None
    query: str = ""

    @staticmethod
    def begin(study: Study, setup: TableSetup) -> "PracticeTable":
        """A new table, with a new shoe."""
        seeds = [secrets.randbits(128) for _ in range(SEEDS_TRIED)]
        seed = liveliest(study, seeds) if setup.is_exam else seeds[0]
        stakes = (study.rules.min_bet,) * min(setup.boxes or 1, study.rules.max_boxes)
        return PracticeTable(study, setup, PracticeShoe(study.rules.decks, seed), 0, stakes)

    @property
    def turn(self) -> int:
        """Names the open question, so an answer sent twice, or to another table, does nothing."""
        return self.first_turn + self.answers

    @property
    def last_turn(self) -> str:
        """Names the finishing of this table, which any of its pages may ask for."""
        return f"{self.first_turn}-end"

    @property
    def is_over(self) -> bool:
        """Whether it has been finished."""
        return self.awaited is Awaited.NOTHING

    @property
    def seat(self) -> int:
        """The player's own seat."""
        return self.setup.own_seats(self.study)[0]

    @property
    def purse(self) -> int:
        """The money for the next bet, which is topped up so that it never runs out."""
        study = self.study
        largest = table_bet(study.rules, study.ramp.largest) * self.setup.most_boxes(study)
        return self.funds if self.funds >= LEAST_FUNDS * largest else BANKROLL * largest

    @property
    def commands(self) -> tuple[str, ...]:
        """What the player may do now."""
        if self.game and self.awaited is Awaited.MOVE:
            return self.game.moves(self._asked_box(self.game), self.funds)
        if self.awaited is Awaited.BET and self.setup.may_sit_out(self.study):
            return (Awaited.BET, SIT_OUT)
        if self.awaited is Awaited.ACES:
            return (Awaited.COUNT,)
        return () if self.is_over else (self.awaited,)

    @property
    def is_in_review(self) -> bool:
        """Whether a shoe of a practice has ended, and the next is yet to be asked for."""
        return self.awaited is Awaited.NEW_SHOE and self._ends_marked_shoe

    @property
    def tells_current_shoe(self) -> bool:
        """Whether the marks of the shoe in play may be shown."""
        return self.setup.correcting is Correcting.AT_ONCE or self.is_in_review or self.is_over

    def report(self) -> PracticeReport:
        """All the marks that may be shown by now."""
        return self.marks.report(self.setup.rounds_an_hour, current=self.tells_current_shoe)

    def review(self) -> PracticeReport:
        """The marks of the current shoe."""
        return self.marks.report(self.setup.rounds_an_hour, earlier=False)

    def apply(self, judge: Judge, command: str, amount: str = "") -> None:
        """Carry out and mark a command. After a refusal, the table must not be kept."""
        self.told = self.score = None
        if self.game and self.awaited is Awaited.MOVE and command in list(Move):
            self._move(judge, self.game, Move(command), amount)
        elif command not in self.commands:
            raise RefusalError(
                f"{quoted(command)} is not what the table asks for now.", Cause.NOT_NOW
            )
        elif self.awaited is Awaited.BET:
            self._bet(judge, () if command == SIT_OUT else self._read_stakes(amount))
        elif self.awaited is Awaited.NEW_SHOE:
            self.game = None
            self._shuffle()
        else:
            self._count(judge, amount)
        self.answers += 1
        price_plays(self.marks.misses, REVIEW_PATIENCE if self.score else 0)

    def finish(self) -> None:
        """End a practice. A shoe that is part played gets its score."""
        self.score = None
        if not (self.is_over or self.is_in_review):
            self._score_shoe()
        self.awaited, self.game, self.told = Awaited.NOTHING, None, None
        price_plays(self.marks.misses, REVIEW_PATIENCE)

    def _read_stakes(self, text: str) -> Stakes:
        """The bets that were typed, if this table takes them."""
        boxes, room = parse_boxes(text), self.setup.most_boxes(self.study)
        if any(box.sides for box in boxes):
            raise RefusalError("This table takes no side bets.", Cause.NOT_ALLOWED)
        if len(boxes) > room:
            allowed = "one box" if room == 1 else f"{room} boxes"
            raise RefusalError(f"You have {allowed} here, not {len(boxes)}.", Cause.NOT_ALLOWED)
        check_boxes(self.study.rules, boxes, self.purse)
        return tuple(box.amount for box in boxes)

    def _bet(self, judge: Judge, stakes: Stakes) -> None:
        """Mark the bets, and deal."""
        study, own = self.study, self.setup.own_seats(self.study)
        self.before, self.funds = self.shoe.counts(), self.purse - sum(stakes)
        self.last_stakes = stakes or self.last_stakes
        self.round += 1
        self.marks.current.rounds += 1
        if stakes in judge.right_stakes(self.before):
            self.marks.note_right(ExamPart.BETS)
        else:
            bet, cost = WrongBet(self.before, stakes), judge.bet_cost(self.before, stakes)
            text = wording.bet_text(judge, bet)
            self._miss(judge, Miss(ExamPart.BETS, self.marks.shoe, self.round, text, cost, bet))
        bets = [
            Bet(seat, stake, self.funds, held_by=None if seat == self.seat else self.seat)
            for seat, stake in zip(own, stakes, strict=False)
        ]
        # Someone must play, or a player who is alone would sit out at the same count for ever.
        others = self.setup.other_seats(study) or ([] if stakes else [own.stop])
        self.game = Round(study.rules, [*bets, *(computer_bet(study.rules, n) for n in others)])
        self._play_on(judge, self.game)

    def _move(self, judge: Judge, game: Round, move: Move, amount: str) -> None:
        """Mark a move, and make it."""
        if move is Move.DOUBLE and move not in self.commands and not self.setup.shows_totals:
            # The engine's reason would give the total.
            raise RefusalError("You can't double this hand.", Cause.ILLEGAL_MOVE)
        box = self._asked_box(game)
        bet = game.bets[box].amount
        most = most_insurance(bet, self.funds)
        insured = (parse_amount(amount) if amount.strip() else most) if move is Move.INSURE else 0
        decision = Decision(box, move, self.funds, insured)
        faced = seat_situation(game.rules, game.view(), self.before, seat=box, funds=self.funds)
        game.apply(decision)
        # Once the shoe has run out in mid-round, there is no count to play by.
        if not faced.hole_from_old_shoe and not game.view().reshuffles:
            self._mark_move(judge, faced, move, bet * insured / most if insured else bet)
        self.funds -= game.cost(decision)
        self._play_on(judge, game)

    def _mark_move(self, judge: Judge, faced: Situation, move: Move, stake: float) -> None:
        """Mark a move that has been made."""
        right = judge.right_moves(faced)
        if move in right:
            self.marks.note_right(ExamPart.PLAYS)
            return
        play = WrongPlay(faced, move, right[0], stake)
        text = wording.play_text(judge, play)
        self._miss(judge, Miss(ExamPart.PLAYS, self.marks.shoe, self.round, text, None, play=play))

    def _miss(self, judge: Judge, miss: Miss) -> None:
        """Note a wrong bet or play, and tell it if that is done at once."""
        miss.follows_count = any(self.drift) and miss.is_right_at(judge, self.drift)
        self.marks.note_miss(miss)
        if self.setup.correcting is Correcting.AT_ONCE:
            price_plays([miss], CORRECTION_PATIENCE)
            self.told = Correction(wording.correction_text(miss, self.study.rules.currency), False)

    def _count(self, judge: Judge, typed: str) -> None:
        """Mark the running count, or the aces seen."""
        study, unseen, was = self.study, self.shoe.counts(), self.drift
        if self.awaited is Awaited.COUNT:
            truth = study.system.running(unseen)
            answer = parse_count(typed, halves=study.system.has_halves)
            text, self.drift = wording.count_text(truth, answer), Drift(answer - truth, was.aces)
        else:
            truth = full_shoe(study.rules.decks)[ACE - 1] - unseen[ACE - 1]
            answer = parse_aces(typed)
            text = wording.aces_text(truth, answer)
            self.drift = Drift(was.running, answer - truth)
        if answer == truth:
            self.marks.note_right(ExamPart.COUNTS)
        else:
            full = text + " It is the same slip as before." * (self.drift == was)
            full += self._blame(judge)
            self.marks.note_miss(Miss(ExamPart.COUNTS, self.marks.shoe, self.round, full))
            text = full if self.setup.correcting is Correcting.AT_ONCE else text
        is_told = self.setup.correcting is not Correcting.END_OF_SHOE
        self.told, self.game = Correction(text, answer == truth) if is_told else None, None
        if self.awaited is Awaited.COUNT and study.system.counts_aces:
            self.awaited = Awaited.ACES
        else:
            self.checked, self.drift = self.round, NO_DRIFT if is_told else self.drift
            self._go_on()

    def _blame(self, judge: Judge) -> str:
        """Charge to a wrong count the errors since the last check that were right by it."""
        followers = [
            miss
            for miss in self.marks.misses
            if miss.round > self.checked
            and not miss.follows_count
            and miss.is_right_at(judge, self.drift)
        ]
        for miss in followers:
            miss.follows_count = True
        return wording.followers_text(followers) if followers else ""

    def _asked_box(self, game: Round) -> int:
        """The player's box that has a decision to make."""
        box = game.view().asked(self.seat)
        return self.seat if box is None else box

    def _play_on(self, judge: Judge, game: Round) -> None:
        """Deal, and play for the computers, until the player must decide or the round is paid."""
        own, self.awaited = self.setup.own_seats(self.study), Awaited.MOVE
        while game.need:
            if not isinstance(game.need, DecisionNeed):
                if entry := next_input(game.rules, self.shoe).entry:
                    game.apply(entry)
            elif others := [seat for seat in game.need.seats if seat not in own]:
                game.apply(computer_decision(game, others[0], judge.chart, self.before))
            else:
                return
        self.funds += sum(box.returned for box in game.view().boxes(self.seat))
        if self._is_count_due and not game.view().reshuffles:
            self.awaited = Awaited.COUNT
        else:
            self._go_on()

    @property
    def _is_count_due(self) -> bool:
        """Whether to ask: after one round in each stretch, chosen at random, and as a shoe ends."""
        if self._is_shuffle_due and self._ends_marked_shoe:
            return True
        if not (gap := self.setup.count_every):
            return False
        stretch, place = divmod(self.round - 1, gap)
        return place == Random(f"counts {self.shoe.seed} {stretch}").randrange(gap // 3, gap)

    @property
    def _is_shuffle_due(self) -> bool:
        """Whether the rules call for a shuffle, or the next round might use up the shoe."""
        left, seats = self.shoe.cards_left, self.setup.others + self.setup.most_boxes(self.study)
        return (
            bool(self.game and self.game.view().reshuffles)
            or left < CARDS_FOR_A_HAND * (seats + 1) + SPARE_CARDS
            or self.study.rules.needs_shuffle(left, seats)
        )

    @property
    def _ends_marked_shoe(self) -> bool:
        """Whether a shuffle now would bring a review and a score."""
        is_short = self.study.rules.shuffle_point is ShufflePoint.EVERY_ROUND
        least = ROUNDS_IN_A_SET if is_short else 1
        return not self.setup.is_exam and self.marks.current.rounds >= least

    def _go_on(self) -> None:
        """Pass from a round and its questions to the end, a shuffle or the next bet."""
        if self.round == self.setup.rounds:
            self.awaited = Awaited.NOTHING
            self.score = self.report().score
        elif not self._is_shuffle_due:
            self.awaited = Awaited.BET
        elif self._ends_marked_shoe:
            self.awaited = Awaited.NEW_SHOE
            self._score_shoe()
        elif self.told or self.study.rules.shuffle_point is not ShufflePoint.EVERY_ROUND:
            # What is said of the old shoe must be gone before the new one's count is given.
            self.awaited = Awaited.NEW_SHOE
        else:
            self._shuffle()

    def _score_shoe(self) -> None:
        """Give the current shoe its score, if it was played. Only an exam is ever passed."""
        score = self.review().score
        self.score = score._replace(passed=False) if score.asked else None

    def _shuffle(self) -> None:
        """Bring in a new shoe."""
        if self._ends_marked_shoe:
            self.marks.next_shoe()
        self.shoe.reshuffle()
        self.awaited, self.checked, self.drift = Awaited.BET, self.round, NO_DRIFT
