import re
from math import hypot
from statistics import mean, stdev

import pytest
from django.test import Client

from tables.simulations.differences import difference
from tables.simulations.models import Run
from tables.simulator import HI_LO, Plan, Ramp, simulate
from tests.helpers.forms import form_on
from tests.helpers.statements import counted_statements
from tests.simulations.stored import finished, of_release_2, order_of

pytestmark = pytest.mark.usefixtures("no_dealing")
COUNTER = {"count": "hilo", "ramp": "0:1,2:4,4:8"}


def compare(*runs):
    keys = [run if isinstance(run, str) else run.token for run in runs]
    return Client().get("/simulator/compare/", {"run": keys})


def row(page, name):
    rows = [*page.context["differences"], *page.context["figures"]]
    return next(each.cells for each in rows if each.name == name)


def test_what_differs_comes_first_and_the_better_game_is_named():
    worse, better = finished(-0.006, **COUNTER, dealer_hits_soft_17="yes"), finished(**COUNTER)
    page = compare(worse, better)
    assert page.context["verdict"] == "B is better: it wins more for the risk that it takes."
    assert [len(each.cells) for each in page.context["differences"]] == [2, 2]
    assert page.text.index("What differs") < page.text.index("Win an hour")
    results = [run.forecast.result for run in (worse, better)]
    assert [cell.lines for cell in row(page, "SCORE")] == [[f"{r.score:.1f}"] for r in results]
    gap, margin = results[1].mean - results[0].mean, hypot(*(r.margin for r in results))
    first, second = row(page, "Win an hour")
    assert first.notes[1] == f"${1000 * gap:.2f} ± ${1000 * margin:.2f} under B"
    assert (first.is_best, second.is_best) == (False, True)


def test_a_difference_within_the_margin_names_no_winner():
    runs = [finished(edge, **COUNTER) for edge in (-0.004, -0.0041, -0.007)]
    page = compare(*runs)
    assert page.context["verdict"].startswith("A and B are too close to call for first")
    cells = row(page, "Desirability index")
    assert ["within the margin" in cell.notes[-1] for cell in cells] == [False, True, False]
    assert not any(cell.is_best for cell in cells)


def test_two_pricings_of_one_deal_are_told_apart_where_two_deals_are_not():
    run, other = finished(**COUNTER), finished(**COUNTER)
    paired, apart = (compare(run, f"{each.token}?ramp=0:1,2:4,4:8,7:9") for each in (run, other))
    assert paired.context["verdict"].startswith("B is better")
    assert "A and B bet on the very same rounds" in paired.text
    assert "too close to call" in apart.context["verdict"]
    assert apart.context["remarks"] == []


def test_the_margin_of_a_difference_on_one_deal_is_how_far_it_strays_between_deals():
    pytest.importorskip("numba")
    plan, other = Plan(count=HI_LO, betting=Ramp.parse("0:1,2:4")), Ramp.parse("0:1,2:4,4:6")
    results = [simulate(plan, 20_000, seed=seed) for seed in range(300)]
    found = [difference(each, each.with_ramp(other), (1, 1.1)) for each in results]
    strays = 1.96 * stdev(each.size for each in found)
    assert mean(each.margin for each in found) == pytest.approx(strays, rel=0.15)


def test_runs_from_one_seed_are_said_to_share_their_luck():
    runs = [finished(edge, **COUNTER, seed="5") for edge in (-0.004, -0.005)]
    assert "A and B were dealt from one seed" in compare(*runs).text


def test_a_larger_unit_or_a_faster_pace_is_not_a_better_game():
    run = finished(**COUNTER)
    page = compare(run, f"{run.token}?unit=30&pace=170")
    assert page.context["verdict"] == "A and B have the same SCORE."
    assert "The units and paces differ, so dollars an hour are not like for like" in page.text


def test_among_losers_the_cheapest_is_named_and_not_the_wildest():
    flat, martingale = finished(), finished(method="martingale")
    assert martingale.forecast.result.desirability > flat.forecast.result.desirability
    page = compare(martingale, flat)
    assert page.context["verdict"] == "Both lose. B costs less, at about $4.00 an hour."
    assert not any(cell.is_best for cell in row(page, "Desirability index"))


def test_a_fifth_run_a_repeat_and_what_is_no_run_are_each_explained_and_left_out():
    runs = [finished(unit=str(unit)) for unit in (10, 20, 30, 40, 50)]
    first, gone = runs[0].token, "0" * 16
    page = compare(first, f"{first}?unit=$10", gone, "<i>", f"{first}?unit=x", *runs[1:])
    causes = ["here already", "is gone", "not the link", "Betting unit", "Flat bets of $50"]
    assert [
        cause in notice for cause, notice in zip(causes, page.context["notices"], strict=True)
    ] == [True] * 5
    assert (page.context["keys"], "<i>" in page.text) == ([run.token for run in runs[:4]], False)
    assert Client().get(page.context["address"]).context["notices"] == []


def test_runs_with_few_figures_or_none_keep_their_columns():
    waiting = Run.objects.create(order_json=order_of().to_json())
    stopped = finished(status="stopped")
    Run.objects.filter(id=stopped.id).update(problem="crashed")
    page = compare(waiting, stopped, f"{stopped.token}?ramp=0:1x2", of_release_2())
    assert [cell.lines == ["–"] for cell in row(page, "Win an hour")] == [True, False, True, False]
    for words in ("Not every run is finished", "ended unexpectedly", "the boxes needs a new deal"):
        assert words in page.text
    assert "not yet two runs" in compare(waiting, stopped).text
    assert "Choose up to 4" in compare().text


def test_runs_are_added_by_a_link_or_from_their_page_and_removed(client):
    first, second = finished(**COUNTER), finished()
    page = client.get(client.get(f"{first.get_absolute_url()}?unit=25").context["compare"])
    keys = [first.token, f"{first.token}?unit=25"]
    assert page.context["keys"] == keys
    form = form_on(client, page.context["address"], "Add")
    link = f" https://example.org{second.get_absolute_url()}?hours=2&utm=1 "
    page = client.get(form.action, {"run": [*form.values["run"], link]})
    keys.append(f"{second.token}?hours=2")
    assert page.context["keys"] == keys
    assert client.get(page.context["cards"][1].without).context["keys"] == keys[::2]

    form = form_on(client, page.context["cards"][0].address, "Reprice")
    run_page = client.get(form.action, form.values | {"pace": "60"}, follow=True)
    assert "beside" not in run_page.context["link"]
    assert client.get(run_page.context["compare"]).context["keys"] == [*keys, f"{keys[0]}?pace=60"]


def test_a_browsers_own_runs_can_be_ticked_on_the_form_and_on_a_comparison(client):
    first, second = (client.post("/simulator/").url.split("/")[2] for _ in range(2))

    def offered(reader, address):
        return re.findall(r'type="checkbox" name="run" value="(\w+)"', reader.get(address).text)

    assert offered(client, "/simulator/") == [second, first]
    assert offered(client, f"/simulator/compare/?run={first}") == [second]
    assert offered(Client(), f"/simulator/compare/?run={first}") == []


def test_four_runs_take_no_more_statements_than_one():
    runs, counts = [finished() for _ in range(4)], []
    for some in (runs[:1], runs[:1], runs):
        with counted_statements() as statements:
            compare(*some)
        counts.append(len(statements))
    assert counts[1] == counts[2]
