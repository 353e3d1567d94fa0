"""The list of people, guests' names, and what someone without a seat is told."""

import re

from playwright.sync_api import expect

from tables.accounts import services as accounts
from tables.play.chat import services as chat
from tables.play.services import host_controls, seating
from tests.browser.checks import assert_well_made
from tests.browser.tables import button, catch_up, open_table, press, unfold
from tests.helpers.playing import PASSWORD, Game, new_player


def people(page):
    return page.locator("#people li")


def say(page, text):
    page.get_by_label("Say something").fill(text)
    page.keyboard.press("Enter")


def join_by_link(visit, host, name="", **options):
    page = visit(host.url, **options)
    if name:
        page.get_by_label("Your name").fill(name)
    press(page, "Sit down")
    return page


def test_a_friend_joins_under_a_name_and_changes_it_for_everyone(server, visit, ann):
    host = open_table(visit, server, Game(ann))
    friend = join_by_link(visit, host, "ANN", width=360)
    expect(friend.locator(".welcome")).to_contain_text("An account has that name")
    expect(friend.get_by_label("Your name")).to_have_value("ANN")
    assert_well_made(friend)
    friend.get_by_label("Your name").fill("Mia")
    friend.keyboard.press("Enter")
    expect(host.locator(".plate", has_text="Mia")).to_have_text("Mia guest")
    expect(button(friend, "Deal")).to_be_enabled()
    unfold(friend, "Chat")
    say(friend, "Hello")
    expect(host.locator("#chat-lines")).to_have_text("Mia (guest) Hello")

    friend.get_by_label("Your name").fill("<b>Jo</b>")
    press(friend, "Save")
    expect(friend.locator("#name-answer")).to_contain_text("A name can't hold “<”")
    assert_well_made(friend)
    friend.get_by_label("Your name").fill("Jo O’Neil")
    press(friend, "Save")
    expect(host.locator("#chat-lines")).to_have_text("Jo O'Neil (guest) Hello")
    expect(people(host).locator("bdi")).to_have_text(["ann", "Jo O'Neil"])
    expect(people(friend).last).to_contain_text("you, guest")
    expect(friend.locator(".account-nav bdi")).to_have_text("Jo O'Neil (guest)")
    assert friend.request.get(friend.locator(".me").evaluate("link => link.href")).ok

    # A new name lifts no bar, and the host can still let them back.
    press(host, "Remove Jo O'Neil")
    host.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(friend.locator("#farewell")).to_contain_text("removed you")
    friend.get_by_label("Your name").fill("Kit")
    press(friend, "Save")
    press(host, "Let back Kit (guest)")
    expect(friend.locator("#farewell")).to_contain_text("let you back")
    friend.reload()
    expect(friend.locator("#farewell")).to_contain_text("let you back")


def host_and_talking_guest(visit, server, ann):
    host = open_table(visit, server, Game(ann))
    friend = join_by_link(visit, host)
    expect(button(friend, "Deal")).to_be_enabled()
    say(friend, "Hello")
    expect(host.locator("#chat-lines")).to_contain_text("Guest")
    return host, friend


def test_a_guest_who_signs_up_leaves_no_ghost_and_is_a_guest_in_no_tab(server, visit, ann):
    host, friend = host_and_talking_guest(visit, server, ann)
    tab = friend.context.new_page()
    tab.goto(f"{server.url}/accounts/signup/")
    tab.get_by_label("Username").fill("Mia")
    for label in ("Password", "Password confirmation"):
        tab.get_by_label(label, exact=True).fill(PASSWORD)
    press(tab, "Sign up")
    expect(people(host).locator("bdi")).to_have_text(["ann", "Mia"])
    expect(host.locator("#chat-lines")).to_have_text("Mia Hello")
    expect(button(friend, "Log out")).to_be_visible()
    expect(friend.locator("body")).not_to_contain_text(re.compile("guest|sign up", re.IGNORECASE))


def test_a_guest_who_logs_in_leaves_the_list_and_their_tab_becomes_the_accounts(
    server, visit, ann, bob
):
    host, friend = host_and_talking_guest(visit, server, ann)
    tab = friend.context.new_page()
    tab.goto(f"{server.url}/accounts/login/")
    tab.get_by_label("Username").fill("bob")
    tab.get_by_label("Password").fill(PASSWORD)
    press(tab, "Log in")
    expect(people(host).locator("bdi")).to_have_text(["ann"])
    expect(friend.locator(".account-nav bdi")).to_have_text("bob")
    press(friend, "Sit down")
    expect(people(host).locator("bdi")).to_have_text(["ann", "bob"])


def test_watchers_of_a_full_table_are_offered_the_next_seat_and_one_gets_it(server, visit, ann):
    others = [new_player(f"player {number}") for number in range(6)]
    game = Game(ann, *others)
    host = open_table(visit, server, game)
    visitor, rival = visit(host.url, width=360), visit(host.url, new_player("rival"))
    press(visitor, "Watch")
    for page in (visitor, rival):
        expect(page.locator("#seat-offer")).to_contain_text("offered the next")
        expect(button(page, "Sit down")).to_be_hidden()

    press(host, "Leave")
    for page in (visitor, rival):
        expect(page).to_have_title(re.compile("A seat is free"))
        expect(page.locator("#announcer")).to_contain_text("A seat is free")
    assert_well_made(visitor)
    expect(host.locator("#seat-offer")).to_be_hidden()
    press(rival, "Sit down")
    expect(visitor.locator("#seat-offer")).to_contain_text("Someone else took that seat")
    expect(button(visitor, "Sit down")).to_be_disabled()
    expect(visitor).not_to_have_title(re.compile("A seat is free"))
    expect(rival.locator("#seat-offer")).to_be_hidden()

    press(rival, "Leave")
    press(visitor, "Sit down")
    expect(button(visitor, "Deal")).to_be_enabled()


def test_a_host_who_regains_the_role_sees_who_was_removed_meanwhile(server, visit, ann, bob, cat):
    game = Game(ann, bob, cat)
    page = open_table(visit, server, game)
    press(page, "Leave", "Sit down")
    expect(button(page, "Deal")).to_be_enabled()
    host_controls.remove_player(code=game.code, player_id=bob.pk, name="cat")
    seating.leave(code=game.code, player_id=bob.pk)
    catch_up(page)
    expect(button(page, "Let back cat")).to_be_visible()


def test_the_host_removes_a_watcher_from_beside_the_chat(server, visit, ann, bob):
    game = Game(ann)
    chat.say(code=game.code, player_id=bob.pk, text="Boo")
    page = open_table(visit, server, game)
    press(page, "Remove bob")
    page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(button(page, "Let back bob")).to_be_visible()
    expect(button(page, "Remove bob")).to_be_hidden()


def test_a_restored_player_is_told_why_their_seat_went(server, visit, ann, bob):
    game = Game(ann, bob)
    accounts.suspend(bob)
    accounts.restore(bob)
    page = open_table(visit, server, game, bob)
    expect(page.locator("#farewell")).to_contain_text("when your account was suspended")


def test_the_list_has_each_person_once_and_shows_who_is_leaving(server, visit, ann, bob):
    game = Game(ann)
    host_controls.add_computers(code=game.code, player_id=ann.pk, seats=[3, 4, 5, 6])
    game.stack("10 10 10 10 10 10 10 9 9 9 9 9 9 9 9 8").bet_boxes("10x3").move("stand")
    page = open_table(visit, server, game)
    press(page, "Remove Computer 4")
    expect(people(page).filter(has_text="Computer 4")).to_have_text(re.compile("leaving$"))
    press(page, "Remove all computer players")
    expect(people(page).filter(has_text="leaving")).to_have_count(4)
    expect(page.get_by_role("button", name="Remove")).to_have_count(0)

    newcomer = open_table(visit, server, game, bob)
    press(newcomer, "Sit down")
    for each, name in ((page, "ann"), (newcomer, "bob")):
        expect(people(each).filter(has_not_text="Computer").locator("bdi")).to_have_text(
            ["ann", "bob"]
        )
        expect(people(each).filter(has_text="you").locator("bdi")).to_have_text([name])
    press(page, "Stand", "Stand")
    expect(people(page).locator("bdi")).to_have_text(["ann", "bob"])
