"""What the felt shows, moves and sounds as a round is played."""

import pytest
from playwright.sync_api import expect

from tables.engine.rules import CASINO
from tests.browser.tables import button, catch_up, deal, my_cards, open_table, press, type_command
from tests.helpers.playing import Game, forget_tables

# Notes each sound by its name, in place of playing it.
LISTENER = "window.heard = []; export const playSound = (name) => heard.push(name);"
# Notes what crosses the felt, each moment that is shown, and each state of a deal with side bets.
WATCH = """() => {
    Object.assign(window, { flown: [], moments: [], seen: [] });
    const shown = (selector) => [...document.querySelectorAll(selector)]
        .filter((part) => part.checkVisibility({ visibilityProperty: true }));
    const worth = (pile) => [...pile.querySelectorAll("use")]
        .reduce((sum, chip) => sum + Number(chip.classList[0].slice(5)), 0);
    new MutationObserver((changes) => {
        for (const { target, addedNodes } of changes) {
            for (const it of addedNodes) {
                const isFlying = target.matches(".flights");
                if (isFlying) flown.push(it.matches(".pile") ? worth(it) : "card");
                if (it.matches?.(".moment")) moments.push(it.textContent);
            }
        }
        const balance = document.querySelector("#bankroll").textContent;
        const state = [shown("[data-order]").length, shown(".line-won").length, balance];
        if (String(state) !== String(seen.at(-1))) seen.push(state);
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
}"""
RESULTS = {"blackjack", "win", "push", "loss"}


def watched(visit, server, game, **options):
    page = open_table(visit, server, game, **options)
    page.route(
        "**/sounds.js", lambda route: route.fulfill(body=LISTENER, content_type="text/javascript")
    )
    page.reload()
    expect(button(page, "Deal")).to_be_enabled()
    page.evaluate(WATCH)
    return page


def take(page, record):
    return page.evaluate(f"{record}.splice(0)")


@pytest.mark.parametrize(
    ("bets", "cards", "sound", "moments"),
    [
        ("20", "A 9 K 8", "blackjack", ["Blackjack+$30"]),
        ("20", "10 9 K 8", "win", ["You win+$20"]),
        ("20", "A A K K", "push", []),
        ("20 / 100", "A 10 10 K 8 9", "loss", []),
        ("100 pairs 10", "9S 10 9H K", "loss", []),
        ("20 pairs 20", "10 9 K 8", "push", []),
    ],
)
def test_only_a_round_won_as_a_whole_is_cheered(server, visit, ann, bets, cards, sound, moments):
    game = Game(ann).stack(cards)
    page = watched(visit, server, game)
    game.bet_boxes(bets).run_to_the_end()
    catch_up(page)
    expect(page.locator("#result")).to_be_visible()
    assert take(page, "moments") == moments
    heard = take(page, "heard")
    assert [name for name in heard if name in RESULTS] == [sound]
    assert ("paid" in heard[heard.index(sound) :]) == bool(moments)
    assert take(page, "flown") == [], "motion was to be reduced"
    page.reload()
    expect(button(page, "Deal")).to_be_enabled()
    assert take(page, "heard") == []


def test_a_side_bet_is_paid_once_the_deal_has_landed(server, visit, ann):
    page = watched(visit, server, Game(ann).stack("8S 10H 8D 7C"), motion=True)
    type_command(page, "d 50 pairs 10 21+3 10")
    expect(button(page, "Split")).to_be_enabled()
    landing = [[cards, 0, "$930"] for cards in (1, 2, 3, 4)]
    assert [state for state in take(page, "seen") if state[0]] == [*landing, [4, 1, "$1000"]]
    expect(page.locator(".line-won")).to_have_text("Pairs Mixed pair +$60")
    expect(page.locator("#announcer")).to_contain_text("Pairs wins $60: Mixed pair.")
    assert take(page, "flown") == [50, 10, 10, 60, 10]
    assert take(page, "heard") == ["stake", *["card"] * 4, "paid"]


def test_chips_move_with_each_stake_and_cards_go_to_the_tray(server, visit, ann):
    game = Game(ann).stack("8 7 8 A 3 K 9 10 10 8 9")
    page = watched(visit, server, game, motion=True)
    deal(page, 80)
    expect(button(page, "Insurance")).to_be_enabled()
    assert page.locator(".spot use").evaluate_all("all => all.map((it) => it.classList[0])") == [
        "chip-50",
        *["chip-10"] * 3,
    ]
    press(page, "Insurance", "Split", "Double")
    expect(page.locator(".spot .stake")).to_have_text("$240")
    assert take(page, "flown") == [80, 40, 80, 80]
    press(page, "Stand")
    expect(page.locator("#result")).to_be_visible()
    # The doubled hand goes home with its winnings. The other hand and the insurance are taken.
    assert take(page, "flown") == [160, 160, 80, 40]

    deal(page)
    expect(button(page, "Stand")).to_be_enabled()
    assert take(page, "flown").count("card") == 7
    filled = page.locator(".discards").evaluate("tray => tray.style.getPropertyValue('--filled')")
    assert float(filled) == pytest.approx(7 / 312)


def test_a_bet_taken_back_does_not_pay_the_last_round_again(start_server, visit, ann, bob):
    server = start_server(TEST_BET_SECONDS="300")
    game = Game(ann, bob).stack("10 10 9 K 7 9").bet().bet(player=bob).run_to_the_end()
    page = watched(visit, server, game)
    press(page, "Deal", "Take back")
    expect(page.locator("#result")).to_be_visible()
    assert (take(page, "heard"), take(page, "moments")) == (["stake"], [])


def test_a_reshuffle_is_told_as_it_happens_and_not_after(server, visit, ann):
    game = Game(ann, rules=CASINO.with_decks(1)).stack("2 3 4 5")
    # Turn the shoe round, so that those four cards are its last.
    shoe = game.live.shoe
    cards = shoe.order.split()
    shoe.order, shoe.dealt = " ".join(cards[4:] + cards[:4]), len(cards) - 4
    shoe.save()
    forget_tables()
    page = watched(visit, server, game)
    press(page, "Deal", "Hit")
    expect(page.locator("#notice")).to_have_text("Reshuffling ...")
    expect(page.locator("#notice")).to_be_hidden()
    expect(button(page, "Stand")).to_be_enabled()
    assert take(page, "heard").count("shuffle") == 1
    page.reload()
    expect(button(page, "Stand")).to_be_enabled()
    assert page.locator("#notice").is_hidden()


def test_starting_again_clears_the_felt(server, visit, ann):
    game = Game(ann).stack("10 10 8 9").bet(1000).move("stand")
    page = open_table(visit, server, game)
    expect(my_cards(page)).to_have_count(2)
    press(page, "Start again with $1000")
    expect(button(page, "Deal")).to_be_enabled()
    expect(page.locator("[data-order], .outcome")).to_have_count(0)


def test_the_sound_switch_is_remembered(server, visit, ann):
    page = open_table(visit, server, Game(ann), width=360)
    switch = page.get_by_role("switch", name="Sounds")
    switch.check()
    page.reload()
    expect(switch).to_be_checked()
