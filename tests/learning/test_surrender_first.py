"""An index says so wherever surrender comes before it."""

from itertools import islice
from random import Random

import pytest

from tables.coach.cells import Cell
from tables.coach.ramps import starter_ramp
from tables.coach.sheet import TOP_INDICES
from tables.coach.systems import HI_LO, ZEN
from tables.engine.inputs import Move
from tables.engine.rules import LONDON, STRIP
from tables.learning.counting import questions
from tables.learning.counting.study import Study
from tables.learning.practice.exam import EXAM_SETUP
from tables.learning.practice.judge import Judge
from tables.learning.practice.table import PracticeTable
from tests.learning.counters import cache_strategy
from tests.learning.practising import stack
from tests.solved import chart_for, indices_for

SIXTEEN = Cell.from_key("hard-16-10")
STUDY = Study(STRIP, HI_LO, starter_ramp())
SAID = "Stand at +1 or above, else hit, but surrender comes first"


@pytest.mark.parametrize("system", [HI_LO, ZEN], ids=lambda system: system.key)
def test_every_index_that_surrender_overrules_says_so(system):
    chart, indices = chart_for(STRIP), indices_for(STRIP, system)
    overruled = {
        index.key
        for index in indices.ranked
        for known in (indices, indices.top(TOP_INDICES))
        for count in range(-10, 11)
        if Move.SURRENDER not in (index.above, index.below)
        and index.move(count) is index.deviation
        and known.move(chart, index.cell, list(Move), count) is Move.SURRENDER
    }
    said = {index.key for index in indices.ranked if "surrender comes first" in str(index)}
    assert {"hard-16-10-stand", "hard-15-10-stand"} <= overruled <= said
    assert "hard-12-3-stand" not in said


def test_no_index_speaks_of_surrender_where_the_rules_have_none():
    assert not any(index.surrender_first for index in indices_for(LONDON, HI_LO).ranked)


def test_the_chart_the_lesson_and_the_drill_say_so(client, db):
    cache_strategy(STRIP, HI_LO)
    chart = client.get("/strategy/?rules=strip&count=hilo").text
    assert SAID in chart
    assert "S≥<span>1*</span>" in chart
    assert "means that surrender comes first" in chart
    assert SAID in client.get("/counting/deviations/?rules=strip&count=hilo").text
    asked = islice(questions.deviations(Random(1), STUDY), TOP_INDICES)
    [sixteen] = [each for each in asked if each.why == f"{SIXTEEN.title}: {SAID.lower()}."]
    assert sixteen.prompt.startswith("Surrender comes first. If you may only")


def test_the_exam_says_why_standing_by_the_index_was_wrong():
    exam = PracticeTable.begin(STUDY, EXAM_SETUP._replace(others=0))
    judge = Judge(STUDY, exam.setup, chart_for(STRIP), indices_for(STRIP, HI_LO))
    stack(exam.shoe, "10S 9C 6S KC")
    exam.apply(judge, "bet", "10")
    exam.apply(judge, Move.STAND)
    [miss] = exam.marks.misses
    assert miss.text.endswith("Surrender comes first, before the index to stand.")
