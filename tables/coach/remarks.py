"""The coach's one line on a round, and its warning before a mistake."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from tables.coach.cells import Cell, Section
from tables.coach.corrections import correction
from tables.coach.grade import Grade
from tables.engine.inputs import Decider, Move
from tables.engine.money import Currency
from tables.engine.rules import Rules

_DOING = {
    Move.HIT: "Hitting {}",
    Move.STAND: "Standing on {}",
    Move.DOUBLE: "Doubling {}",
    Move.SPLIT: "Splitting {}",
    Move.SURRENDER: "Surrendering {}",
    Move.PLAY_ON: "Playing on with {}",
    Move.INSURE: "Taking insurance",
    Move.DECLINE: "Declining insurance",
}


class Tone(StrEnum):
    """Whether a remark praises, corrects, or does neither."""

    GOOD = "good"
    MISTAKE = "mistake"
    NEUTRAL = "neutral"


class Remark(NamedTuple):
    """One line from the coach. `step` is the place in the round's log of the mistake it names."""

    text: str
    tone: Tone
    step: int | None = None


class RoundGrades(NamedTuple):
    """How one seat played a round: the decisions that count, and the mistakes among them."""

    decisions: int
    mistakes: Sequence[Grade] = ()
    was_too_rough: bool = False
    was_decided_for: bool = False

    @staticmethod
    def of(grades: Sequence[Grade]) -> "RoundGrades":
        """What a seat's grades come to."""
        return RoundGrades(
            sum(grade.counts for grade in grades),
            [grade for grade in grades if grade.is_charged],
            any(grade.is_unmarked for grade in grades),
            any(grade.by is not Decider.PLAYER for grade in grades),
        )

    def remark(self, *, net: int, rules: Rules) -> Remark:
        """The line for a round that was played this way, and won or lost `net`."""
        if self.mistakes:
            worst = max(self.mistakes, key=lambda grade: grade.cost)
            charge = f"{_doing(worst)} cost {cost_text(worst.cost, rules.currency)} on average"
            if net > 0:
                charge = f"You won, but {charge[0].lower()}{charge[1:]}"
            return Remark(f"{charge}. {_instead(worst, rules)}", Tone.MISTAKE, worst.step)
        if self.was_decided_for:
            return Remark(
                "The table decided for you, which is never held against you.", Tone.NEUTRAL
            )
        if self.was_too_rough:
            return Remark(
                "The best move hung on how others drew the shoe's last cards.", Tone.NEUTRAL
            )
        if not self.decisions:
            return Remark("You had nothing to decide that round.", Tone.NEUTRAL)
        luck = " The right play lost this time." if net < 0 else ""
        return Remark(f"Well played.{luck}", Tone.GOOD)


def remark(grades: Sequence[Grade], *, net: int, rules: Rules) -> Remark:
    """The line on one seat's round: that it was well played, or its costliest mistake."""
    return RoundGrades.of(grades).remark(net=net, rules=rules)


def warning(grade: Grade, rules: Rules) -> str:
    """What to say before a mistake is played."""
    cost = cost_text(grade.cost, rules.currency)
    return f"{_doing(grade)} would cost {cost} on average. {_instead(grade, rules)}"


def chart_warning(chart_move: Move) -> str:
    """What to say before a move that is not the chart's, when the solver gives no answer."""
    return f"The coach could not check the cards left in time. The chart says: {chart_move.label}."


def summary(grade: Grade, currency: Currency) -> str:
    """A mistake for a list, such as: Hard 7 against 10: Stand cost $4 on average. Best: Hit."""
    where, cost = str(grade.cell), cost_text(grade.cost, currency)
    moves = f"{grade.move.label} cost {cost} on average. Best: {grade.advice.best.label}."
    return f"{where[0].upper()}{where[1:]}: {moves}"


def cost_text(cost: float, currency: Currency) -> str:
    """An average loss, which need not be whole: $4, $1.70 or 0.40 credits."""
    if round(cost, 2) == round(cost) and not 0 < cost < 0.5:
        return currency.amount(round(cost))
    figure = f"{max(cost, 0.01):.2f}"
    text = f"${figure}" if currency is Currency.DOLLARS else f"{figure} {currency}"
    return f"under {text}" if cost < 0.005 else text


def _doing(grade: Grade) -> str:
    """The move that was made, as the subject of a sentence."""
    return _DOING[grade.move].format(_hand(grade.cell))


def _hand(cell: Cell) -> str:
    """A hand as it reads after a move: 7, soft 18 or a pair of 8s."""
    if cell.section is Section.HARD:
        return str(cell.row)
    return f"a {cell.hand_name}" if cell.section is Section.PAIR else cell.hand_name


def _instead(grade: Grade, rules: Rules) -> str:
    """The best move, and why it beats the one made."""
    return correction(grade.cell, grade.move, grade.chart_move, grade.advice, rules)
