"""Betting on several boxes and on side bets, by tap and by key."""

import json

import pytest
from playwright.sync_api import expect

from tables.engine.rules import CASINO, CLASSIC, STRIP
from tables.engine.variations import vary
from tables.play.services import host_controls, seating
from tests.browser.checks import assert_well_made
from tests.browser.tables import button, catch_up, circle, deal, my_cards, open_table, press
from tests.helpers.playing import Game, new_player, with_chart

LOSING_THREE = "10S 10D 10C 10H 8S 7D 6C 9H"


def bets_of(game):
    return [(box.seat, box.bet, {s.key: s.stake for s in box.sides}) for box in game.view.seats]


def field(page):
    return page.get_by_label("Bet", exact=True)


def expect_stakes(page, *figures):
    expect(page.locator(".pad .stake b")).to_have_text(list(figures))


def test_taps_build_three_boxes_and_deal_repeats_them(server, visit, ann):
    game = Game(ann).stack(f"{LOSING_THREE} {LOSING_THREE}")
    page = open_table(visit, server, game, width=360, touch=True)
    press(page, "Add 50")
    circle(page, 1, "Pairs").tap()
    press(page, "×2")
    expect(page.locator("#chosen-spot")).to_have_text("Pairs")
    circle(page, 2).tap()
    expect(circle(page, 2)).to_have_attribute("aria-pressed", "true")
    field(page).fill("30")
    circle(page, 2, "21+3").tap()
    press(page, "Add 100")
    expect(page.get_by_role("alert")).to_have_text("A side bet can't be more than its box's bet.")
    page.keyboard.press("x")
    expect_stakes(page, "$50", "$20", "$30", "$30", "$30")
    expect(page.locator("#bet-total")).to_have_text("Total $160")
    assert_well_made(page)

    bets = [(0, 50, {"pairs": 20}), (1, 30, {"three_card": 30}), (2, 30, {})]
    for balance in ("$840", "$680"):
        deal(page)
        expect(page.locator("#status")).to_have_text("Your turn on box 1 of 3: 18.")
        assert bets_of(game) == bets
        press(page, "Stand", "Stand", "Stand")
        expect(page.locator("#result")).to_contain_text(f"Balance {balance}")
    expect(page.locator("#announcer")).to_contain_text("You, box 2: ten of diamonds")
    expect(page.locator("#announcer")).to_contain_text("You, box 1: Pairs loses.")


def test_a_box_goes_where_it_was_tapped(server, visit, ann):
    game = Game(ann).stack("10 10 10 8 7 9")
    page = open_table(visit, server, game)
    press(page, "Add 100")
    left, own = (circle(page, box).bounding_box()["x"] for box in (3, 1))
    assert left < own
    circle(page, 3).click()
    press(page, "Add 50")
    assert [circle(page, box).bounding_box()["x"] for box in (1, 2)] == pytest.approx(
        [left, own], abs=2
    )
    deal(page)
    expect(my_cards(page)).to_have_count(4)
    assert bets_of(game) == [(0, 50, {}), (1, 100, {})]


def test_bets_come_off_again_and_one_hand_is_a_plain_amount(server, visit, ann):
    game = Game(ann).stack(f"{LOSING_THREE} 10 10 8 9").bet_boxes("50 pairs 10 / 20 21+3 10 / 30")
    page, sent = open_table(visit, server, game.run_to_the_end()), []
    page.on("websocket", lambda socket: socket.on("framesent", lambda it: sent.append(it)))
    page.reload()
    expect(my_cards(page)).to_have_count(6)
    circle(page, 2).click()
    expect(field(page)).to_have_value("20")
    expect(circle(page, 2)).to_have_accessible_description("$20. Press again to take it off.")
    circle(page, 2).click()
    expect_stakes(page, "$50", "$10", "$30")
    circle(page, 1, "Pairs").click()
    press(page, "Clear")
    circle(page, 2).click()
    press(page, "Clear")
    expect_stakes(page, "$50")
    expect(page.locator("#bet-total")).to_be_empty()
    deal(page)
    expect(my_cards(page)).to_have_count(2)
    (bet,) = [command for command in map(json.loads, sent) if command["type"] == "bet"]
    assert (bet["amount"], "boxes" in bet) == ("50", False)


def test_keys_alone_stake_boxes_and_side_bets(server, visit, ann):
    game = Game(ann).stack("10 10 10 8 7 9")
    page = open_table(visit, server, game)
    page.keyboard.type("12x121xx")
    expect(page.get_by_role("alert")).to_have_text("There is no other box that you may take.")
    page.keyboard.type("z")
    circle(page, 2).press("Space")
    expect(circle(page, 2)).to_be_focused()
    page.keyboard.type("b40\n")
    expect(my_cards(page)).to_have_count(4)
    assert bets_of(game) == [(0, 10, {"pairs": 10, "three_card": 10}), (1, 40, {"three_card": 10})]


def test_a_side_bet_comes_down_with_its_box(server, visit, ann):
    page = open_table(visit, server, Game(ann))
    press(page, "Add 100", "Pairs, box 1", "Add 100", "Box 1")
    field(page).fill("20")
    expect_stakes(page, "$20", "$20")
    expect(page.locator("#bet-total")).to_have_text("Total $40")
    press(page, "Clear", "Add 50")
    expect_stakes(page, "$50", "$50")
    field(page).fill("20")
    press(page, "Box 2")
    expect_stakes(page, "$20", "$20", "$20")


@pytest.mark.parametrize("rules", [CLASSIC, CASINO], ids=lambda rules: rules.key)
def test_the_old_games_offer_one_plain_circle(server, visit, ann, rules):
    page = open_table(visit, server, Game(ann, rules=rules))
    page.keyboard.type("x12")
    expect(page.locator(".circle:visible")).to_have_count(1)
    expect(page.locator(".seats button")).to_have_count(0)
    expect(page.locator(".pad .stake b")).to_have_count(1)


def test_a_half_built_bet_outlasts_a_refusal_and_others_and_gives_up_a_taken_seat(
    start_server, visit, ann
):
    server = start_server(TEST_BET_SECONDS="300")
    others = [new_player(f"player{number}") for number in range(4)]
    game = Game(ann, *others)
    page = open_table(visit, server, game)
    press(page, "Add 50", "Pairs, box 1", "Box 2", "Box 3")
    field(page).fill("25")
    press(page, "Deal")
    expect(page.get_by_role("alert")).to_contain_text("Box 3: $25 is not a multiple of $10")
    circle(page, 2).focus()
    game.bet(70, others[0])
    catch_up(page)
    expect(page.locator(".spot .stake")).to_have_text("$70")
    expect_stakes(page, "$50", "$10", "$50", "$25")
    expect(circle(page, 2)).to_be_focused()

    seating.sit_down(code=game.code, player=new_player("late"))
    catch_up(page)
    expect_stakes(page, "$50", "$10", "$50")
    deal(page)
    expect(page.locator(".mine .spot .stake")).to_have_text(["$50", "$50"])
    press(page, "Take back")
    expect(button(page, "Deal")).to_be_enabled()
    expect_stakes(page, "$50", "$10", "$50")


@pytest.mark.parametrize(
    ("bets", "cards", "offered"),
    [
        ("700", "10 10 8 9", ["$300"]),
        ("250 pairs 50 / 200 / 200", LOSING_THREE, ["$250", "$50"]),
        ("200 pairs 200 / 150", "10 10 10 8 7 9", ["$200", "$100", "$150"]),
    ],
)
def test_the_largest_bets_that_can_be_afforded_are_offered(
    server, visit, ann, bets, cards, offered
):
    game = Game(ann).stack(cards).bet_boxes(bets).run_to_the_end()
    page = open_table(visit, server, game)
    expect_stakes(page, *offered)
    expect(field(page)).to_have_value(offered[0].removeprefix("$"))
    game.stack(LOSING_THREE.replace("H", "S"))
    deal(page)
    expect(page.locator("#bankroll")).to_have_text("$0")


@pytest.mark.parametrize(
    ("rules", "answer"),
    [(STRIP, "No insurance"), (vary(STRIP, ["early_surrender=any"]), "Play on")],
    ids=["insurance", "early surrender"],
)
def test_the_box_that_is_asked_is_marked(server, visit, ann, rules, answer):
    game = Game(ann, rules=rules).stack("10 9 5 6 7 A").bet_boxes("20x2")
    page = open_table(visit, server, game)
    hands = page.locator(".mine .hand")
    for asked, other in ((hands.first, hands.last), (hands.last, hands.first)):
        expect(asked).not_to_have_css("box-shadow", "none")
        expect(other).to_have_css("box-shadow", "none")
        press(page, answer)


def test_a_computers_hand_is_not_that_of_whoever_takes_its_seat(start_server, visit, ann, bob):
    server = start_server(TEST_BET_SECONDS="300", TEST_DECISION_SECONDS="300")
    game = Game(ann)
    host_controls.add_computers(code=game.code, player_id=ann.pk)
    game.stack("10 J J J Q Q Q 9 9 K K K K 10 10 8").bet()
    page = open_table(visit, server, game, bob, width=360)
    press(page, "Sit down")
    expect(page.locator(".plate", has_text="Computer 7")).to_contain_text("leaving")
    expect(page.locator(".plate").get_by_text("leaving")).to_be_in_viewport(ratio=1)
    expect(my_cards(page)).to_have_count(0)

    press(open_table(visit, server, game), "Stand")
    press(page, "Pairs, box 1")
    expect_stakes(page, "$10", "$10")
    expect(page.locator(".mine .outcome, .moment")).to_have_count(0)
    expect(page.locator(".seat:has(.pad) :is(.card, .outcome, .plate):visible")).to_have_count(0)
    expect(page.locator("#result")).to_be_hidden()


def test_the_pay_table_gives_each_edge_and_follows_the_shoe(server, visit, ann):
    with_chart(STRIP)
    game = Game(ann).stack("10S 9H 10S 9C")
    page = open_table(visit, server, game, width=360)
    press(page, "Pay table")
    rows = page.get_by_role("dialog").get_by_role("row")
    expect(rows.filter(has_text="Main bet")).to_contain_text("0.33%")
    pairs = rows.filter(has_text="Pairs").get_by_role("cell")
    expect(pairs).to_have_text(["6.11%", "6.11%"])
    assert_well_made(page)
    page.keyboard.press("d")
    assert game.live.game is None

    game.bet().move("stand")
    catch_up(page)
    expect(pairs.last).not_to_have_text("6.11%")
    expect(pairs.first).to_have_text("6.11%")


def test_a_stake_typed_to_insure_one_box_is_not_the_next_ones(server, visit, ann):
    game = Game(ann).stack("10 10 9 8 7 A").bet_boxes("20 / 200")
    page = open_table(visit, server, game)
    page.locator("#insurance").fill("5")
    press(page, "Insurance", "Insurance")
    expect(button(page, "Stand")).to_be_enabled()
    assert [box.insurance for box in game.view.seats] == [5, 100]


def test_boxes_keep_their_numbers_from_the_bet_into_play(server, visit, ann, bob):
    game = Game(ann, bob).stack("10 10 10 8 7 9")
    seating.leave(code=game.code, player_id=ann.pk)
    page = open_table(visit, server, game, bob)
    press(page, "Add 100", "Box 2", "Add 50")
    expect(circle(page, 1)).to_contain_text("$50")
    expect(page.locator("#chosen-spot")).to_have_text("Box 1")
    deal(page)
    expect(page.locator("#status")).to_have_text("Your turn on box 1 of 2: 18.")
    assert bets_of(game) == [(0, 50, {}), (1, 100, {})]


def test_a_bet_placed_elsewhere_is_taken_back_whole_and_a_lost_box_is_told(
    start_server, visit, ann, bob
):
    server = start_server(TEST_BET_SECONDS="300")
    game = Game(ann, bob).bet_boxes("50 pairs 20 / 30 / 40", bob)
    page = open_table(visit, server, game, bob)
    press(page, "Take back")
    expect_stakes(page, "$50", "$20", "$30", "$40")
    host_controls.add_computers(code=game.code, player_id=ann.pk)
    catch_up(page)
    told = "A box was taken, so your bets now come to $70."
    expect(page.get_by_role("alert")).to_have_text(told)
    catch_up(page)
    expect(page.get_by_role("alert")).to_have_text(told)
