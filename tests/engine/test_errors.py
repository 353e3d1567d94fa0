"""The codes of refusals."""

import pickle
import re

import pytest

from tables.engine import STRIP, Bet, Decision, Move, RefusalError, Round, read_cards
from tables.engine.errors import Cause
from tests.server import ROOT


def test_the_manual_lists_every_code_and_no_other():
    section = (ROOT / "docs/protocol.md").read_text().split("## Refusal codes")[1].split("\n## ")[0]
    assert re.findall(r"^\| `(\w+)` \|", section, re.MULTILINE) == list(Cause)


def test_a_refusal_keeps_its_text_and_code_between_processes():
    refusal = pickle.loads(pickle.dumps(RefusalError("No room.", Cause.FULL)))
    assert (str(refusal), refusal.code) == ("No room.", "full")
    assert RefusalError("No.").code == "invalid"


@pytest.mark.parametrize(
    ("up", "decision", "code"),
    [
        ("9", Decision(1, Move.HIT), "not_your_turn"),
        ("9", Decision(0, Move.SPLIT, 100), "illegal_move"),
        ("9", Decision(0, Move.DOUBLE, 9), "not_enough_money"),
        ("A", Decision(0, Move.HIT), "illegal_move"),
        ("A", Decision(0, Move.INSURE, 100, 6), "bad_amount"),
        ("A", Decision(0, Move.INSURE, 0, 5), "not_enough_money"),
    ],
)
def test_a_refused_decision_has_the_code_of_its_cause(up, decision, code):
    game = Round(STRIP, [Bet(0, 10, 100)])
    for card in read_cards(f"5S 7H 6S {up}H"):
        game.apply(card)
    with pytest.raises(RefusalError) as refusal:
        game.apply(decision)
    assert refusal.value.code == code
