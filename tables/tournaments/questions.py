"""The questions that everyone faces alike in a hand, before their own draws set them apart."""

from collections.abc import Sequence
from enum import StrEnum

from tables.engine.inputs import INSURANCE_MOVES, Move


class Question(StrEnum):
    """One such question. Its value is its heading."""

    EARLY_SURRENDER = "Early surrender"
    INSURANCE = "Insurance"
    FIRST_MOVE = "First move"


def opening(moves: Sequence[Move], *, asks_early_surrender: bool) -> dict[Question, Move]:
    """A player's answers to the common questions, out of all their moves in a hand."""
    answers: dict[Question, Move] = {}
    for index, move in enumerate(moves):
        if index == 0 and asks_early_surrender and move in (Move.SURRENDER, Move.PLAY_ON):
            answers[Question.EARLY_SURRENDER] = move
        else:
            question = Question.INSURANCE if move in INSURANCE_MOVES else Question.FIRST_MOVE
            answers.setdefault(question, move)
    return answers
