"""Every reason that the coach gives for a mistake answers the move made, and is true."""

import re
from types import SimpleNamespace

import pytest

from tables.coach.advice import Advice, MoveValue
from tables.coach.cells import Cell
from tables.coach.counts import count_points, total_of
from tables.coach.explanations import correction, short_reason
from tables.coach.remarks import RoundGrades, warning
from tables.coach.sitting import SittingFigures, Ungraded
from tables.coach.solver import advise
from tables.coach.typed import typed_situation
from tables.engine.inputs import Move
from tables.engine.rules import CASINO, CLASSIC, LONDON, NAMED_RULES, STRIP
from tests.coach import play
from tests.coach.test_grading import grades
from tests.coach.test_situation import asked
from tests.solved import chart_for

HIT, STAND, DOUBLE, SPLIT = Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT
TOTAL = r"(?P<total>(?:soft )?\d+)"
UP = r"the dealer's (?P<up>\d+|ace)"
DOING = r"(?P<doing>hitting|standing|doubling|splitting|surrendering)"
WORTH = r"(about breaks even|(?:wins|loses) \d+%)(?: of a bet on average)?"


def said(words):
    """A value from its words, to the nearest hundredth."""
    size = int(re.sub(r"\D", "", words) or 0) / 100
    return pytest.approx(-size if "loses" in words else size, abs=0.00501)


# Each wording, with the moves that it answers and the facts that it claims.
CLAIMS = {
    rf"it {WORTH}, while {DOING} {WORTH}": lambda c: (
        (c.values[c.best], c.values[c.made]) == (said(c.found[1]), said(c.found[3]))
    ),
    rf"it does a little better than {DOING}": lambda c: c.values[c.best] - c.values[c.made] < 0.01,
    "with no hole card, a dealer's blackjack would take both stakes": lambda c: (
        c.made in (DOUBLE, SPLIT) and not c.rules.hole_card and c.cell.up in (1, 10)
    ),
    rf"you can't bust, and {TOTAL} is too weak to stand on": lambda c: (
        (c.made, c.best) == (STAND, HIT) and sum(c.hand) + 10 <= 21
    ),
    rf"{TOTAL} needs {UP} to bust, which is too rare": lambda c: (
        (c.made, c.best) == (STAND, HIT) and c.total.points < 17
    ),
    rf"on {TOTAL}, another card does more harm than good": lambda c: (
        (c.made, c.best) == (HIT, STAND)
    ),
    rf"don't risk a bust when {UP} is weak": lambda c: (
        (c.made, c.best) == (HIT, STAND) and sum(c.hand) > 11 and 2 <= c.cell.up <= 6
    ),
    rf"another card costs more than waiting on {TOTAL}": lambda c: (c.made, c.best) == (HIT, STAND),
    "a double stakes more on one card, which tends to lose": lambda c: (
        c.made is DOUBLE and c.values[DOUBLE] < 0
    ),
    "a double gets only one card, and you may need more": lambda c: (
        c.made is DOUBLE and c.values[HIT] > c.values[DOUBLE] / 2
    ),
    rf"a double must take a card, and {TOTAL} is better without": lambda c: (
        c.made is DOUBLE and c.values[STAND] > c.values[DOUBLE] / 2
    ),
    "one card wins often enough to stake twice as much": lambda c: (
        (c.made, c.best) == (HIT, DOUBLE) and c.values[DOUBLE] > 0
    ),
    rf"one card at twice the stake beats standing on {TOTAL}": lambda c: (
        (c.made, c.best) == (STAND, DOUBLE)
    ),
    rf"{TOTAL} is too good to break up": lambda c: c.made is SPLIT and c.values[STAND] > 0,
    rf"two \w+ do better together, as {TOTAL}, than apart": lambda c: c.made is SPLIT,
    rf"two \w+ do better apart than {DOING}(?: on)? {TOTAL}": lambda c: c.best is SPLIT,
    "the dealer has blackjack under a third of the time": lambda c: (
        c.made is Move.INSURE and c.values[Move.INSURE] < 0
    ),
}


def mistakes(rules):
    """Each wrong move in each cell, with every move open, and with only hit and stand."""
    for cell, entry in chart_for(rules).plays.items():
        every = [MoveValue(*pair, "") for pair in zip(entry.moves, entry.values, strict=True)]
        for options in (every, [each for each in every if each.move in (HIT, STAND)]):
            yield from ((cell, wrong.move, Advice(tuple(options), False)) for wrong in options[1:])


@pytest.mark.parametrize("rules", NAMED_RULES.values(), ids=NAMED_RULES)
def test_every_reason_answers_the_move_made_and_is_true(rules):
    checked = 0
    for cell, made, advice in mistakes(rules):
        text = correction(cell, made, advice.best, advice, rules)
        matches = {
            claim: re.fullmatch(rf"{advice.best.label}: {claim}\.", text) for claim in CLAIMS
        }
        [(claim, found)] = [pair for pair in matches.items() if pair[1]] or [(text, None)]
        assert found, (cell, made, text)
        hand, named = cell.hands[0], found.groupdict()
        case = SimpleNamespace(
            rules=rules, cell=cell, hand=hand, total=total_of(hand), found=found,
            made=made, best=advice.best, values=advice.values,
        )  # fmt: skip
        assert CLAIMS[claim](case), (cell, made, text)
        assert named.get("total", str(case.total)) == str(case.total)
        assert named.get("up", str(cell.up)).replace("ace", "1") == str(cell.up)
        assert named.get("doing", made).startswith(made[:5])
        checked += 1
    assert checked > 700


@pytest.mark.parametrize(
    ("rules", "script", "line"),
    [
        (
            LONDON,
            "6S 10H 5D double",
            r"Doubling 11 cost [\d.]+ chips on average\. "
            r"Hit: with no hole card, a dealer's blackjack would take both stakes\.",
        ),
        (
            STRIP,
            "10S 9H 3D 8C surrender",
            r"Surrendering 13 cost \$[\d.]+ on average\. "
            r"Hit: it loses 32% of a bet on average, while surrendering loses 50%\.",
        ),
    ],
)
def test_the_line_on_a_lost_round_gives_an_average_and_answers_the_move(rules, script, line):
    graded = grades(play(rules, script))
    played, sitting = Ungraded(1, 0, -5), SittingFigures()
    sitting.add_round(played)
    sitting.add_grades(played, RoundGrades.of(graded))
    assert "on average" not in sitting.to_text()
    sitting = SittingFigures.from_text(sitting.to_text())
    assert re.fullmatch(line, sitting.line.text(rules))
    assert re.fullmatch(line.replace(" cost", " would cost"), warning(graded[0], rules))
    assert " on average. Best: Hit." in sitting.worst[0].text(rules.currency)


def test_where_the_cards_left_overrule_the_chart_the_reason_says_so():
    situation = typed_situation(CASINO, hand="10 6", dealer="7", seen="A A A 2 2 2 3 3 3 4 4 4 5 5")
    text = correction(Cell.of(situation), Move.SURRENDER, HIT, advise(situation), CASINO)
    line = rf"Stand: with these cards left, it {WORTH}, while surrendering loses 50%\."
    assert re.fullmatch(line, text)


def test_a_hint_gives_the_reason_that_holds_under_the_rules():
    london = typed_situation(LONDON, hand="6 5", dealer="10")
    assert short_reason(HIT, london) == "Doubling would risk two stakes on a dealer's blackjack."
    empty = asked(CLASSIC, "10S 9H 9D 8C", before=count_points([10, 9, 9, 8]))
    best, *_ = advise(empty).options
    assert (best.move, best.value) == (HIT, 1)
    assert short_reason(HIT, empty) == best.reason
    assert "shoe is empty" in best.reason
