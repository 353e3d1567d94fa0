import pytest
from playwright.sync_api import expect

from tables.clubs.models.assignments import Assignment
from tables.learning.lesson.scenes import first_scene, scenes
from tables.tournaments.models import Tournament
from tables.tournaments.services import organising
from tests.browser.checks import assert_well_made
from tests.browser.tables import button
from tests.clubs.people import new_club
from tests.clubs.work import set_work, start
from tests.helpers.playing import new_player


@pytest.fixture
def olga(server, charts):
    return new_player("olga")


@pytest.fixture
def room(olga, ann, bob):
    return new_club(olga, ann, bob)


def test_a_teacher_picks_squares_by_keyboard_and_a_pupil_plays_them(server, visit, room, olga, ann):
    phone = visit(server.url, ann, width=360, touch=True)
    page = visit(f"{server.url}{room.get_absolute_url()}work/new/", olga)
    expect(page.locator("#picker")).to_be_hidden()
    page.get_by_label("Chosen squares").check()
    page.get_by_label("Hands", exact=True).fill("1")
    button(page, "Hard 9 against every card").click()
    expect(page.locator("#picked")).to_contain_text("10 squares. The shuffle picks 1 of them")
    for key in ("Space", "ArrowDown", "ArrowDown", "ArrowRight", "Space", "Tab"):
        page.keyboard.press(key)
    expect(page.get_by_label("Soft 13 against 2")).to_be_focused()
    assert_well_made(page)
    button(page, "Set the work").click()
    expect(page.locator("h1")).to_have_text("Homework: hard 11 against 2")
    expect(page.locator("#turnout")).to_contain_text("0 of 2 done")

    button(phone, "Start Homework: hard 11 against 2").tap()
    button(phone, "Stand").tap()
    expect(page.locator("#turnout")).to_contain_text("1 of 2 done")
    expect(page.locator("#hardest")).to_contain_text("Hard 11")
    assert_well_made(page)


def test_a_cut_off_pupils_page_changes_when_they_get_more_time(server, visit, room, olga, ann):
    work = set_work(room)
    entries = start(work, ann).tournament.entries
    Assignment.objects.update(due_at=work.created_at)
    entries.update(closes_at=work.created_at)
    phone = visit(server.url + work.get_absolute_url(), ann, width=360)
    expect(phone.locator("#own-work")).to_contain_text("Time ran out")
    assert_well_made(phone)

    page = visit(server.url + work.get_absolute_url(), olga, width=360)
    page.get_by_role("link", name="Give more time to Ann Archer").click()
    button(page, "Give more time").click()
    expect(phone.locator("#own-work")).to_contain_text("has given you more time")
    phone.get_by_role("link", name="Go on").click()
    expect(phone.locator("[data-command]:enabled:visible").first).to_be_visible()


def test_a_pupil_at_the_felt_is_told_when_the_work_is_deleted(server, visit, room, olga, ann):
    work = set_work(room, topic="chosen", squares=["hard-16-9"], hands=1)
    phone = visit(server.url + start(work, ann).url, ann, width=360)
    expect(button(phone, "Stand")).to_be_enabled()
    button(visit(f"{server.url}{work.get_absolute_url()}delete/", olga), "Delete").click()
    expect(phone.locator("#offline")).to_contain_text("no longer exists")
    assert not Tournament.objects.exists()


def test_the_browser_finds_a_topics_shoes_again_and_notices_others(server, visit, room, olga, ann):
    squares = ["hard-16-10", "hard-13-1", "soft-18-10", "pair-8-10", "insurance-0-1"]
    homework = set_work(room, topic="chosen", squares=squares, hands=7, rules="casino").tournament
    start(homework.assignment, ann).finish(ann)
    organising.end(code=homework.code, player_id=olga.pk)
    page = visit(f"{server.url}{homework.get_absolute_url()}verify/", ann)
    button(page, "Verify").click()
    expect(page.locator("#verdict")).to_contain_text("the seed gives for the topic", timeout=30_000)

    Tournament.objects.update(topic="hard-16-10")
    page.reload()
    button(page, "Verify").click()
    expect(page.locator("#verdict")).to_contain_text("does not verify", timeout=30_000)


def test_the_end_of_the_lesson_leads_back_to_the_class(server, visit, room, ann):
    work = set_work(room, kind="lesson")
    page = visit(f"{server.url}/learn/lesson/?hand=6", ann, width=360)
    back = page.get_by_role("link", name="Back to your class")
    for scene in scenes()[first_scene(6) : -1]:
        page.locator(f"[data-command={scene.way_on}]:enabled:visible").click()
    back.click()
    expect(page.locator("#own-work")).to_contain_text("1 of 6")
    assert page.url == server.url + work.get_absolute_url()
