import re
from html import unescape

import pytest

from tables.coach.cells import HAND_SECTIONS, Cell, Section
from tables.coach.sheet import Instruction, Sheet
from tables.coach.systems import KO
from tables.engine.inputs import Move
from tables.engine.rules import RULE_SETS, STRIP
from tables.strategy import charts, solver_client
from tests.solved import chart_for, indices_for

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
    assert "Adjusted Vegas Strip" in page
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
        ("rules=poker", "is not a rule set"),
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
    monkeypatch.setattr(
        charts.CHARTS, "visitors_solver", solver_client.Solver("full", most_waiting=0, patience=1)
    )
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


def calculated(client, **query):
    return client.get("/strategy/", query).context


def test_the_chart_opens_on_my_game_and_a_preset_keeps_its_name(client):
    client.post("/my-game/", {"rules": "london"})
    page = client.get("/strategy/", {"hand": "6 5", "dealer": "10"}).text
    assert "Basic strategy: London" in page
    assert "Hard 11 against 10: hit" in page
    assert "Basic strategy: Vegas Strip" in client.get("/strategy/?rules=strip").text


def test_the_order_of_a_split_hands_cards_does_not_matter(client):
    one, other = (calculated(client, hand=hand, dealer="10", hands=2) for hand in ("A23", "2A3"))
    assert one["advice"] == other["advice"]
    assert one["advice"].best is Move.HIT
    assert "card that you drew" in one["split_note"]


@pytest.mark.parametrize("rules", ["strip", "london"])
def test_a_soft_12_square_opens_soft_12_and_not_a_split(client, rules):
    soft = client.get("/strategy/", {"rules": rules}).text.split("Soft totals")[1]
    link = unescape(re.search(r'href="([^"#]+hand=A%20A[^"#]+)', soft)[1])
    opened = client.get(f"/strategy/{link}").context
    assert (opened["hand_name"], opened["advice"].best) == ("Soft 12", Move.HIT)


@pytest.mark.parametrize("hand", ["16", "soft 18"])
def test_a_total_is_told_to_name_the_cards(client, hand):
    assert "name the cards" in client.get("/strategy/", {"hand": hand, "dealer": "5"}).text


def test_the_calculator_shows_how_the_dealers_hand_ends(client):
    endings = dict(calculated(client, hand="T6", dealer="6")["endings"])
    assert list(endings) == ["17", "18", "19", "20", "21", "Bust"]
    assert sum(endings.values()) == pytest.approx(1)
    assert endings["Bust"] == pytest.approx(0.42, abs=0.005)


@pytest.mark.parametrize(("count", "move"), [("+5", "stand"), ("0", "hit"), ("−2", "hit")])
def test_the_calculator_takes_a_true_count(client, count, move):
    assert calculated(client, hand="10 2", dealer="3", true_count=count)["advice"].best == move


def test_a_count_puts_its_indices_on_the_chart(client):
    page = client.get("/strategy/?count=hilo").text
    twelve = page.split('<th scope="row">12</th>')[1].split("</tr>")[0]
    assert re.findall(r'<small class="top">(\S+)<span>(.*?)<', twelve)[:2] == [
        ("S≥", "3"),
        ("S≥", "2"),
    ]
    assert "Take insurance at +3 or above" in page
    assert client.get("/strategy/?count=martingale").status_code == 400


def test_a_square_leaves_out_an_index_at_whose_count_the_pair_is_split():
    indices, fours = indices_for(STRIP, KO), Cell(Section.PAIR, 4, 6)
    pairs = Sheet.of(chart_for(STRIP), indices).tables[-1]
    shown = {square.cell: square.indices for row in pairs.rows for square in row.squares}
    assert {index.asked for index in indices.of(fours)} == {"split", "double"}
    assert list(map(str, shown[fours])) == ["Double at +16 or above, else split"]
    fives = Cell(Section.PAIR, 5, 10)
    assert shown[fives] == indices.of(fives) != ()
