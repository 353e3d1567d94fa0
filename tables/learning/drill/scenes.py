"""What the drill's felt shows: a question with its buttons, or none while a run is not on."""

import secrets
from collections.abc import Collection
from datetime import datetime
from math import ceil
from random import Random
from typing import Any

from tables.coach.cells import Cell
from tables.coach.drills import DrillQuestion, deal_question
from tables.coach.mastery import Mastery
from tables.coach.rated.dealing import RUN_MISSES, DealtQuestion, TimedRun
from tables.coach.rated.explaining import given_rules, shoe_columns
from tables.coach.rated.questions import QuestionKind
from tables.coach.systems import signed
from tables.engine.inputs import INSURANCE_MOVES, Move
from tables.engine.rules import Rules
from tables.felt.frames import felt_frame
from tables.felt.page import felt_context


def rated_scene(dealt: DealtQuestion) -> dict[str, Any]:
    """A rated question, with all that it takes to answer it."""
    asked = dealt.question
    return _on_the_felt(asked.rules, dealt.cards, dealt.turn, asked.values) | {
        "cell": asked.cell,
        "kind": asked.kind,
        "is_on_chart": asked.kind is QuestionKind.CHART,
        "difficulty": asked.difficulty,
        "given_rules": given_rules(asked),
        "true_count": asked.true_count is not None and signed(asked.true_count),
        "shoe": shoe_columns(asked),
    }


def run_scene(run: TimedRun | None, now: datetime) -> dict[str, Any]:
    """How a run stands, with its question while it is on, and a token for starting another."""
    seconds = run.seconds_left(now) if run else 0
    on_the_clock = max(run.ends_at - now.timestamp(), 0) if run else 0
    return (rated_scene(run.dealt) if run and seconds else {}) | {
        "run": run,
        "seconds_left": seconds,
        "clock": "{}:{:02}".format(*divmod(ceil(on_the_clock), 60)),
        "lives_lost": [bool(run and miss < run.misses) for miss in range(RUN_MISSES)],
        "run_token": secrets.token_hex(8),
    }


def chosen_scene(rules: Rules, cell: Cell, question: DrillQuestion | None = None) -> dict[str, Any]:
    """A question on a chosen square: this one, or else a new one."""
    question = question or deal_question(Random(), cell)
    scene = _on_the_felt(rules, question, secrets.token_hex(8), question.situation(rules).moves)
    return scene | {"cell": cell, "is_on_chart": True}


def next_cell(
    mastery: Mastery, cells: list[Cell], listed: list[Cell], previous: Cell | None
) -> Cell:
    """The next cell in a list, or with no list one that needs practice."""
    if not listed:
        return mastery.choose(Random(), [cell for cell in cells if cell != previous])
    after = listed.index(previous) + 1 if previous in listed else 0
    in_turn = listed[after:] + listed[:after]
    return next((cell for cell in in_turn if not mastery.knows(cell)), in_turn[0])


def _on_the_felt(
    rules: Rules, question: DrillQuestion, turn: str, allowed: Collection[Move]
) -> dict[str, Any]:
    """Some cards on the felt, and a button for each move."""
    frame = felt_frame(rules, question.view(rules), names={0: "You"}, round_id=turn)
    felt = felt_context(rules, frame)
    moves = INSURANCE_MOVES[::-1] if question.is_insurance else felt["moves"]
    buttons = [(move, move not in allowed) for move in moves]
    return felt | {"question": question, "deal": turn, "buttons": buttons}
