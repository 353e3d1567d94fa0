import subprocess
import sys

import pytest
from django.test import Client

from tables.simulations import queue
from tables.simulations.models import Run
from tables.simulations.trip_chart import trip_chart
from tables.simulator import Forecast, Ramp, Trip
from tests.helpers.forms import form_on
from tests.server import ROOT
from tests.simulations.stored import TRIPS, finished, of_release_2

pytestmark = pytest.mark.usefixtures("no_dealing")
COUNTER = {"count": "hilo", "ramp": "0:1,2:4,4:8", "bankroll": "10k"}


def reprice(client, run, query="", **typed):
    """Send the page's form as a browser with no script does."""
    form = form_on(client, f"{run.get_absolute_url()}?{query}", "Reprice")
    return client.get(form.action, form.values | typed, follow=True)


def pressing(client, address, button):
    """The form of prices, aimed where one of its buttons posts it."""
    form = form_on(client, address, button)
    form.action = form.buttons[button]["formaction"]
    return form


def figures(client, run, query=""):
    return client.get(f"{run.get_absolute_url()}results.json?{query}").json()


def test_an_edited_row_reprices_the_run_at_an_address_and_changes_nothing_stored(client):
    run = finished(**COUNTER)
    before = list(Run.objects.values())
    page = reprice(client, run, bet3="6", unit="25")
    [(address, _)] = page.redirect_chain
    assert address == f"{run.get_absolute_url()}?unit=25&ramp=1:1,2:4,3:6,4:8"
    expected = run.forecast.result.with_ramp(Ramp.parse("0:1,2:4,3:6,4:8")).mean
    assert f"you win about ${expected * 2500:.2f} an hour" in Client().get(address).text
    download = page.text.partition("results.json")[2].partition('"')[0].replace("&amp;", "&")
    found = figures(client, run, download[1:])
    assert (found["mean"], found["unit"], found["trip"]["bankroll"]) == (expected, 25, 400)
    assert list(Run.objects.values()) == before


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"boxes": "2", "goal": "55.55", "unit": "13"},
        {"method": "martingale"},
        {"count": "hilo", "unit": "15", "ramp": "0:0,1:$25,2:$40x2,30:$70,31:0,40:$90x3"},
    ],
)
def test_a_form_that_is_sent_untouched_is_the_run_itself(client, fields):
    run = finished(**fields)
    assert reprice(client, run).redirect_chain == [(run.get_absolute_url(), 302)]


def test_steps_among_the_rare_counts_have_rows_of_their_own_and_outlast_an_edit(client):
    run = finished(count="hilo", ramp="-20:0,-12:1,2:4,11:12,30:20")
    page = reprice(client, run, bet2="5")
    assert page.context["pricing"].changes == {"ramp": "-13:0,-12:1,2:5,11:12,30:20"}
    labels = [row.label for row in page.context["counts"]]
    assert labels[:2] + labels[-3:] == [
        *("−13 or less", "−12 to −7", "+7 to +10", "+11 to +29", "+30 or more")
    ]


def test_a_blank_row_follows_the_one_above_and_a_bet_may_be_money(client):
    page = reprice(client, finished(**COUNTER), **{"bet-50": "0", "bet1": "$25", "bet4": ""})
    assert page.context["pricing"].changes == {"ramp": "0:0,1:2.5,2:4"}


@pytest.mark.parametrize(
    ("query", "has_trips", "has_their_bankroll"),
    [
        ("goal=500&confidence=99&spread=1-4", True, True),
        ("unit=20&bankroll=20k", True, True),
        ("hours=20&pace=50", True, True),
        ("risk=1", True, False),
        ("bankroll=9k", False, False),
        ("unit=20", False, False),
        ("hours=11", False, False),
        ("ramp=0:1,2:4,4:9", False, False),
        ("limit=50", False, False),
        ("sit_out_below=-1", False, False),
    ],
)
def test_dealt_trips_are_shown_only_for_the_bets_and_bankroll_that_they_had(
    client, query, has_trips, has_their_bankroll
):
    run = finished(**COUNTER)
    found, page = figures(client, run, query), client.get(f"{run.get_absolute_url()}?{query}").text
    assert (found["trip_risk"] == TRIPS.ruined) == bool(found["dealt_trips"]) == has_trips
    assert (found["trip_bankroll"] == TRIPS.bankroll_needed) == has_their_bankroll
    assert ("simulated trips" in page, "Deal the trips" in page) == (has_trips, not has_trips)


def test_the_tables_limits_stay_in_dollars_when_the_unit_changes(client):
    run = finished(**COUNTER)
    page = reprice(client, run, unit="200")
    assert "$1,600 is cut to the table&#x27;s largest bet, $1,000." in page.text
    assert page.context["counts"][-1].placed == "$1,000"
    assert reprice(client, run, unit="5").context["counts"][0].placed == "$10"


@pytest.mark.parametrize(
    ("typed", "field", "cause"),
    [
        ({"bet3": "<b>x"}, "bet3", "is not a bet"),
        ({"bet3": "5000"}, "bet3", "Bet 0.01 to 1,000 units"),
        ({"boxes3": "4"}, "boxes3", "Play 1 to 3 boxes"),
        ({"boxes3": "3"}, "boxes3", "5 other players leave you 2"),
        ({"bet-50": ""}, "bet-50", "first row needs a bet"),
        ({"bet-50": "0", "bet2": "", "bet4": ""}, "bet-50", "never bet"),
        ({"unit": "1"}, "unit", "below the table's smallest, $10"),
        ({"unit": "2k"}, "unit", "above the table's largest, $1,000"),
        ({"unit": ""}, "unit", "required"),
        ({"bankroll": "3"}, "bankroll", "cover one betting unit"),
        ({"hours": "9999"}, "hours", "100,000 rounds"),
        ({"limit": "5"}, "limit", "below the smallest bet"),
        ({"bet4": "0", "sit_out_below": "5"}, "sit_out_below", "counts that you sit out"),
    ],
)
def test_bad_input_is_named_at_its_field_loses_nothing_and_has_no_figures(
    client, typed, field, cause
):
    run = finished(**COUNTER, others="5")
    page = reprice(client, run, pace="77", bet5="0" if "bet4" in typed else "9.5", **typed)
    form = page.context["form"]
    assert (list(form.errors), cause in form.errors[field][0]) == ([field], True)
    assert {name: form[name].value() for name in [*typed, "pace"]} == typed | {"pace": "77"}
    assert not any(part in page.text for part in ("Win an hour", "results.json", "<b>x"))


def test_a_ramp_in_a_link_that_cannot_be_read_is_not_priced_as_another(client):
    run = finished(**COUNTER)
    page = client.get(f"{run.get_absolute_url()}?ramp=1:12").text
    assert ("1-12 for a spread" in page, "Win an hour" in page) == (True, False)
    assert "1-12 for a spread" in figures(client, run, "ramp=1:12")["error"]


@pytest.mark.parametrize(
    ("fields", "typed", "change"),
    [
        (COUNTER, {"boxes2": "2"}, "the boxes"),
        ({}, {"bet2": "4"}, "the count"),
        ({"method": "martingale"}, {"unit": "20"}, "the Martingale&#x27;s bets"),
        ({"method": "martingale"}, {}, "the Martingale&#x27;s trip"),
    ],
)
def test_a_change_that_needs_a_new_deal_says_so_and_is_dealt_once_as_typed(
    client, fields, typed, change
):
    run = finished(**fields)
    page = reprice(client, run, bankroll="7,500", **typed)
    assert f"A change to {change} needs a new deal." in page.text
    assert "Win an hour" not in page.text
    pricing = page.context["pricing"]
    assert "new deal" in figures(client, run, pricing.query[1:])["error"]
    form = pressing(client, pricing.address, "Deal it")
    assert form.send(pace="60").url == form.send(pace="60").url
    [dealt] = Run.objects.exclude(id=run.id)
    assert (dealt.order.plan, dealt.order.seed) == (pricing.order.plan, run.order.seed)
    assert (dealt.order.trip.bankroll * dealt.order.unit, dealt.order.trip.pace) == (7500, 60)


def test_a_deal_that_the_queue_refuses_keeps_what_was_typed(client, monkeypatch):
    monkeypatch.setattr(queue, "MOST_QUEUED", 0)
    form = pressing(client, f"{finished(**COUNTER).get_absolute_url()}?hours=3", "Deal the trips")
    page = form.send(follow=True, bet3="7")
    assert "The queue is full" in page.text
    assert page.context["pricing"].changes == {"hours": "3", "ramp": "1:1,2:4,3:7,4:8"}


def test_the_suggested_ramp_is_a_repricing_that_keeps_the_other_prices(client):
    run = finished(**COUNTER)
    first = client.get(f"{run.get_absolute_url()}?bankroll=50k").context
    page = client.get(first["suggested_address"])
    assert page.context["forecast"].result.mean == first["forecast"].suggested.result.mean
    assert (page.context["forecast"].trip.bankroll, "In use here" in page.text) == (5000, True)


def test_the_ramp_suggested_to_a_martingale_opens_the_form_on_it(client):
    page = client.get(finished(method="martingale").get_absolute_url()).context
    plan = client.get(page["suggested_address"]).context["form"].plan
    assert plan == page["forecast"].suggested.result.plan


def test_only_a_post_with_its_token_saves_the_ramp_that_was_typed():
    client, run = Client(enforce_csrf_checks=True), finished(count="ko", sit_out_below="-25")
    form = pressing(client, f"{run.get_absolute_url()}?ramp=-5:1,0:6", "Save as my ramp")
    assert client.get(form.action).status_code == 405
    assert "Nothing was saved" in form.send(follow=True, bet0="x").text
    assert "my_systems" not in client.session
    assert "Your count is KO" in form.send(follow=True, bet0="7").text
    opened = client.get("/simulator/").context["form"].data
    assert (opened["count"], opened["ramp"]) == ("ko", "-26:0, -25:1, 0:7")


def test_flat_bets_never_replace_a_saved_ramp(client):
    address = finished().get_absolute_url()
    assert "Save as my ramp" not in client.get(address).text
    assert "keeps no count" in client.post(f"{address}save-ramp/", follow=True).text
    assert "my_systems" not in client.session


def test_an_unfinished_run_has_no_fields_and_a_cancelled_one_is_repriced(client):
    assert 'name="unit"' not in client.get(finished(status="running").get_absolute_url()).text
    run = finished(status="cancelled")
    assert "Flat bets of $50" in reprice(client, run, unit="50").text


def test_a_run_of_release_2_is_repriced(client):
    run = of_release_2()
    assert reprice(client, run).redirect_chain == [(run.get_absolute_url(), 302)]
    found = figures(client, run, "unit=5000&bankroll=1m&ramp=0:2")
    assert found["mean"] == pytest.approx(2 * run.forecast.result.mean)
    assert (found["dealt_trips"], found["average_bet"]) == (None, 2)


@pytest.mark.parametrize(("bankroll", "median"), [(10**6, -40), (5, -50)])
def test_the_modelled_chart_ends_on_the_likely_range_and_stops_at_ruin(bankroll, median):
    forecast = Forecast(finished().forecast.result, Trip(bankroll=bankroll))
    band, middle = trip_chart(forecast, 10).lines
    ends = sorted(point.y for point in band.points if point.x == 1000)
    assert ends == [10 * forecast.ending.low, 10 * forecast.ending.high]
    assert middle.points[-1].y == pytest.approx(median, abs=1.5)
    assert min(point.y for point in band.points) >= -10 * bankroll


@pytest.mark.parametrize(
    "query",
    [
        "hours=0.01",
        "hours=1000&bankroll=10",
        "unit=0.01&minimum=&bankroll=1b&risk=0.01&goal=1b&confidence=99.99",
        "unit=1b&limit=&bankroll=1b&risk=99&goal=0.01&confidence=50.01&ramp=0:1000",
        "ramp=0:0,40:1",
        "ramp=0:0,14:100&spread=1000",
        "sit_out_below=50&ramp=&goal=",
    ],
)
def test_the_ends_of_every_range_are_priced_and_compared(client, query):
    run = finished(**COUNTER)
    assert "Win an hour" in client.get(f"{run.get_absolute_url()}?{query}").text
    assert figures(client, run, query)["rounds"] == run.forecast.result.rounds
    keys = [run.token, f"{run.token}?{query}"]
    assert client.get("/simulator/compare/", {"run": keys}).context["verdict"]


def test_repricing_loads_no_numpy():
    run = Run.objects.get(id=finished(**COUNTER).id)
    script = f"""
import sys, django
django.setup()
from tables.simulations import presenting
from tables.simulations.forms.prices import PricesForm
from tables.simulations.models import Run
run = Run(status="done", order_json={run.order_json}, result_json={run.result_json},
          trips_json={run.trips_json})
page = presenting.priced_run(PricesForm({{"unit": "25"}}, run))
print("an hour" in page["verdict"], "numpy" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout == "True False\n", done.stderr


@pytest.mark.parametrize(
    ("order", "query", "fold"),
    [
        ({}, "", ">"),
        ({}, "unit=25", ">"),
        ({}, "unit=lots", ">"),
        ({"method": "martingale"}, "", ">"),
        ({}, "ramp=1-12", " open>"),
        ({}, "sit_out_below=low", " open>"),
        (COUNTER, "", ""),
    ],
)
def test_the_counts_are_folded_away_for_a_player_who_keeps_none(client, order, query, fold):
    page = client.get(f"{finished(**order).get_absolute_url()}?{query}").text
    assert page.partition('<details id="counting"')[2].partition("\n")[0] == fold
    assert page.count("By the Hi-Lo true count") == 1
