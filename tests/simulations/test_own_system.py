import re
from dataclasses import replace
from urllib.parse import unquote

import pytest
from django.test import Client

from tables.coach.count_text import parse_system
from tables.coach.ramps import Ramp
from tables.simulations.models import Run
from tables.strategy.my_system import save_system
from tables.strategy.rules_form import RulesForm
from tests.helpers.forms import form_on
from tests.simulations.stored import finished, of_release_2

pytestmark = pytest.mark.usefixtures("no_dealing")
OWN_TAGS = "0,1,1,1,2,1,0,0,0,-1.5"
EDIT = "hard-16-10-stand:2"


def save(client, count, ramp, **rules):
    request = client.get("/my-game/").wsgi_request
    game = RulesForm(rules)
    assert game.is_valid()
    typed = Ramp.parse(ramp)
    save_system(
        request, game.chosen, parse_system(unquote(count)), lambda own: replace(own, ramp=typed)
    )
    request.session.save()
    client.cookies["sessionid"] = request.session.session_key


def shown(client, query=""):
    return client.get(f"/simulator/?{query}").context["form"].data


def started(response):
    assert response.status_code == 302, response.context["form"].errors
    return Run.objects.latest("id").order


def test_a_newcomer_is_asked_only_for_the_rules_the_unit_the_bankroll_and_the_hours(client):
    page = client.get("/simulator/").text.partition("<main")[2]
    unfolded = re.sub(r"<details[^>]*(?<! open)>.*?</details>", "", page, flags=re.DOTALL)
    names = set(re.findall(r'<(?:input(?! type="hidden")|select)[^>]* name="(\w+)"', unfolded))
    assert names == {"unit", "bankroll", "hours", "rules", "shorthand"}


def test_a_counters_form_opens_on_their_system_and_runs_it(client):
    save(client, "hiopt2%2Baces", "0:1, 4:3x2")
    session = client.session
    session["my_systems"] = [session["my_systems"][0] | {"indices": EDIT}]
    session.save()
    plan = started(form_on(client, "/simulator/", "Simulate").send()).plan
    assert (str(plan.count), str(plan.betting)) == ("hiopt2+aces", "0:1,4:3x2")
    assert (str(plan.edits), plan.deviations > 100) == (EDIT, True)
    assert [shown(client, "count=zen")[name] for name in ("aces", "indices")] == ["", ""]


@pytest.mark.parametrize(
    ("query", "count", "ramp"),
    [
        ("count=halves&ramp=0:1,2:3x2", "halves", "0:1,2:3x2"),
        ("count=hiopt2+aces&ramp=0:1,4:4", "hiopt2+aces", "0:1,4:4"),
        ("count=hiopt1&aces=yes&ramp=0:1,2:4x1&boxes=3", "hiopt1+aces", "0:1x3,2:4"),
        (f"tags={OWN_TAGS}&ramp=0:1,3:5", OWN_TAGS, "0:1,3:5"),
        (f"count={OWN_TAGS}+aces&ramp=0:1,3:5", f"{OWN_TAGS}+aces", "0:1,3:5"),
        ("tags=-1,1,1,1,1,1,1,0,0,-1&ramp=-5:1,-4:5", "ko", "-5:1,-4:5"),
        ("boxes=2", "None", "0:1x2"),
    ],
)
def test_a_link_fills_the_count_and_the_boxes(client, query, count, ramp):
    plan = started(form_on(client, f"/simulator/?{query}", "Simulate").send()).plan
    assert (str(plan.count), plan.betting) == (count, Ramp.parse(ramp))


def test_an_unbalanced_count_has_running_counts_that_suit_the_decks(client):
    assert "Bet ramp, by the running count" in client.get("/simulator/?count=ko").text
    assert "running count" not in client.get("/simulator/?count=zen").text
    for decks, first_raise in ((2, ", 1:2,"), (6, ", -4:2,")):
        assert first_raise in shown(client, f"count=ko&decks={decks}")["ramp"]


def test_a_saved_count_that_the_shoe_is_too_large_for_leaves_a_way_on(client):
    save(client, "ko", "-5:1, 0:8")
    assert "Use fewer decks" in client.get("/simulator/?decks=100").text
    form = form_on(client, "/simulator/?decks=100", "Simulate")
    assert started(form.send(method="flat")).plan.count is None


@pytest.mark.parametrize("change", [{"count": "hilo"}, {"decks": "2"}])
def test_with_no_script_another_count_does_not_run_on_the_last_ones_ramp(client, change):
    form = form_on(client, f"/simulator/?count=ko&ramp=-9:1,-2:7&indices={EDIT}", "Simulate")
    page = form.send(**change)
    assert "The count was KO in 6 decks" in page.text
    assert not Run.objects.exists()
    again = page.context["form"].data
    assert (again["indices"], "-2:7" in again["ramp"]) == ("", False)
    kept = form.send(**change, ramp="0:1, 3:9").context["form"].data
    assert (kept["ramp"], kept["indices"]) == ("0:1, 3:9", "")
    assert str(started(form.send(**change | kept)).plan.betting) == "0:1,3:9"


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"boxes": "3", "unit": "12.50", "goal": "333", "confidence": "97.5", "risk": "13.53"},
        {"method": "martingale", "boxes": "2", "limit": "", "rules": "london"},
        {"count": "ko", "rules": "vegas", "decks": "2", "dealt": "66", "sit_out_below": "-3"},
        {"count": "hiopt2+aces", "ramp": "0:$15,4:$40x2", "unit": "15", "indices": EDIT},
        {"tags": OWN_TAGS, "boxes": "2", "ramp": "0:0,1:1,3:4", "deviations": "7", "others": "2"},
        {"count": "hilo", "rules": "casino", "minimum": "", "rounding": "nearest"},
    ],
)
def test_the_change_link_opens_exactly_that_run_for_someone_with_a_system_of_their_own(fields):
    run, stranger = finished(**fields), Client()
    stranger.post("/my-game/", {"rules": "european"})
    for count in ("ko", "hilo", "hiopt2", OWN_TAGS):
        save(stranger, count, "0:2, 1:50x3")
    session = stranger.session
    session["my_systems"] = [e | {"indices": "hard-12-2-stand:9"} for e in session["my_systems"]]
    session.save()
    change = stranger.get(run.get_absolute_url()).context["change"]
    assert started(form_on(stranger, change, "Simulate").send()) == run.order


@pytest.mark.parametrize("plan", [{}, {"ramp": "1:1,3:200", "count": "zen"}])
def test_the_change_link_of_a_run_of_release_2_adds_no_limits(client, plan):
    run = of_release_2(**plan)
    change = client.get(run.get_absolute_url()).context["change"]
    assert started(form_on(client, change, "Simulate").send()) == run.order


def test_saving_the_ramp_of_anyones_run_keeps_the_side_count_and_names_the_old_ramp(client):
    save(client, "hiopt2+aces", "0:1, 4:3x2")
    run = finished(count="hiopt2", ramp="5:1,6:5")
    page = client.post(f"{run.get_absolute_url()}save-ramp/", follow=True).text
    assert "an ace side count, and your ramp is 5:1, 6:5. It was 0:1, 4:3x2." in page


@pytest.mark.parametrize("hours", ["8h", "8 Hours", "8 hrs"])
def test_hours_and_no_limit_are_read_in_words_when_repricing(client, hours):
    address = f"{finished().get_absolute_url()}results.json"
    found = client.get(address, {"hours": hours, "limit": "none"}).json()
    assert (found["trip"]["hours"], found["plan"]["limits"]["largest"]) == (8, None)
