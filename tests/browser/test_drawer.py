"""The side of a table's page: the sitting's figures, the help, and what is folded away."""

import re

from playwright.sync_api import expect

from tables.engine.rules import CLASSIC
from tables.play.models.tables import TableKind
from tests.browser.checks import assert_well_made
from tests.browser.tables import button, catch_up, deal, open_table, press, type_command, unfold
from tests.browser.test_table_coach import figure
from tests.helpers.playing import Game


def test_the_drawer_folds_the_command_box_and_the_seed_away_and_keys_still_reach_them(
    server, visit, ann
):
    game = Game(ann)
    game.round("A 9 K 8")
    page = open_table(visit, server, game, width=360)
    press(page, "More")
    expect(page.get_by_label("Dealing speed")).to_be_visible()
    for hidden in ("#command", "#seed", "#commitment"):
        expect(page.locator(hidden)).to_be_hidden()
    expect(button(page, "Report")).to_have_count(0)
    assert_well_made(page)
    page.keyboard.press("Escape")
    page.keyboard.type("/i\n")
    expect(page.locator("#tally")).to_be_in_viewport(ratio=1)
    expect(page.locator("#announcer")).to_contain_text(re.compile("Played 1.*Cards left 308"))
    expect(page.get_by_label("Command", exact=True)).to_be_focused()


def test_the_counts_of_hands_follow_play_here_and_at_another_table(server, visit, ann):
    game = Game(ann).stack("10 9 10 8")
    page = open_table(visit, server, game)
    deal(page)
    press(page, "Stand")
    expect(page.locator("#tally dd")).to_have_text(["1", "1", "0", "0", "0", "0", "308"])
    Game(ann).round("A 9 K 8")
    catch_up(page)
    expect(page.locator("#tally dd")).to_have_text(["2", "2", "0", "0", "1", "0", "308"])
    expect(page.locator("#tally")).to_contain_text("at every table")
    expect(figure(page, "rounds")).to_have_text("1")


def test_leaving_in_mid_round_counts_that_round_in_the_panel_too(server, visit, ann):
    game = Game(ann)
    game.round("10 9 10 8", "stand")
    page = open_table(visit, server, game.stack("10 10 7 9").bet(50))
    press(page, "Leave")
    for _ in ("at once", "after a reload"):
        for where in ("#recap", "#sitting"):
            expect(figure(page, "rounds", where)).to_have_text("2")
            expect(figure(page, "net", where)).to_have_text("−$40")
        last = f"/rounds/{game.live.record.pk}/"
        expect(page.locator("#review")).to_have_attribute("href", last)
        page.reload()


def test_side_bets_are_shown_apart_once_one_has_been_placed(server, visit, ann):
    game = Game(ann).stack("10 9 10 8")
    page = open_table(visit, server, game)
    deal(page)
    press(page, "Stand")
    expect(figure(page, "rounds")).to_have_text("1")
    expect(page.locator("#sitting").get_by_text("Side bets").first).to_be_hidden()
    game.stack("10S 9 10H 8")
    type_command(page, "d 20 pairs 10")
    press(page, "Stand", "Leave")
    for where, other in (("#recap", "#sitting"), ("#sitting", "#recap")):
        expect(figure(page, "net", where)).to_have_text("+$90")
        expect(figure(page, "side_net", where)).to_be_visible()
        expect(figure(page, "side_net", where)).to_have_text("+$60")
        expect(figure(page, "side_cost", where)).to_contain_text("$0.")
        expect(page.locator(other)).to_be_hidden()
        page.locator("#close-recap").dispatch_event("click")


def test_the_last_rounds_advice_never_returns_under_a_new_hand(server, visit, ann):
    game = Game(ann).stack("10 9 10 8 10 9 6 8")
    page = open_table(visit, server, game)
    deal(page)
    press(page, "Stand")
    expect(page.locator("#coach")).to_contain_text("Well played")
    deal(page)
    expect(button(page, "Stand")).to_be_enabled()
    page.reload()
    expect(figure(page, "rounds")).to_have_text("1")
    expect(page.locator("#coach")).to_be_empty()
    press(page, "Stand")
    expect(page.locator("#coach")).not_to_be_empty()


def test_the_help_names_boxes_and_side_bets_only_where_the_rules_have_them(server, visit, ann):
    strip, classic = (open_table(visit, server, g) for g in (Game(ann), Game(ann, rules=CLASSIC)))
    for typed in ("d 50x3", "d 50 pairs 10 21+3 10 / 20", "Add a box"):
        expect(strip.locator("#help")).to_contain_text(typed)
        expect(classic.locator("#help")).not_to_contain_text(typed)


def test_the_demos_order_of_cards_follows_the_seats(server, visit, ann):
    page = open_table(visit, server, Game(ann, kind=TableKind.DEMO))
    unfold(page)
    press(page, "Add a computer player")
    expect(page.locator("#side")).to_contain_text(
        "you, Computer 2, the dealer (face down), you, Computer 2, the dealer"
    )
    unfold(page, "With another number of boxes")
    expect(
        page.get_by_text("With two boxes, cards go to your first box, Computer 2")
    ).to_be_visible()
    type_command(page, "d 10x2")
    expect(page.locator("#card-order")).to_contain_text("With two boxes")
