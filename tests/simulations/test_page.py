import subprocess
import sys
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from tables.coach.systems import ZEN
from tables.engine.rules import LONDON
from tables.simulations import queue
from tables.simulations.models import Run, RunStatus
from tables.simulator import Martingale, running
from tests.helpers.forms import form_on
from tests.server import ROOT
from tests.simulations.stored import of_release_2

pytestmark = pytest.mark.usefixtures("no_dealing")


def start(client, **fields):
    response = client.post("/simulator/", fields)
    assert response.status_code == 302, response.context["form"].errors
    return Run.objects.get(token=response.url.split("/")[2])


def test_the_form_opens_on_my_game_and_on_a_count_that_a_link_names(client):
    client.post("/my-game/", {"rules": "london"})
    context = client.get("/simulator/?count=zen").context
    assert context["rules_form"].chosen == LONDON
    assert (context["form"]["method"].value(), context["form"]["ramp"].value()[:3]) == (
        "count",
        "2:1",
    )
    assert not Run.objects.exists()


def test_an_order_is_read_as_people_type_it_and_its_link_fills_the_form_again(client):
    run = start(
        client,
        rules="vegas",
        method="count",
        count="zen",
        ramp="+1 = 1; +4 = 6",
        sit_out_below="−2",
        deviations="20",
        unit="$2.50",
        bankroll="1 000",
        hours="1,5",
        dealt="83%",
        others="3",
        rounds="2 million",
        seed="7",
        minimum="2.50",
    )
    plan, trip, unit, rounds, seed = run.order
    assert (plan.count, str(plan.betting), plan.sit_out_below) == (ZEN, "1:1,4:6", -2)
    assert (plan.rules.penetration, plan.rules.dealer_hits_soft_17) == (83, True)
    assert (plan.other_players, plan.deviations) == (3, 20)
    assert (trip.bankroll, trip.rounds, unit, rounds, seed) == (400, 150, 2.5, 2_000_000, 7)
    change = client.get(run.get_absolute_url()).context["change"]
    again = form_on(client, change, "Simulate").send()
    assert Run.objects.latest("id").get_absolute_url() == again.url != run.get_absolute_url()
    assert Run.objects.latest("id").order == run.order


def test_the_martingale_stops_doubling_at_the_tables_limit(client):
    run = start(client, method="martingale", unit="25", limit="500", ramp="")
    assert run.order.plan.betting == Martingale(20)
    assert run.order.plan.betting.bets == [1, 2, 4, 8, 16, 20]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"rounds": "2B"}, "1,000 to 1,000,000,000"),
        ({"bankroll": "5"}, "must cover one betting unit"),
        ({"unit": "0"}, "Choose 0.01 to"),
        ({"hours": "nan"}, "is not a number"),
        ({"hours": "5000"}, "1 to 100,000 rounds"),
        ({"dealt": "95"}, "50 to 90"),
        ({"decks": "0"}, "1 to 100"),
        ({"method": "count", "ramp": "<b>1"}, "&lt;b&gt;1&quot; is not a step"),
        ({"method": "count", "ramp": "0:1,1:0", "sit_out_below": "2"}, "counts that you sit out"),
        ({"method": "martingale", "limit": "5"}, "be below the smallest bet, $10"),
        ({"unit": "5"}, "Your unit of $5 is below this"),
        ({"method": "martingale", "unit": "2k", "bankroll": "1m"}, "unit of $2,000 is above this"),
        ({"method": "count", "unit": "1"}, "bets are below the table&#x27;s smallest"),
        ({"method": "count", "ramp": "1:12"}, "1-12 for a spread"),
        ({"method": "count", "count": "Red 7"}, "is not a count"),
        ({"tags": "1 2 3"}, "That is 3 tags"),
        ({"count": "hilo", "aces": "on"}, "would add nothing"),
        ({"count": "ko", "decks": "100"}, "Use fewer decks"),
        ({"indices": "16v10:0"}, "is not an index"),
        ({"boxes": "4"}, "Play 1 to 3 boxes"),
        ({"boxes": "2", "rules": "classic"}, "allow one box only"),
        ({"ramp": "0:1,2:3x3", "others": "5"}, "leave you 2 of the table"),
        ({"confidence": "50"}, "Choose 50.01 to 99.99"),
        ({"goal": "0"}, "Choose 0.01 to"),
        ({"method": "luck"}, "Select a valid choice"),
    ],
)
def test_a_bad_order_is_refused_with_its_cause_and_loses_nothing(client, fields, cause):
    page = client.post("/simulator/", {"pace": "77", **fields}).text
    assert cause in page
    assert 'value="77"' in page
    assert not Run.objects.exists()


def test_a_form_that_is_sent_twice_queues_one_run(client):
    assert start(client, once="a" * 32) == start(client, once="a" * 32)
    assert Run.objects.count() == 1


def test_the_queue_has_a_limit_for_each_visitor_and_for_all(client, monkeypatch):
    monkeypatch.setattr(queue, "MOST_QUEUED", 3)
    first, _ = start(client), start(client)
    assert "already have 2 runs" in client.post("/simulator/").text
    last = start(Client())
    assert "The queue is full" in Client().post("/simulator/").text
    assert "Waiting behind 2 other runs" in client.get(last.get_absolute_url()).text
    client.post(f"{first.get_absolute_url()}cancel/")
    assert start(client)


def test_only_its_own_browser_cancels_a_run(client):
    run, stranger = start(client), Client()
    address = run.get_absolute_url()
    assert ">Cancel<" not in stranger.get(address).text
    assert "Only the browser" in stranger.post(f"{address}cancel/", follow=True).text
    assert stranger.get(f"{address}progress/").json()["finished"] is False
    for _ in range(2):
        assert "Cancelled before any" in client.post(f"{address}cancel/", follow=True).text
    assert queue.claim() is None
    assert client.get(f"{address}results.json").status_code == 404


def test_one_run_is_dealt_at_a_time_and_a_silent_server_loses_its_run(client):
    first, second = start(client), start(client)
    for _ in range(queue.MOST_ATTEMPTS):
        assert queue.has_work()
        held = queue.claim()
        assert held == first
        assert (queue.has_work(), queue.claim()) == (False, None)
        assert queue.report(held)
        held.attempts -= 1
        assert not queue.report(held)
        Run.objects.update(heard_at=timezone.now() - 2 * queue.SILENCE)
    assert queue.claim() == second
    assert Run.objects.get(id=first.id).status == RunStatus.STOPPED


def test_old_and_surplus_runs_are_cleared(monkeypatch):
    runs = [start(Client()) for _ in range(4)]
    Run.objects.filter(id=runs[0].id).update(created_at=timezone.now() - timedelta(days=31))
    queue.clear_old()
    assert Run.objects.count() == 3
    monkeypatch.setattr(queue, "MOST_KEPT", 2)
    queue.clear_old()
    assert list(Run.objects.order_by("id")) == runs[2:]
    gone = Client().get(runs[0].get_absolute_url())
    assert (gone.status_code, "kept for up to 30 days" in gone.text) == (404, True)


def test_without_numba_the_page_says_what_it_lacks(client, monkeypatch):
    monkeypatch.setattr(running, "find_spec", lambda name: None)
    for response in (client.get("/simulator/"), client.post("/simulator/")):
        assert "needs the Python package numba" in response.text
    assert not Run.objects.exists()


def test_without_numba_the_site_loads_and_the_command_says_what_it_lacks():
    script = """
import sys, django
sys.modules["numba"] = None
django.setup()
from django.core.management import execute_from_command_line
from django.urls import reverse
print(reverse("simulator"), "numpy" in sys.modules)
execute_from_command_line(["manage.py", "simulate"])
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "/simulator/ False\n")
    assert done.stderr == f"CommandError: {running.NO_NUMBA}\n"


@pytest.mark.parametrize("table", [{}, {"limit": "€1k"}, {"rules": "vegas", "max_bet": "1000"}])
def test_a_ramp_is_held_to_the_tables_limits_and_the_run_says_so(client, table):
    run = start(client, method="count", unit="25", ramp="1:1, 2:20, 4:200", **table)
    assert [run.order.plan.bet_at(true) for true in (0, 2, 9)] == [1, 20, 40]
    page = client.get(run.get_absolute_url()).text
    assert "Bets of $25 to $1,000" in page
    assert "$5,000 is cut to the table&#x27;s largest bet, $1,000." in page


def test_the_limits_may_be_lifted_or_raise_a_bet(client):
    plan = start(client, method="count", ramp="1:1, 4:500", minimum="25", limit="").order.plan
    assert [plan.bet_at(true) for true in (0, 9)] == [2.5, 500]


def test_the_form_opens_within_the_limits_of_my_game(client):
    client.post("/my-game/", {"rules": "vegas", "min_bet": "25"})
    form = client.get("/simulator/").context["form"]
    assert not form.errors
    assert [form[name].value() for name in ("unit", "minimum", "limit")] == ["25", "25", "500"]


def test_a_link_names_a_count_and_deviations_as_the_command_does(client):
    page = client.get("/simulator/?count=Hi-Lo&deviations=18&spread=1 to 16&ramp=0:$15,2:$60")
    assert not page.context["form"].errors
    for part in ('"hilo" selected', '"18" selected>The top 18', "+1 or less: $15; +2 or more: $60"):
        assert part in page.text
    plan, trip, *_ = start(client, count="hi opt II", deviations="18", spread="1-16").order
    assert (plan.count.key, plan.deviations, trip.spread) == ("hiopt2", 18, 16)


@pytest.mark.parametrize("sitting_out", [{"sit_out_below": "0"}, {"ramp": "0:0, 1:1, 3:4"}])
def test_a_player_who_sits_rounds_out_is_not_alone(client, sitting_out):
    run = start(client, method="count", **sitting_out)
    page = client.get(run.get_absolute_url()).text
    assert "someone else plays the rounds that you sit out" in page
    assert "alone" not in page.partition("<main")[2]


def test_a_run_stored_without_limits_opens_with_its_own_bets(client):
    run = of_release_2(ramp="1:200", count="hilo")
    page = client.get(run.get_absolute_url()).text
    assert ("Flat bets of $2,000" in page, "Trip bankroll" in page) == (True, True)
    figures = client.get(f"{run.get_absolute_url()}results.json").json()
    assert (figures["average_bet"], figures["trip_risk"]) == (200, run.trips_json["ruined"])
    assert figures["trip_bankroll"] > 200 * 50


@pytest.mark.parametrize(
    ("typed", "field", "wrong", "right"),
    [
        ("8D 85% pen", "dealt", "60", "85"),
        ("CSM", "dealt", "60", ""),
        ("max_bet=50", "limit", "1,000", "50"),
    ],
)
def test_no_field_silently_overrules_the_typed_rules(typed, field, wrong, right, client):
    page = client.post("/simulator/", {"shorthand": typed, field: wrong})
    assert "say otherwise" in page.context["form"].errors[field][0]
    start(client, shorthand=typed, **{field: right})
