import pytest

from tables.coach.cells import HAND_SECTIONS
from tables.coach.sheet import Instruction, Sheet
from tables.engine.rules import RULE_SETS, STRIP
from tables.services import charts as chart_service
from tables.services import solver
from tests.coach import chart_for

pytestmark = pytest.mark.usefixtures("charts")


def test_the_strip_sheet_reads_like_the_printed_charts():
    hard, soft, pairs = (
        {row.label: " ".join(square.instruction.code for square in row.squares) for row in rows}
        for _, rows in Sheet.of(chart_for(STRIP)).tables
    )
    assert (hard["4–8"], hard["17–21"]) == ("H H H H H H H H H H", "S S S S S S S S S S")
    assert hard["16"] == "S S S S S H H Rh Rh Rh"
    assert soft["18"] == "S Ds Ds Ds Ds S S H H H"
    assert pairs["9-9"] == "P P P P P S P P S S"


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_joining_rows_loses_no_cell(rules):
    chart = chart_for(rules)
    for section, table in zip(HAND_SECTIONS[:2], Sheet.of(chart).tables, strict=False):
        shown = [
            [square.instruction for square in row.squares]
            for row in table.rows
            for _ in range(int(row.label.split("–")[0]), int(row.label.split("–")[-1]) + 1)
        ]
        assert shown == [list(map(Instruction.of, row)) for row in chart.rows(section)]


def test_any_visitor_gets_the_chart_and_edge_of_adjusted_rules(client):
    query = {"rules": "strip", "dealer_hits_soft_17": "yes"}
    page = client.get("/strategy/", query).text
    assert "Adjusted Strip" in page
    assert ">0.53%<" in page
    assert "Surrender, or else split" in page
    assert client.get("/strategy/edge/", query).json()["edge"] == "0.53%"


def test_an_edge_that_favours_the_player_says_so(client):
    assert client.get("/strategy/edge/?rules=casino").json() == {
        "edge": "−0.16%",
        "text": "With best play these rules favour you: you win 0.16 of every 100 bet, on average.",
    }


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("decks=101", "Choose 1 to 100"),
        ("rules=poker", "poker is not one of"),
        ("rules=casino&run_out=hands_win", "must reshuffle"),
        ("min_bet=2000", "below the smallest"),
    ],
)
def test_senseless_rules_are_refused_with_the_cause(client, query, cause):
    edge, page = client.get(f"/strategy/edge/?{query}"), client.get(f"/strategy/?{query}")
    assert edge.status_code == page.status_code == 400
    assert cause in edge.json()["error"]
    assert cause in page.text


def test_a_busy_coach_refuses_new_charts_but_still_shows_cached_ones(client, monkeypatch):
    monkeypatch.setattr(chart_service, "CHARTS", solver.Worker(most_waiting=0, patience=1))
    for path in ("/strategy/", "/strategy/edge/", "/drill/"):
        refused = client.get(path, {"decks": 7})
        assert (refused.status_code, "The coach is busy" in refused.text) == (503, True)
        assert client.get(path).status_code == 200


def test_the_calculator_follows_the_cards_seen(client):
    query = {"rules": "classic", "hand": "10 6", "dealer": "k"}
    assert "16 against 10: hit" in client.get("/strategy/", query).text
    assert "16 against 10: stand" in client.get("/strategy/", query | {"seen": "5 5 4"}).text


@pytest.mark.parametrize(
    ("hand", "cause"),
    [("K Q 5", "bust with 25"), ("AS AS", "2 cards of AS"), ("<b>", "&lt;"), ("", "required")],
)
def test_the_calculator_names_what_is_wrong_with_a_hand(client, hand, cause):
    page = client.get("/strategy/", {"rules": "casino", "hand": hand, "dealer": "5"}).text
    assert cause in page
    assert 'id="values"' not in page
    assert "<b>" not in page
