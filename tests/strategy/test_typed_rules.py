"""Shorthand and near misses on the pages and commands that take rules."""

from io import StringIO

import pytest
from django.core.management import call_command

from tables.engine.rules import LONDON, STRIP, VEGAS
from tables.engine.shorthand import near_miss
from tables.engine.variations import vary
from tables.learning.counting.forms import CourseForm
from tables.play.models.tables import Table
from tables.simulations.forms import OrderForm
from tables.strategy.charts import CHARTS
from tables.strategy.forms import CalculatorForm
from tables.strategy.rules_form import RulesForm, form_values
from tables.tournaments.forms import HomeworkForm, LiveForm
from tests.solved import chart_for
from tests.terminal.test_play_command import manage

PAGES = [
    "/strategy/",
    "/strategy/edge/",
    "/drill/",
    "/counting/",
    "/counting/betting/",
    "/simulator/",
    "/tables/new/",
    "/my-game/",
]


@pytest.fixture
def reader(client, ann, monkeypatch):
    monkeypatch.setattr("tables.simulator.running.find_spec", lambda name: True)
    client.force_login(ann, "django.contrib.auth.backends.ModelBackend")
    CHARTS.store(chart_for(STRIP))
    CHARTS.store(chart_for(VEGAS))
    return client


def chosen(sent):
    form = RulesForm(sent)
    assert form.is_valid(), form.errors
    return form.chosen


@pytest.mark.parametrize("path", PAGES)
def test_a_near_miss_gets_a_message_and_an_unrelated_name_does_not(reader, path):
    assert "Use dealer_hits_soft_17=yes or" in reader.get(f"{path}?h17=yes").text
    harmless = reader.get(f"{path}?utm_source=x&fbclid=1")
    assert (harmless.status_code, "not the name of a rule" in harmless.text) == (200, False)


def test_no_edge_is_given_for_a_query_that_was_not_understood(reader):
    for query in ("h17=yes", "decks=2&decks=8", "decks=2&Decks=8", "rules=H17+S17"):
        answer = reader.get(f"/strategy/edge/?{query}")
        assert (answer.status_code, list(answer.json())) == (400, ["error", "code"])


def test_no_name_that_a_page_sends_beside_the_rules_is_a_near_miss():
    names = {"only", "cell", "cells", "after", "next", "like", "kind", "once", "shown"}
    for form in (CalculatorForm, CourseForm, OrderForm, LiveForm, HomeworkForm):
        names |= form.base_fields.keys() - RulesForm.base_fields.keys()
    assert list(filter(near_miss, names)) == []


@pytest.mark.parametrize("path", PAGES)
def test_shorthand_in_a_query_is_shown_in_words(reader, path):
    text = reader.get(path, {"rules": "6D H17 DAS LS RSA"}).text
    assert "Read as 6 decks, dealer hits soft 17, double on any two" in text


def test_a_query_takes_the_commands_names_and_values():
    sent = {"Rules": "london 8D", "Surrender": "late", "double-on": "9-11", "insurance": "false"}
    changes = ["decks=8", "surrender=yes", "double_on=nine_to_eleven", "insurance=no"]
    assert chosen(sent) == vary(LONDON, changes)
    assert chosen({"penetration": "5/6"}).penetration == 83
    assert chosen({"surrender": "early"}).early_surrender == "any"
    assert not RulesForm({"surrender": "late", "early_surrender": "any"}).is_valid()


def test_the_pickers_shorthand_replaces_its_fields_but_for_changed_limits():
    page = {**form_values(LONDON), "shown": "london", "rules": "london", "decks": "2"}
    assert chosen(page | {"shorthand": "S17"}) == STRIP
    limited = chosen(page | {"shorthand": "NDAS", "min_bet": "25"})
    changes = ["double_after_split=no", "min_bet=25", "max_bet=500", "bet_step=5"]
    assert limited == vary(STRIP, changes)


def test_wrong_shorthand_opens_no_table_and_is_kept(reader):
    sent = {"rules": "vegas", "kind": "link", "shorthand": "8D H18"}
    page = reader.post("/tables/new/", sent).text
    assert ('value="8D H18"' in page, "is not a rule set or a rule" in page) == (True, True)
    assert not Table.objects.exists()
    reader.post("/tables/new/", sent | {"shorthand": "8D H17", "max_bet": "£2k"})
    rules = Table.objects.get().rules
    assert (rules.decks, rules.dealer_hits_soft_17, rules.max_bet) == (8, True, 2000)


def test_the_course_shows_a_ramp_back_in_the_tables_money(reader):
    lesson = reader.get("/counting/betting/", {"ramp": "<=0:$15, 2:$60"})
    assert lesson.context["ramp"] == [("+1 or less", "1.5", "$20"), ("+2 or more", "6", "$60")]
    assert "the nearest that the table takes: $10 to $1000 in steps of $10" in lesson.text
    assert "the nearest that" not in reader.get("/counting/betting/", {"ramp": "1-12"}).text
    assert "1-12 for a spread" in reader.get("/counting/betting/", {"ramp": "1:12"}).text


def test_advise_takes_shorthand_with_or_without_quotes():
    def advice(*rules):
        out = StringIO()
        call_command("advise", "--hand", "6 5", "--dealer", "10", *rules, stdout=out)
        return out.getvalue()

    typed = advice("--rules", "8D ENHC")
    assert typed == advice("--rules", "8d", "enhc")
    words, rest = typed.split("\n", 1)
    assert words.startswith("Rules: 8 decks, no hole card,")
    assert rest == advice("--with", "decks=8", "--with", "hole_card=no")


@pytest.mark.parametrize("rules", [["2D", "H17"], ["--rules", "2D H17"]])
def test_play_takes_shorthand_and_any_amount(rules):
    cards = ["--cards", "AS 9H KD 9C", "--bankroll", "10k"]
    shown = manage("play", *rules, *cards, stdin="g\n\n£20\n".encode()).stdout.decode()
    assert shown.startswith("Rules: 2 decks, dealer hits soft 17,")
    assert "Bankroll: 10030 chips" in shown
