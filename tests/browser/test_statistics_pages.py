import csv
import random
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from tables.learning.models import DrillRating
from tests.browser.checks import assert_well_made
from tests.helpers.histories import play_history
from tests.helpers.playing import Game, grade_waiting, new_player
from tests.helpers.ratings import rate
from tests.history.test_boxes import three_boxes
from tests.tournaments.playing import Event, homework


def test_a_player_studies_their_page_follows_a_cell_and_exports_on_a_phone(visit, server):
    ann, rival = new_player("ann"), new_player("a_rival_with_the_longest_name_")
    moments = [timezone.now() - timedelta(seconds=60 - n) for n in range(60)]
    play_history(Game(ann, rival), moments, random.Random(1))
    page = visit(f"{server.url}/players/ann/", ann, width=360)
    while (folded := page.locator("main details:not([open]) > summary")).count():
        folded.first.click()
    assert_well_made(page)

    cell = page.locator(".heat-map svg a").first
    key = cell.get_attribute("href").rpartition("=")[2]
    cell.click()
    expect(page.locator(".history tbody tr")).to_have_count(ann.plays.filter(cell=key).count())
    page.get_by_role("link", name="Clear the filters").click()
    expect(page.locator(".history tbody tr")).to_have_count(25)
    assert_well_made(page)

    with page.expect_download() as download:
        page.get_by_role("link", name="Export CSV").click()
    rows = csv.DictReader(download.value.path().read_text().splitlines())
    assert sum(int(row["net"]) for row in rows) == sum(play.net for play in ann.plays.all())

    page.goto(f"{server.url}/leaderboard/?rules=strip&week=all")
    expect(page.locator(".board tbody tr")).to_have_count(2)
    assert_well_made(page)


def test_a_player_follows_one_box_from_the_history_into_the_replay_on_a_phone(visit, server):
    ann = new_player("ann")
    three_boxes(ann)
    page = visit(f"{server.url}/players/ann/", ann, width=360)
    page.locator("#results-fold > summary").click()
    assert_well_made(page)
    page.get_by_role("link", name="See their hands").click()
    expect(page.locator(".history tbody tr")).to_have_count(1)
    page.get_by_role("link", name="Clear the filters").click()
    assert_well_made(page)

    page.get_by_role("link", name="box 3 of 3").click()
    expect(page.locator("#caption")).to_contain_text("ann (box 3) stands")
    expect(page.locator(".seat.mine")).to_have_count(3)
    page.get_by_role("button", name="Side bets are settled").click()
    expect(page.locator("#caption")).to_contain_text("Box 1: Pairs +$60 (mixed pair), 21+3 −$10")
    expect(page.locator("#balance")).to_have_text("$960")
    assert_well_made(page)
    page.get_by_role("button", name="Back").click()
    expect(page.locator("#balance")).to_have_text("$890")


def test_a_phones_first_screen_holds_the_rating_the_accuracy_and_the_next_step(visit, server):
    ann, olga = new_player("a_pupil_with_a_long_name"), new_player("olga")
    play_history(Game(ann), [timezone.now()] * 12, random.Random(1))
    grade_waiting()
    rate(ann, answers=120, days=20)
    DrillRating.objects.update(best_run=23)
    Event(homework(), olga, ann).finish(ann)
    page = visit(f"{server.url}/players/{ann.username}/", ann)
    for width, height in ((360, 640), (740, 360)):
        page.set_viewport_size({"width": width, "height": height})
        for part in ("#rating", "#accuracy", "#best-run", "#overview .line-chart", "#practise"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        assert_well_made(page)
    expect(page.get_by_text("Deepest drawdown")).to_be_hidden()
    page.locator("#results-fold > summary").click()
    expect(page.get_by_text("Deepest drawdown")).to_be_visible()

    page.get_by_role("link", name="Leaderboard", exact=True).click()
    expect(page.locator(".board .mine")).to_contain_text("23")
    assert_well_made(page)
