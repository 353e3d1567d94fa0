from functools import reduce
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from tables.engine.parsing import parse_cards
from tables.history.models.figures import Streaks, Swings
from tables.history.queries.statistics import cover
from tables.home.admin import house_results, rounds_today
from tables.play.models.tables import TableKind
from tables.play.services import demo, seating
from tests.helpers.playing import Game

NETS = st.lists(st.integers(-3, 3), max_size=12)


@given(st.integers(0, 300_000), st.integers(1, 300_000))
def test_any_range_is_covered_exactly_by_a_few_aligned_blocks(start, length):
    runs = sorted(cover(range(start, start + length)), key=lambda run: (run.start, run.stop))
    assert (runs[0].start, runs[-1].stop) == (start, start + length)
    assert all(earlier.stop == later.start for earlier, later in pairwise(runs))
    full = [run for run in runs if run.start < run.stop]
    assert all(run.start % run.size == run.stop % run.size == 0 for run in full)
    assert sum((run.stop - run.start) // run.size for run in full) < 80


@given(NETS, NETS)
def test_streaks_and_swings_merge_to_what_one_pass_gives(earlier, later):
    for kind in (Streaks, Swings):
        first, second, whole = (
            reduce(kind.then, map(kind.of, nets), kind())
            for nets in (earlier, later, earlier + later)
        )
        assert first.then(second) == whole


def test_the_houses_figures_leave_out_demos_and_survive_a_deleted_account(ann, bob):
    Game(ann).round("10 10 8 10", "stand", bet=30)
    Game(bob).round("10 10 10 8", "stand", bet=10)
    game = Game(bob, kind=TableKind.DEMO).bet()
    demo.type_cards(**game.command(), cards=parse_cards("A 9 K 8"))
    seating.leave_every_table(ann)
    ann.delete()
    results = [result[:4] for result in house_results()]
    assert results == [("credits", 0, 0, 0), ("dollars", 2, 40, 20), ("chips", 0, 0, 0)]
    assert rounds_today() == 2
