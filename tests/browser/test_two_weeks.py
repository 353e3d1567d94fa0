"""A teacher and three phones, from the first list to the end of a second week."""

import csv
import io
from datetime import timedelta

from django.apps import apps
from django.db.models import DateTimeField, F
from playwright.sync_api import expect

from tables.clubs.pupils.slips import SlipSheet
from tables.tournaments.audit import audit_tournaments
from tables.tournaments.models import Tournament
from tests.browser.checks import assert_well_made
from tests.browser.conftest import PLAIN_HOST
from tests.browser.tables import press
from tests.helpers.playing import new_player
from tests.server import free_port

PATIENCE = {"timeout": 30_000}
NAMES = ["Ana Diaz", "Sam Stone", "Sam Stone (2)"]


def days_pass(days):
    """The server's clock can't be set, so everything that is stored is moved back."""
    for label in ("clubs", "tournaments"):
        for model in apps.get_app_config(label).get_models():
            times = [f.name for f in model._meta.fields if isinstance(f, DateTimeField)]
            if times:
                model.objects.update(**{name: F(name) - timedelta(days=days) for name in times})


def says(page, selector, text):
    expect(page.locator(selector)).to_contain_text(text, **PATIENCE)


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def row(page, name):
    return page.locator(".marks tbody tr", has=page.get_by_role("link", name=name, exact=True))


def make_the_class(desk):
    press(desk, "New class")
    desk.locator("[name=name]").fill("Year 9 maths")
    press(desk, "Create")
    follow(desk, "Add pupils")
    desk.locator("[name=names]").fill("Name\n1.Diaz, Ana\n2 Sam Stone\n3) Sam Stone")
    press(desk, "Check the list", "Create accounts")
    expect(desk.locator(".slips h2")).to_have_text(NAMES)


def hand_out_slips(desk, visit, site):
    """Ana scans her QR code, and the two Sams type what their slips say."""
    logins = desk.locator(".slips .login").all_inner_texts()
    passwords = desk.locator(".slips .password").all_inner_texts()
    [seed] = [each["value"] for each in desk.context.cookies() if each["name"] == "slips"]
    phones = [visit(site, width=360, height=640, touch=True) for _ in NAMES]
    phones[0].goto(f"{site}/slip/#{SlipSheet(seed).key(logins[0])}", wait_until="commit")
    press(phones[0], "Log in")
    for phone, login, password in list(zip(phones, logins, passwords, strict=True))[1:]:
        phone.goto(f"{site}/accounts/login/")
        phone.locator("[name=username]").fill(login)
        phone.locator("[name=password]").fill(password)
        press(phone, "Log in")
    for phone, login in zip(phones, logins, strict=True):
        says(phone, ".masthead", login)
        phone.goto(site)
    return phones


def set_homework(desk, title):
    desk.get_by_label("Hands", exact=True).fill("2")
    desk.locator("[name=title]").fill(title)
    press(desk, "Set the work")
    expect(desk.locator("h1")).to_have_text(title, **PATIENCE)


def stand_twice(phone):
    """Stand on two hands that should be hit."""
    press(phone, "Stand", "Next hand", "Stand")
    follow(phone, "See your score")
    says(phone, ".hands-right", "0 of 2")


def test_a_teacher_and_three_phones_over_two_weeks(start_server, visit):
    site = f"http://{PLAIN_HOST}:{(port := free_port())}"
    start_server(port=port, BLACKJACK_URL=site)
    olga = new_player("olga")
    desk = visit(f"{site}/clubs/", olga)
    make_the_class(desk)
    home = desk.url.partition("pupils/")[0]
    phones = ana, sam, other = hand_out_slips(desk, visit, site)

    # The first week's homework appears by itself. One finishes, one begins, and one never looks.
    desk.goto(f"{home}work/new/")
    desk.get_by_label("Chosen squares").check()
    desk.get_by_label("Hard 14 against 8").check()
    set_homework(desk, "Week 1")
    grid = visit(f"{home}progress/", olga, width=360, height=640)
    says(grid, ".marks thead", "0 of 3 done")
    press(ana, "Start Week 1")
    stand_twice(ana)
    press(sam, "Start Week 1", "Stand", "Next hand")
    says(grid, ".marks thead", "1 of 3 done")
    expect(row(grid, "Sam Stone")).to_contain_text("1 of 2", **PATIENCE)

    days_pass(9)
    press(sam, "Stand")
    says(sam, "#own-work", "cut off after 1 of 2 hands")
    other.reload()
    says(other, "#agenda", "Missed")
    grid.reload()
    says(grid, "#progress", "2 of 3 have overdue work")
    expect(row(grid, "Sam Stone (2)")).to_contain_text("missing")
    assert_well_made(grid)
    follow(grid, "Sam Stone")
    follow(grid, "Give more time for Week 1")
    press(grid, "Give more time")
    follow(sam, "Go on")
    press(sam, "Stand")
    says(desk, "#turnout", "2 of 3 done")

    # The second week's is on what the class got wrong.
    desk.goto(f"{home}progress/")
    says(desk, "#hardest", "Hard 14 against 8")
    follow(desk, "Set homework on these")
    set_homework(desk, "Week 2")
    for phone in phones:
        phone.goto(site)
    press(ana, "Start Week 2")
    stand_twice(ana)
    ana.goto(site)
    days_pass(4)

    # It ends with a live tournament, which each joins in one tap, and then plays again.
    desk.goto(home)
    follow(desk, "New tournament")
    for label, value in [("Name", "Finale"), ("Hands", "1"), ("Result clock", "3")]:
        desk.get_by_label(label, exact=True).fill(value)
    press(desk, "Create the tournament")
    for phone, name in zip(phones, NAMES, strict=True):
        phone.locator("#agenda").get_by_role("button", name="Join").tap(**PATIENCE)
        says(phone, "#status", f"You're in, {name}.")
    press(desk, "Start")
    for phone in phones:
        press(phone, "Deal")
    while not Tournament.objects.get(name="Finale").has_ended:
        for phone in phones:
            for move in phone.locator("[data-command=stand], [data-command=decline]").all():
                if move.is_visible() and move.is_enabled():
                    move.dispatch_event("click")
        desk.wait_for_timeout(200)
    press(desk, "Play again")
    for phone, name in zip(phones, NAMES, strict=True):
        says(phone, "#status", f"You're in, {name}.")

    desk.goto(f"{home}season/")
    for name in NAMES:
        says(desk, "main", name)
    desk.goto(f"{home}progress/")
    assert_well_made(desk)
    with desk.expect_download() as download:
        follow(desk, "Download CSV")
    rows = list(csv.reader(io.StringIO(download.value.path().read_text("utf-8-sig"))))
    assert [(each[0], each[5], each[7]) for each in rows[1:4]] == [
        ("Ana Diaz", "done", "done"),
        ("Sam Stone", "done", "not begun"),
        ("Sam Stone (2)", "missing", "not begun"),
    ]
    follow(desk, "Ana Diaz")
    expect(desk.get_by_role("img", name="Accuracy went from")).to_be_visible()
    assert_well_made(desk)
    assert list(audit_tournaments()) == []
