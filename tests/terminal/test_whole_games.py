import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tables.engine.inputs import Move
from tests.cases import read_cases
from tests.terminal.playing import casino, classic, talk, typed

ROUNDS = [
    pytest.param(case, rules, id=f"{rules}: {case['name']}")
    for case in read_cases("rounds.jsonl")
    for rules in case["rules"]
    if not case.get("shoe_ends")
]
EVERY_PROMPT = [
    ("classic", "d;p;s;s;q", "8 9 8 9 K K"),
    ("casino", "e;Sam;50;8;9;8;A;i;5;h;2;s;n", ""),
]


class Interrupted(io.StringIO):
    def readline(self):
        if line := super().readline():
            return line
        raise KeyboardInterrupt


def answers_for(moves):
    answers = []
    for text in moves:
        move, _, amount = text.lstrip("!").partition(" ")
        if move == "insure":
            answers += [amount] if "i" in answers else ["i", amount]
        elif move != "decline":
            answers.append(Move(move).key)
    return answers


@pytest.mark.parametrize(("case", "rules"), ROUNDS)
def test_a_reference_round_pays_as_written(case, rules):
    moves = answers_for(case["moves"])
    bankroll, after = case["bankroll"], case["bankroll"] + case["net"]
    if "!insure 0" in case["moves"]:
        # Once the amount is asked for there is no declining, so decline by standing instead.
        moves = ["s"]
    if rules == "classic":
        output = classic(";".join([f"d {case['bet']}", *moves]), case["cards"], bankroll=bankroll)
        assert f"Credits won: {case['net']}\nCredits: {after}\n" in output
    else:
        output = casino(
            ";".join([str(case["bet"]), *moves]), case["cards"], rules, bankroll=bankroll
        )
        assert re.search(rf"Total winnings: \S+\nBankroll: \${after}\n", output)


@pytest.mark.parametrize("stream", [io.StringIO, Interrupted])
@pytest.mark.parametrize(("rules", "answers", "cards"), EVERY_PROMPT)
def test_end_of_input_or_ctrl_c_at_any_prompt_says_goodbye(stream, rules, answers, cards):
    script = typed(answers).splitlines(keepends=True)
    for given_so_far in range(len(script)):
        output = talk(rules, stream("".join(script[:given_so_far])), cards)
        assert re.search(r"[>?:] \nGoodbye(, Sam)?\.\n\Z", output)
    assert "Goodbye" not in talk(rules, stream("".join(script)), cards)


@pytest.mark.parametrize("rules", ["classic", "casino", "strip"])
@given(
    answers=st.lists(
        st.sampled_from([*"hsdpiqye?", "", "10", "d 400", "s 1", "A A 8 8 8"])
        | st.text(max_size=5),
        min_size=20,
    ),
    seed=st.text(max_size=2),
)
def test_any_input_ends_cleanly_and_shows_only_printable_text(rules, answers, seed):
    output = talk(rules, io.StringIO("\n".join(answers)), seed=seed)
    assert output.endswith("\n")
    assert output.replace("\n", "").isprintable()
