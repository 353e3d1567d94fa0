import re

from playwright.sync_api import expect

from tables.engine.rules import CASINO, CLASSIC, LONDON, STRIP
from tables.engine.variations import vary
from tables.play.models.tables import TableKind
from tests.browser.checks import assert_well_made
from tests.browser.tables import button, deal, my_cards, open_table, press, type_command, unfold
from tests.helpers.playing import Game
from tests.helpers.sockets import Socket

# Notes each different state of the table that a player could see.
WATCH = """() => {
    window.seen = [];
    const look = () => {
        const faces = [...document.querySelectorAll("#felt [data-order]")]
            .filter((card) => card.checkVisibility({ visibilityProperty: true }))
            .map((card) => card.querySelector("use").getAttribute("href").slice(6));
        const outcome = [...document.querySelectorAll("#result, .outcome")]
            .some((part) => part.checkVisibility());
        const state = [faces.join(" "), document.querySelector("#bankroll").textContent, outcome];
        if (String(state) !== String(seen.at(-1))) seen.push(state);
    };
    const everything = { subtree: true, childList: true, attributes: true };
    new MutationObserver(look).observe(document.body, everything);
}"""


def test_cards_land_in_turn_and_the_result_waits_for_the_last(server, visit, ann, bob):
    game = Game(ann, rules=CASINO).stack("5S 10H 6S 2H 9S 5H")
    page = open_table(visit, server, game, motion=True)
    page.evaluate(WATCH)
    deal(page)
    press(page, "Double")
    Socket(server, game.code, bob).send("chat", text="good luck")
    expect(page.locator("#result")).to_be_visible()
    assert [state for state in page.evaluate("seen") if state[0]] == [
        ["5S", "$990", False],
        ["back 5S", "$990", False],
        ["back 5S 6S", "$990", False],
        ["back 2H 5S 6S", "$990", False],
        ["back 2H 5S 6S back", "$980", False],
        ["10H 2H 5S 6S back", "$980", False],
        ["10H 2H 5H 5S 6S back", "$980", False],
        ["10H 2H 5H 5S 6S 9S", "$980", False],
        ["10H 2H 5H 5S 6S 9S", "$1020", True],
    ]
    told = page.locator("#announcer")
    expect(told).to_contain_text("You: five of spades, six of spades. 11.")
    expect(told).to_contain_text("Dealer: face-down card, two of hearts. Showing 2.")
    expect(told).to_contain_text("You win. Bet $20 Won +$20 Balance $1020")


def test_a_screen_reader_is_told_what_shows_of_a_face_down_double(server, visit, ann, bob):
    game = Game(ann, bob, rules=CASINO).stack("5S 10S 10H 6S 9D 2H 9S").bet().bet(player=bob)
    page = open_table(visit, server, game)
    press(page, "Double")
    expect(page.locator("#announcer")).to_contain_text("face-down card. 11 showing.")


def test_the_keyboard_alone_plays_and_a_double_click_acts_once(server, visit, ann):
    game = Game(ann).stack("8 7 8 A 2 2 3 10 10 10 6 9")
    page = open_table(visit, server, game)
    page.get_by_role("switch", name="Sounds").check()

    def key(letter, name):
        expect(button(page, name)).to_be_enabled()
        page.keyboard.press(letter)

    page.keyboard.press("b")
    page.keyboard.type("25")
    key("Enter", "Deal")
    expect(page.get_by_role("alert")).to_contain_text("$25 is not a multiple of $10")
    expect(page.get_by_label("Bet", exact=True)).to_have_value("25")
    page.keyboard.type("50 dollars")
    expect(page.get_by_label("Bet", exact=True)).to_have_value("50 dollars")
    page.keyboard.press("Escape")
    page.keyboard.type("b30")
    key("Enter", "Deal")
    key("n", "No insurance")
    key("t", "Hint")
    expect(page.locator("#hint-move")).to_have_text("Split")
    expect(page).to_have_title(re.compile("Your turn"))
    assert_well_made(page)
    key("p", "Split")
    expect(button(page, "Hit")).to_be_enabled()
    button(page, "Hit").dblclick(delay=100)
    key("d", "Stand")
    expect(page.get_by_role("alert")).to_contain_text("only on a hand of two cards")
    assert len(game.view.seat(0).hands[0].cards) == 3
    key("s", "Stand")
    key("d", "Double")
    expect(page).not_to_have_title(re.compile("Your turn"))
    expect(button(page, "Deal")).to_be_enabled()
    page.keyboard.type("b20")
    expect(page.get_by_label("Bet", exact=True)).to_have_value("20")
    page.keyboard.press("Escape")
    key("d", "Deal")
    key("q", "Surrender")
    expect(page.locator("#result")).to_contain_text("You surrender. Bet $20 Lost $10")


def test_five_split_hands_fit_a_phone_and_ruin_offers_a_new_start(server, visit, ann):
    game = Game(ann, rules=CLASSIC).stack("10 A J 9 Q K 10 9 9 8 7 6")
    page = open_table(visit, server, game, width=360)
    deal(page, "100.00")
    press(page, *["Split"] * 4, *["Stand"] * 4)
    expect(page.locator(".seat.mine .hand").nth(4)).to_have_attribute("aria-current", "true")
    expect(page.locator("#status")).to_have_text("Your turn: hand 5 of 5, 16.")
    assert_well_made(page)
    page.evaluate("scrollTo(0, 0)")
    for card in my_cards(page).all():
        expect(card).to_be_in_viewport(ratio=1)
    press(page, "Stand")
    expect(page.locator("#status")).to_have_text("You are out of credits.")
    press(page, "Start again with 500 credits")
    expect(page.locator("#bankroll")).to_have_text("500 credits")
    expect(page.get_by_label("Bet", exact=True)).to_have_value("10")
    press(page, "Add 25", "Add 5")
    expect(page.get_by_label("Bet", exact=True)).to_have_value("30")
    expect(button(page, "Deal")).to_be_focused()

    press(page, "×2")
    expect(page.get_by_label("Bet", exact=True)).to_have_value("60")
    press(page, "Clear", "Add 10")
    expect(page.get_by_label("Bet", exact=True)).to_have_value("10")

    unfold(page, "House rules")
    page.get_by_label("Decks").fill("8")
    press(page, "Shuffle")
    expect(page.locator("#notice")).to_have_text("Shuffling 8 decks.")
    expect(page.locator("#tally")).to_contain_text("Cards left 416")
    expect(page.locator("#house-rules")).to_contain_text(re.compile(r"Decks\s*8"))
    deal(page)
    expect(page.locator("#tally")).not_to_contain_text("Cards left 416")
    expect(page.locator("#notice")).to_be_hidden()


def test_a_demo_takes_cards_from_the_picker_the_keyboard_and_a_list(server, visit, ann):
    page = open_table(visit, server, Game(ann, rules=CASINO, kind=TableKind.DEMO))
    expect(page.get_by_role("heading", level=1)).to_have_text("Casino Demo")
    expect(button(page, "Deal")).to_be_enabled()
    type_command(page, "d 50")
    page.get_by_role("radio", name="spades").check()
    press(page, "6")
    page.get_by_label("Card for the dealer (hole card, face down)").fill("6s")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("The shoe holds no 6S")
    assert_well_made(page)
    page.keyboard.type("qc\n")
    expect(page.get_by_label("Card for you")).to_be_focused()
    page.get_by_label("List cards ahead").fill("5H, Q♠ 6H")
    page.keyboard.press("Enter")
    expect(page.locator("#cards-ahead")).to_have_text("6H")
    type_command(page, "x")
    expect(page.get_by_role("alert")).to_contain_text('"x" is not a command now')
    expect(page.get_by_label("Command", exact=True)).to_have_value("x")
    type_command(page, "h")
    expect(my_cards(page)).to_have_count(3)
    type_command(page, "s")
    expect(page.locator("#bankroll")).to_have_text("$950")
    assert ann.bankrolls.get(currency="dollars").balance == 1000


def test_a_replay_steps_both_ways_and_can_be_shared(server, visit, ann):
    record = Game(ann).round("8S 10H 8D 9C 3H KD 10S", "split", "double", "stand", bet=20)
    page = visit(server.url + record.get_absolute_url(), ann, width=360)
    expect(page.locator("#balance")).to_have_text("$1020")
    assert_well_made(page)
    press(page, "First", *["Forward"] * 5)
    expect(page.locator("#caption")).to_contain_text("ann splits")
    # A graded decision is shown as it was faced, so the second stake goes a step later.
    expect(page.locator("#balance")).to_have_text("$980")
    press(page, "Forward")
    expect(page.locator("#balance")).to_have_text("$960")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".seat .hand")).to_have_count(1)
    expect(page.get_by_role("img", name="face-down card")).to_be_visible()
    press(page, "Make a link to share")
    stranger = visit(page.get_by_label("Anyone with this link").input_value())
    expect(stranger.locator("#caption")).to_contain_text("ann splits")


def test_a_second_deal_typed_ahead_never_becomes_a_double(server, visit, ann):
    game = Game(ann).stack("10 9 10 8")
    page = open_table(visit, server, game, motion=True)
    page.keyboard.type("/d\nd\n")
    expect(page.get_by_role("alert")).to_contain_text("The table moved on")
    expect(page.get_by_label("Command", exact=True)).to_have_value("d")
    assert game.view.seat(0).staked == 10


# Taps the middle of a button, and then the same spot again. The page's own timer keeps the gap.
TAP_TWICE = """async ([button, gap]) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    const tap = () => document.elementFromPoint(x + width / 2, y + height / 2)
        .dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 }));
    tap();
    await new Promise((resolve) => setTimeout(resolve, gap));
    tap();
}"""


def test_a_second_tap_never_answers_a_new_question(server, visit, ann):
    game = Game(ann).stack("10S 6H 10D AC 5C")
    page = open_table(visit, server, game, width=390, touch=True)
    deal(page)
    expect(button(page, "No insurance")).to_be_enabled()
    page.evaluate(TAP_TWICE, [button(page, "No insurance").element_handle(), 400])
    expect(button(page, "Stand")).to_be_enabled()
    assert [str(hand) for hand in game.view.seat(0).hands] == ["10S 10D"]

    page.evaluate(TAP_TWICE, [button(page, "Stand").element_handle(), 400])
    expect(page.locator("#result")).to_contain_text("20 beats the dealer's 17. You win.")
    expect(button(page, "Deal")).to_be_enabled()
    assert game.view.is_settled


def test_demo_cards_that_come_faster_than_they_land_are_all_dealt(server, visit, ann):
    game = Game(ann, kind=TableKind.DEMO)
    page = open_table(visit, server, game, motion=True)
    deal(page)
    expect(page.get_by_label("Card for you")).to_be_visible()
    page.keyboard.type("10s\n6h\n2d\n9c\n", delay=80)
    expect(page.locator("#status")).to_have_text("Your turn: 12.")
    press(page, "Stand")
    expect(page.locator("#status")).to_have_text("Card for the dealer (draw on 15)")
    page.evaluate("""() => {
        for (const rank of ["A", "8"]) document.querySelector(`[data-rank="${rank}"]`).click();
    }""")
    expect(page.locator("#result")).to_contain_text("Dealer busts with 24. You win.")


def test_the_felt_shows_no_hole_card_and_asks_about_early_surrender(server, visit, ann):
    page = open_table(visit, server, Game(ann, rules=LONDON).stack("5S AH 6S 9D KC"))
    expect(page.get_by_role("heading", level=1)).to_have_text("London")
    expect(page.get_by_role("img", name="No hole card")).to_be_visible()
    deal(page, 25)
    press(page, "No insurance")
    expect(page.get_by_role("region", name="Dealer").get_by_role("img")).to_have_count(1)
    press(page, "Double")
    expect(page.locator("#result")).to_contain_text("Dealer has blackjack. Bet 50 chips Lost 50")

    game = Game(ann, rules=vary(STRIP, ["early_surrender=any"])).stack("10 K 6 A 10 9 6 K")
    page = open_table(visit, server, game)
    deal(page)
    expect(page.locator("#status")).to_contain_text("Surrender early")
    expect(button(page, "Hit")).to_be_hidden()
    press(page, "Surrender")
    expect(page.locator("#result")).to_contain_text("You surrender. Bet 10 chips Lost 5 chips")
    deal(page)
    press(page, "Play on")
    expect(page.locator("#status")).to_have_text("Your turn: 16.")


def test_choices_outlast_a_reload_and_a_count_near_zero_has_no_sign(server, visit, ann):
    game = Game(ann, rules=CLASSIC.with_decks(100)).stack("10 8 9 9")
    page = open_table(visit, server, game, motion=True)
    unfold(page, "Options", "Fair shoe")
    page.get_by_label("Your seed").fill("lucky7")
    page.get_by_label("Dealing speed").select_option("Instant")
    page.get_by_label("Show the Hi-Lo count").check()
    expect(page.locator("#count")).to_be_visible()
    page.reload()
    expect(page.get_by_label("Your seed")).to_have_value("lucky7")
    page.evaluate(WATCH)
    deal(page)
    expect(page.locator("#count")).to_have_text("Running −1 True 0.0")
    assert [len(faces.split()) for faces, *_ in page.evaluate("seen") if faces] == [4]

    press(page, "Stand")
    expect(button(page, "Deal")).to_be_enabled()
    type_command(page, "q")
    press(page, "Close")
    type_command(page, "d")
    expect(page.get_by_role("alert")).to_contain_text("sit")
    type_command(page, "sit")
    expect(button(page, "Deal")).to_be_enabled()
