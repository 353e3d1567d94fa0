import html
import random
import re
from datetime import UTC, datetime

import pytest

from tables.bank import services as bank
from tables.engine.rules import CASINO, CLASSIC
from tests.accounts.staff import staff
from tests.helpers.histories import play_history
from tests.helpers.playing import Game, new_player

PAGE = "/players/ann/"


def figures(response, section):
    """The labelled figures of one section of the page."""
    text = re.search(rf'<section[^>]* id="{section}".*?</section>', response.text, re.DOTALL)[0]
    return dict(re.findall(r"<dt>([^<]*)</dt><dd[^>]*>([^<]*)</dd></div>", text))


@pytest.fixture
def evening(ann):
    """+15, +40, -10 after insurance, -5, a push and -10 in dollars; +7 credits."""
    strip = Game(ann)
    strip.round("A 9 K 8")
    strip.round("8 10 8 7 10 10", "split", "stand", "stand", bet=20)
    strip.stack("10 K 9 A").bet(20).move("insure", amount=5)
    Game(ann, rules=CLASSIC).round("10 9 10 8", "stand", bet=7)
    casino = Game(ann, rules=CASINO)
    casino.round("10 9 6 10", "surrender")
    casino.round("10 10 9 9", "stand")
    casino.round("J 8 5 7 K", "hit")


def test_each_bankroll_shows_its_balance_and_counts(client, evening):
    page = client.get("/players/ANN/")
    assert figures(page, "dollars") == {
        "Balance": "$1030",
        "Hands played": "7",
        "Hands won": "3",
        "Hands pushed": "1",
        "Hands lost": "3",
        "Player blackjacks": "1",
        "Dealer blackjacks": "1",
    }
    assert figures(page, "credits")["Balance"] == "507 credits"


def test_the_figures_are_for_the_currency_played_last(client, evening):
    page = client.get(PAGE)
    assert {
        "Net result": "+$30",
        "Return on stakes": "+28.57%",
        "Total staked": "$105",
        "Rounds": "6",
        "Biggest win": "+$40",
        "Biggest loss": "−$10",
        "Deepest drawdown": "$25",
        "Longest winning streak": "2",
        "Longest losing streak": "3",
        "Latest streak": "3 lost",
    }.items() <= figures(page, "result").items()
    assert "From $1000 to $1030 over 6 rounds. The high was $1055" in page.text
    assert "Of 7 hands, 3 were won, 1 pushed and 3 lost" in page.text
    assert "Pair of 8s against 7: +2.0 bets a round over 1" in page.text


@pytest.mark.parametrize(
    ("rules", "net"), [("casino", "−$15"), ("strip", "+$45"), ("classic", "+7 credits")]
)
def test_a_rule_set_can_be_chosen(client, evening, rules, net):
    assert figures(client.get(PAGE, {"rules": rules}), "result")["Net result"] == net


def test_a_cell_links_its_owner_to_just_its_hands_and_links_nobody_else(client, ann, evening):
    assert "/history/" not in client.get(PAGE).text
    client.force_login(ann)
    link = re.search(r'href="([^"]*hand=pair-8-7)"', client.get(PAGE).text)[1]
    [play] = client.get(html.unescape(link)).context["page"].plays
    assert play.net == 40


def test_an_adjustment_and_a_restart_are_drawn_but_are_no_part_of_the_result(client, ann, bob):
    Game(ann).round("10 10 8 10", "stand", bet=990)
    dollars = ann.bankrolls.get(currency="dollars").pk
    bank.adjust(bankroll_id=dollars, amount=-5, reason="A private matter", administrator=bob)
    bank.restart(dollars)
    page = client.get(PAGE)
    result = figures(page, "result")
    assert (result["Net result"], result["Restarts"]) == ("−$990", "1")
    assert "Adjustment to $5," in page.text
    assert "Restart to $1000," in page.text
    assert "A private matter" not in page.text


def test_days_are_those_of_the_players_time_zone_even_when_the_clocks_change(client, db):
    ann = new_player("ann", time_zone="America/New_York")
    times = [(9, 4, 59), (9, 5, 0), (10, 3, 59), (10, 4, 0)]
    moments = [datetime(2025, 3, *time, tzinfo=UTC) for time in times]
    play_history(Game(ann), moments, random.Random(1))
    client.force_login(ann)
    day = {"since": "2025-03-09", "until": "2025-03-09"}
    assert figures(client.get(PAGE, day), "result")["Rounds"] == "2"
    plays = client.get(f"{PAGE}history/", day).context["page"].plays
    assert [play.ended_at for play in plays] == [moments[2], moments[1]]


def test_empty_pages_say_what_to_do(client, ann):
    client.force_login(ann)
    assert "Play a first round" in client.get(PAGE).text
    Game(ann).round("10 10 9 9", "stand")
    assert "From $1000 to $1000 over 1 round." in client.get(PAGE).text
    assert "No rounds here" in client.get(PAGE, {"until": "2001-01-01"}).text


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"since": "yesterday"}, "That is not a date"),
        ({"until": "9999-12-31"}, "Choose a day from"),
        ({"since": "2026-02-02", "until": "2026-02-01"}, "before the first"),
        ({"rules": "<b>poker"}, "&lt;b&gt;poker is not one of"),
    ],
)
def test_a_bad_filter_is_explained(client, ann, query, message):
    page = client.get(PAGE, query)
    assert page.status_code == 400
    assert message in page.text


def test_an_unknown_name_is_not_found(client, ann):
    assert [client.get(f"/players/{name}/").status_code for name in ("zoe", "a%00")] == [404, 404]


def test_a_private_page_is_for_its_owner_and_staff_who_may_view_plays(client, bob):
    ann, viewer = new_player("ann", is_private=True), staff("viewer", "view_play")
    assert "keeps their page private" in client.get(PAGE).text
    for reader, status in ((bob, 403), (ann, 200), (staff("any"), 403), (viewer, 200)):
        client.force_login(reader)
        assert client.get(PAGE).status_code == status
