from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tables.accounts.models import Player
from tables.engine.rules import LONDON, VEGAS
from tables.history.models.grades import WeakSpot
from tables.play.models.tables import TableKind
from tables.play.services import closing
from tables.tournaments.models import Entry
from tables.tournaments.services.daily import daily_deal, today
from tests.browser.checks import assert_well_made
from tests.browser.conftest import PLAIN_HOST
from tests.browser.tables import button, press
from tests.helpers.playing import Game, with_chart
from tests.helpers.ratings import rate
from tests.server import free_port
from tests.tournaments.playing import Event, homework

SCREENS = [(360, 640), (740, 360), (1280, 800)]


def assert_on_the_first_screen(page, *parts):
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate("scrollY") == 0
        for part in (*map(page.locator, ("#play-on", "#daily", "#practice")), *parts):
            box = part.bounding_box()
            assert 0 <= box["y"] <= height - box["height"], (part, width)
            assert 0 <= box["x"] <= width - box["width"], (part, width)
        assert_well_made(page)


def test_a_visitors_first_screen_holds_play_now_the_lesson_and_the_deal(server, visit):
    page = visit(server.url)
    lesson = page.get_by_role("link", name="The first lesson")
    deal = button(page, "Play today's deal")
    assert_on_the_first_screen(page, button(page, "Play now"), lesson, deal)
    assert page.locator(".happening").bounding_box()["height"] == 0
    press(page, "New table")
    page.get_by_label("Demo table").check()
    press(page, "Open the table")
    expect(page.get_by_role("heading", level=1)).to_have_text("Vegas Strip Demo")


@pytest.mark.parametrize("is_finished", [True, False])
def test_a_returning_guests_first_screen_holds_all_three_at_their_longest(
    server, visit, ann, bob, is_finished
):
    Player.objects.filter(pk=ann.pk).update(is_guest=True)
    game = Game(ann, bob, rules=VEGAS.adjusted(decks=8), kind=TableKind.PUBLIC)
    Event(homework(), bob, ann)
    rating = rate(ann)
    for cell in ("pair-8-10", "hard-16-10"):
        WeakSpot.objects.create(player=ann, cell=cell, misses=2)
    done = {"hands_played": 10, "hands_right": 8, "finished_at": timezone.now()}
    for days, state in enumerate([done, done] if is_finished else [None, {"hands_played": 3}]):
        if state:
            deal = daily_deal(today() - timedelta(days=days))
            Entry.objects.create(tournament=deal, player=ann, stack=1000, **state)
    page = visit(server.url, ann)
    expect(page.locator("#play-on")).to_contain_text(game.table.rules.title)
    words = ["2-day streak", "8 of 10"] if is_finished else ["Finish ", "Today's ten hands"]
    shown = [page.get_by_text(text) for text in (*words, f"Rating {rating}", "2 weak spots")]
    assert_on_the_first_screen(page, button(page, "Play now"), *shown)


def test_public_tables_come_and_go_with_their_heading(server, visit, ann, bob):
    page, host = visit(server.url, ann), visit(f"{server.url}/tables/new/", bob)
    heading = page.get_by_role("heading", name="Public tables")
    expect(heading).to_be_hidden()
    press(host, "Open the table")
    expect(heading).to_be_visible()
    expect(page.locator("#public-tables")).to_contain_text("hosted by bob")
    closing.close_table(Game.of(bob).code)
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(heading).to_be_hidden()


def test_rules_picked_on_the_chart_are_remembered_and_those_of_a_link_are_not(start_server, visit):
    for rules in (VEGAS, LONDON, LONDON.adjusted(decks=8)):
        with_chart(rules)
    site = f"http://{PLAIN_HOST}:{(port := free_port())}"
    start_server(port=port, BLACKJACK_URL=site)
    page = visit(f"{site}/strategy/?rules=vegas")
    heading = page.get_by_role("heading", level=1)
    page.get_by_role("link", name="London", exact=True).click()
    expect(heading).to_have_text("Basic strategy: London")
    page.goto(f"{site}/strategy/?rules=vegas")
    page.goto(f"{site}/strategy/")
    expect(heading).to_have_text("Basic strategy: London")
    page.get_by_text("Adjust the rules").click()
    page.get_by_label("Decks", exact=True).fill("8")
    press(page, "Compute the chart")
    expect(heading).to_have_text("Basic strategy: Adjusted London")
    page.goto(site)
    press(page, "Play now")
    expect(heading).to_have_text("Adjusted London")
