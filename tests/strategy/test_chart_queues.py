"""Who waits for whom, when charts and indices are new."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from unittest.mock import patch

import pytest
from django.db import connection

from blackjack_site.backends import PAGES_AT_ONCE
from tables.coach.chart import chart_key
from tables.coach.indices import IndexQuestion, Indices
from tables.coach.systems import HI_LO, ZEN
from tables.engine.rules import CASINO, CLASSIC, LONDON, STRIP
from tables.strategy import charts
from tables.strategy.charts import CHARTS, INDICES, MOST_VISITORS_CHARTS, MOST_VISITORS_INDICES
from tables.strategy.models import StoredChart, StoredIndices
from tables.strategy.solver_client import CoachUnavailableError, Memo
from tests.helpers.playing import with_chart
from tests.server import wait_until
from tests.solved import chart_for
from tests.strategy.solvers import SIXTEEN, frozen

CUSTOM, OTHER = CASINO.adjusted(decks=3), CASINO.adjusted(decks=5)


@pytest.fixture
def visitor(transactional_db):
    """Calls a function as a page does, on a thread of its own."""

    def ask(function, *question):
        with closing(connection):
            return function(*question)

    with ThreadPoolExecutor(4) as threads:
        yield partial(threads.submit, ask)


@contextmanager
def holding(solver, count):
    """Keep some questions waiting in a solver's queue."""
    with frozen(solver):
        waiting = [solver.ask(SIXTEEN) for _ in range(count)]
        yield
    for answer in waiting:
        answer.result()


def watched(solver):
    return patch.object(solver, "ask", wraps=solver.ask)


def test_with_the_visitors_queue_full_only_a_page_with_custom_rules_is_refused(
    transactional_db, client
):
    with holding(CHARTS.visitors_solver, MOST_VISITORS_CHARTS):
        refused = client.get("/strategy/", {"rules": "casino", "decks": 3})
        assert (refused.status_code, "The coach is busy" in refused.text) == (503, True)
        assert client.get("/strategy/", {"rules": "london"}).status_code == 200
        assert CHARTS.fetch(CUSTOM).result(60) == chart_for(CUSTOM)
        assert CHARTS.get(OTHER).key == chart_key(OTHER)
        assert client.get("/strategy/", {"rules": "casino", "decks": 3}).status_code == 200


def test_the_indices_of_named_rules_do_not_wait_for_visitors(db):
    with holding(INDICES.visitors_solver, MOST_VISITORS_INDICES):
        with pytest.raises(CoachUnavailableError, match="busy"):
            charts.indices_for(CUSTOM, HI_LO)
        assert charts.indices_for(CASINO, ZEN).ranked


def test_a_full_queue_of_tables_refuses_custom_rules_but_never_named_ones(transactional_db):
    CHARTS.store(chart_for(CLASSIC))
    with holding(CHARTS.solver, charts.MOST_TABLES_WAITING):
        named = CHARTS.fetch(LONDON)
        with pytest.raises(CoachUnavailableError, match="busy"):
            CHARTS.fetch(CUSTOM).result(60)
        assert CHARTS.fetch(CLASSIC).result(60) == chart_for(CLASSIC)
    assert named.result(60) == chart_for(LONDON)
    assert StoredChart.objects.filter(key=chart_key(LONDON)).exists()


def test_a_chart_that_a_visitor_waits_for_goes_ahead_once_a_table_needs_it(visitor):
    with holding(CHARTS.visitors_solver, 1), watched(CHARTS.solver) as ask:
        page = visitor(charts.chart_for, CUSTOM)
        wait_until(lambda: CHARTS._queued_for_visitors)
        assert CHARTS.fetch(CUSTOM).result(60) == page.result(60) == chart_for(CUSTOM)
    assert ask.call_count == 1


def test_those_who_want_one_chart_take_one_place_in_the_queue(visitor):
    solver = CHARTS.visitors_solver
    with (
        holding(solver, MOST_VISITORS_CHARTS - 1),
        watched(solver) as ask,
        patch.object(CHARTS.memory, "get", wraps=CHARTS.memory.get) as joined,
    ):
        pages = [visitor(charts.chart_for, CUSTOM) for _ in range(4)]
        wait_until(lambda: len(joined.call_args_list) == 4 and ask.called)
    assert [page.result(60) for page in pages] == [chart_for(CUSTOM)] * 4
    assert ask.call_count == 1


def test_a_page_that_has_its_indices_is_not_refused_their_chart(visitor):
    indices, solver = Indices(IndexQuestion(CUSTOM, HI_LO).key, ()), CHARTS.visitors_solver
    INDICES.memory.keep(indices.key, indices)
    with holding(solver, MOST_VISITORS_CHARTS):
        page = visitor(charts.chart_and_indices, CUSTOM, HI_LO)
        wait_until(lambda: CHARTS._queued_for_visitors or page.done())
    assert page.result(60) == (chart_for(CUSTOM), indices)


def test_visitors_who_wait_for_the_solver_leave_half_of_the_turns_to_other_pages():
    assert MOST_VISITORS_CHARTS + MOST_VISITORS_INDICES <= PAGES_AT_ONCE / 2


def test_a_chart_that_a_table_uses_stays_in_memory_however_many_others_are_read(db):
    with_chart(STRIP)
    for number in range(2 * charts.MOST_IN_MEMORY):
        CHARTS.memory.keep(number, chart_for(CASINO))
        assert CHARTS.known(STRIP)
    assert CHARTS.memory.known(0) is None


def test_refusals_push_out_no_answer_and_none_that_is_coming():
    memo, coming = Memo(most_kept=1), []
    memo.get("here", lambda to: to.set_result(1))
    first = memo.get("coming", coming.append)
    for number in range(3):
        assert memo.get(number, lambda to: to.set_exception(OSError())).exception()
    assert (memo.known("here"), memo.get("coming", coming.append), coming) == (1, first, [first])
    assert memo.get(0, lambda to: to.set_result(2)).result() == 2


def test_the_indices_of_named_rules_are_never_dropped(db, monkeypatch):
    monkeypatch.setattr(charts, "MOST_STORED", 1)
    named = Indices(IndexQuestion(LONDON, ZEN).key, ())
    for indices in (named, replace(named, key="a"), replace(named, key="b")):
        INDICES.store(indices)
    assert {row.key for row in StoredIndices.objects.all()} == {named.key, "b"}
