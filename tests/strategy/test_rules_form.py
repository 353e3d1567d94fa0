"""The rules form, New table and the page that chooses rules."""

import re

import pytest

from tables.bank import services as bank
from tables.engine.money import Currency
from tables.engine.rules import (
    CLASSIC,
    LONDON,
    NAMED_RULES,
    STRIP,
    VARIATIONS,
    VEGAS,
    Payout,
    ShufflePoint,
)
from tables.engine.variations import vary
from tables.play.models.tables import Table
from tables.strategy.charts import CHARTS
from tables.strategy.rules_form import GROUPS, RulesForm, form_values, rules_query
from tests.helpers.playing import PASSWORD
from tests.solved import chart_for


def chosen(query, *default):
    form = RulesForm(query, *default)
    assert form.is_valid(), form.errors
    return form.chosen


def ticked(page):
    return re.search(r'name="rules" value="(\w+)"[^>]* checked', page.text)[1]


@pytest.fixture
def host(client, ann):
    client.force_login(ann, "django.contrib.auth.backends.ModelBackend")
    return client


def test_the_form_shows_every_variation_once():
    assert sorted(name for names in GROUPS.values() for name in names) == sorted(VARIATIONS)


@pytest.mark.parametrize(
    "rules",
    [
        *NAMED_RULES.values(),
        vary(LONDON, ["penetration=60", "surrender=yes", "early_surrender=not_ace"]),
        vary(CLASSIC, ["max_hands=3", "min_bet=5"]),
        vary(STRIP, ["max_bet=none", "max_hands=none"]),
    ],
)
def test_rules_come_back_whole_from_their_query(rules):
    assert chosen(rules_query(rules)) == rules


@pytest.mark.parametrize(
    "change",
    ["blackjack_pays=6:5", "hole_card=NO", "penetration=60%", "max_bet=none", "max_bet=1 000"],
)
def test_a_query_reads_a_value_as_the_command_line_does(change):
    name, value = change.split("=")
    assert chosen({"rules": "Las Vegas", name: value}) == vary(VEGAS, [change])


def test_a_wrong_value_gets_the_list_of_right_ones():
    errors = RulesForm({"early_surrender": "yes"}).errors
    assert "Choose from: no, not_ace, any" in errors["early_surrender"][0]


def test_the_default_applies_only_when_no_rule_is_named():
    assert chosen({"hand": "10 6"}, LONDON) == LONDON
    assert chosen({"decks": "2"}, LONDON) == STRIP.adjusted(decks=2)


def test_fields_left_over_from_another_rule_set_are_not_mixed_in():
    stale = {**form_values(STRIP), "shown": "strip", "rules": "classic"}
    assert chosen(stale) == CLASSIC
    six_to_five = CLASSIC.adjusted(blackjack_pays=Payout.SIX_TO_FIVE)
    assert chosen(stale | {"blackjack_pays": "6 to 5"}) == six_to_five


def test_each_change_shows_its_effect_and_the_effects_add_up(client, db):
    query = {"rules": "strip", "dealer_hits_soft_17": "yes", "blackjack_pays": "6 to 5"}
    answer = client.get("/strategy/changes/", query | {"stands_on_21": "no", "min_bet": 20}).json()
    assert (answer["name"], answer["currency"], answer["edge"]) == (
        "Adjusted Vegas Strip",
        "chips",
        "1.89%",
    )
    assert {name: effect["text"] for name, effect in answer["effects"].items()} == {
        "blackjack_pays": "Edge +1.36%",
        "dealer_hits_soft_17": "Edge +0.20%",
        "stands_on_21": "Same edge",
    }


def test_a_largest_bet_typed_with_a_comma_is_still_the_rule_set(client, db):
    CHARTS.store(chart_for(STRIP))
    assert (
        client.get("/strategy/changes/?rules=strip&max_bet=1,000").json()["name"] == "Vegas Strip"
    )


def test_a_visitors_game_is_remembered_and_follows_them_into_their_account(client, ann):
    assert ticked(client.get("/my-game/")) == "strip"
    assert client.post("/my-game/?next=/strategy/", {"rules": "london"}).url == "/strategy/"
    assert ticked(client.get("/my-game/")) == "london"
    client.post("/accounts/login/", {"username": "ann", "password": PASSWORD})
    client.logout()
    assert ticked(client.get("/my-game/")) == "strip"
    client.post("/accounts/login/", {"username": "ann", "password": PASSWORD})
    assert ticked(client.get("/tables/new/")) == "london"


@pytest.mark.parametrize("after", ["start", "//example.com/", "https://example.com/", ""])
def test_saving_my_game_leads_only_to_this_site(client, db, after):
    assert client.post(f"/my-game/?next={after}", {"rules": "vegas"}).url == "/"


def test_an_adjusted_game_opens_with_its_changes_in_view(host):
    host.post("/my-game/", {"rules": "vegas", "penetration": "60"})
    page = host.get("/tables/new/")
    assert ticked(page) == "vegas"
    assert page.context["form"]["shuffle_point"].value() == ShufflePoint.CUT_CARD
    assert '<details class="rule-details" open>' in page.text


def test_a_minimum_that_the_host_cannot_meet_is_refused(host, ann):
    chips = bank.bankroll_for(ann, Currency.CHIPS)
    bank.adjust(bankroll_id=chips.pk, amount=-950, reason="Test", administrator=ann)
    fields = {"rules": "vegas", "min_bet": "100", "kind": "link"}
    for path in ("/tables/new/", "/my-game/"):
        assert "only 50 chips to play with" in host.post(path, fields).text
    assert not Table.objects.exists()
    assert host.post("/tables/new/", fields | {"kind": "demo"}).status_code == 302


def test_a_host_who_must_start_again_may_still_open_a_table(host, ann):
    chips = bank.bankroll_for(ann, Currency.CHIPS)
    bank.adjust(bankroll_id=chips.pk, amount=-1000, reason="Test", administrator=ann)
    assert host.post("/tables/new/", {"rules": "vegas", "kind": "link"}).status_code == 302


def test_open_the_table_acts_once(host):
    token = re.search(r'name="once" value="([^"]+)"', host.get("/tables/new/").text)[1]
    fields = {"rules": "european", "kind": "public", "once": token}
    assert host.post("/tables/new/", fields).url == host.post("/tables/new/", fields).url
    assert Table.objects.get().rules.name == "European"
