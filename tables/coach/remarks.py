"""The coach's one line on a round, and its warning before a mistake."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from tables.coach.cells import Cell, Section
from tables.coach.explanations import correction, doing
from tables.coach.grade import Grade
from tables.engine.inputs import Decider, Move
from tables.engine.money import Currency
from tables.engine.rules import Rules


class Tone(StrEnum):
    """Whether a remark praises, corrects, or does neither."""

    GOOD = "good"
    MISTAKE = "mistake"
    NEUTRAL = "neutral"


class RemarkCode(StrEnum):
    """What the coach has to say of a round."""

    WELL_PLAYED = auto()
    UNLUCKY = auto()
    NOTHING_TO_DECIDE = auto()
    DECIDED_FOR = auto()
    TOO_ROUGH = auto()
    MISTAKE = auto()
    LUCKY_MISTAKE = auto()


_REMARKS = {
    RemarkCode.WELL_PLAYED: "Well played.",
    RemarkCode.UNLUCKY: "Well played. The right play lost this time.",
    RemarkCode.NOTHING_TO_DECIDE: "You had nothing to decide that round.",
    RemarkCode.DECIDED_FOR: "The table decided for you, which is never held against you.",
    RemarkCode.TOO_ROUGH: "The best move hung on how others drew the shoe's last cards.",
    RemarkCode.MISTAKE: "{doing} cost {cost} on average. {instead}",
    RemarkCode.LUCKY_MISTAKE: "You won, but {doing} cost {cost} on average. {instead}",
}


class Remark(NamedTuple):
    """One line from the coach. `step` is the place in the round's log of the `mistake` it names.

    Release 2 stored the line on a mistake without its grade, so that is kept as `old_text`.
    """

    code: RemarkCode
    step: int | None = None
    mistake: Grade | None = None
    old_text: str = ""

    @property
    def tone(self) -> Tone:
        """Whether it praises, corrects, or does neither."""
        if self.code in (RemarkCode.WELL_PLAYED, RemarkCode.UNLUCKY):
            return Tone.GOOD
        return Tone.NEUTRAL if self.step is None else Tone.MISTAKE

    def text(self, rules: Rules) -> str:
        """The line in words."""
        words = _REMARKS[self.code]
        return _on_mistake(words, self.mistake, rules) if self.mistake else self.old_text or words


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

    def remark(self, net: int) -> Remark:
        """The line for a round that was played this way, and won or lost `net`."""
        if self.mistakes:
            worst = max(self.mistakes, key=lambda grade: grade.cost)
            code = RemarkCode.LUCKY_MISTAKE if net > 0 else RemarkCode.MISTAKE
            return Remark(code, worst.step, worst)
        if self.was_decided_for:
            return Remark(RemarkCode.DECIDED_FOR)
        if self.was_too_rough:
            return Remark(RemarkCode.TOO_ROUGH)
        if not self.decisions:
            return Remark(RemarkCode.NOTHING_TO_DECIDE)
        return Remark(RemarkCode.UNLUCKY if net < 0 else RemarkCode.WELL_PLAYED)


def warning(grade: Grade, rules: Rules) -> str:
    """What to say before a mistake is played."""
    return _on_mistake("{doing} would cost {cost} on average. {instead}", grade, rules)


def chart_warning(chart_move: Move) -> str:
    """What to say before a move that is not the chart's, when the solver gives no answer."""
    return f"The coach could not check the cards left in time. The chart says: {chart_move.label}."


def cost_text(cost: float, currency: Currency) -> str:
    """An average loss, which need not be whole: $4, $1.70 or 0.40 credits."""
    if round(cost, 2) == round(cost) and not 0 < cost < 0.5:
        return currency.amount(round(cost))
    figure = f"{max(cost, 0.01):.2f}"
    text = f"${figure}" if currency is Currency.DOLLARS else f"{figure} {currency}"
    return f"under {text}" if cost < 0.005 else text


def signed_cost_text(cost: float, currency: Currency) -> str:
    """An average loss that may be a gain, as a side bet's is when the cards left favour it."""
    return cost_text(cost, currency) if cost >= 0 else f"−{cost_text(max(-cost, 0.01), currency)}"


def on_side_bets(cost: float, currency: Currency) -> str:
    """What to add to the line on a round that had side bets."""
    if cost < 0:
        return (
            f"The cards left favoured your side bets, by {cost_text(-cost, currency)} on average."
        )
    return f"Side bets cost {cost_text(cost, currency)} on average."


def _on_mistake(words: str, grade: Grade, rules: Rules) -> str:
    """Fill in the move that was made, its cost, and the best move with why it is better."""
    text = words.format(
        doing=doing(grade.move, _hand(grade.cell)),
        cost=cost_text(grade.cost, rules.currency),
        instead=correction(grade.cell, grade.move, grade.chart_move, grade.advice, rules),
    )
    return text[0].upper() + text[1:]


def _hand(cell: Cell) -> str:
    """A hand as it reads after a move: 7, soft 18 or a pair of 8s."""
    if cell.section is Section.HARD:
        return str(cell.row)
    return f"a {cell.hand_name}" if cell.section is Section.PAIR else cell.hand_name
