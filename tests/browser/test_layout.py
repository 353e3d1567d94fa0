import pytest
from playwright.sync_api import expect

from tests.browser.tables import button, catch_up, deal, open_table, press
from tests.helpers.playing import Game, new_player
from tests.tournaments.playing import Event, homework

PHONES = [(320, 568), (360, 640), (390, 740), (568, 320), (640, 360), (844, 390)]
SIZES = [*PHONES, (768, 1024), (1280, 720)]

# Lists what is wrong with the page as it stands. The first argument names what must be in view.
FAULTS = """async (needed) => {
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    await new Promise(requestAnimationFrame);
    const isClipped = (part) => Boolean(part)
        && (getComputedStyle(part).clipPath !== "none" || isClipped(part.parentElement));
    const shown = (selector) => [...document.querySelectorAll(selector)]
        .filter((part) => part.checkVisibility({ visibilityProperty: true }) && !isClipped(part));
    const box = (part) => part.getBoundingClientRect();
    const name = (part) => part.getAttribute("aria-label") ?? part.textContent;
    const within = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1
        && a.top >= b.top - 1 && a.bottom <= b.bottom + 1;
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const faults = [];
    const page = document.documentElement;
    if (page.scrollHeight > innerHeight || page.scrollWidth > innerWidth) faults.push("scrolls");
    for (const selector of needed) {
        if (!shown(selector).length) faults.push(`no ${selector}`);
        for (const part of shown(selector)) {
            const room = box(part.closest(".felt, .news") ?? document.body);
            if (!within(box(part), room)) faults.push(`${name(part)} is out of view`);
        }
    }
    const isSqueezed = Math.min(innerWidth, innerHeight) < 360 && shown(".mine .hand").length > 4;
    for (const card of shown(".dealer .card, .mine .card")) {
        if (box(card).width < (isSqueezed ? 20 : 28)) faults.push(`${name(card)} is too small`);
    }
    for (const control of shown("#controls button")) {
        if (box(control).height < 36) faults.push(`${name(control)} is too small to tap`);
        if (control.scrollWidth > control.clientWidth) faults.push(`${name(control)} is cut off`);
    }
    for (const total of shown(".felt .total")) {
        const least = total.closest(".mine") ? 13 : 12;
        const size = parseFloat(getComputedStyle(total).fontSize);
        if (size < least) faults.push(`${name(total)} is too small to read`);
    }
    for (const plate of innerWidth < 360 ? [] : shown(".computer .name")) {
        if (plate.scrollWidth > plate.clientWidth) faults.push(`${name(plate)} is cut off`);
    }
    for (const circle of shown(".pad button")) {
        const { x, y, width } = box(circle);
        const isOnTop = circle.contains(document.elementFromPoint(x + width / 2, y + width / 2));
        if (width < 30 || !isOnTop) faults.push(`${name(circle)} is hard to tap`);
    }
    const labels = shown(`.felt :is(.total, .share, .circle .stake b, .outcome, .insured, .line-won,
        .plate, .felt-notes p), .keep-link`);
    const others = [...labels, ...shown(".cards .card, .felt-corner > *")];
    for (const link of shown(".keep-link")) {
        const covers = (circle) => meet(box(circle), box(link));
        if (shown(".circle").some(covers)) faults.push("a link is in the way");
    }
    for (const label of labels) {
        for (const other of others.filter((other) => other !== label)) {
            if (meet(box(label), box(other))) faults.push(`${name(label)} covers ${name(other)}`);
        }
    }
    return faults;
}"""
HANDS = [".dealer .card", ".mine .card", ".mine .total"]


def look(page, places, *needed, sizes=SIZES):
    """Check every size, and that the controls are where they were in the states before."""
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        faults = page.evaluate(FAULTS, ["#controls button", *needed])
        assert not faults, f"{width}x{height}: {faults}"
        place = page.locator("#controls").bounding_box()
        assert places.setdefault((width, height), place) == place, (width, height)


def shown_buttons(page):
    return page.locator("#controls button:visible").all_inner_texts()


def test_alone_everything_is_in_view_at_every_size_and_the_controls_keep_their_place(
    server, visit, ann
):
    game = Game(ann).stack("8 2 8 A 8 8 3 K 2 2 9 10 9 2 2 10 9")
    page, places = open_table(visit, server, game), {}
    look(page, places, "#bet", "#bankroll")
    assert shown_buttons(page) == ["10", "50", "100", "500", "1K", "Clear", "×2", "Deal"]
    deal(page, 100)
    expect(button(page, "No insurance")).to_be_enabled()
    look(page, places, *HANDS, "#status")
    assert shown_buttons(page) == ["No insurance", "Insurance", "Hint"]
    press(page, "Insurance", "Split", "Split", "Split", "Double", "Hit", "Hint")
    expect(page.locator("#hint")).to_be_visible()
    look(page, places, *HANDS, "#hint")
    assert shown_buttons(page) == ["Hit", "Stand", "Double", "Split", "Surrender", "Hint"]
    press(page, "Hit", "Stand", "Stand")
    expect(page.locator("#coach")).not_to_be_empty()
    look(page, places, *HANDS, ".outcome", "#result", "#coach")

    for size in [(320, 568), (640, 360)]:
        page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        press(page, "Menu")
        for name in ("Play", "Learn", "Tournaments", "Leaderboard"):
            expect(page.get_by_role("link", name=name, exact=True)).to_be_in_viewport()
        page.keyboard.press("Escape")
        press(page, "More")
        for label in ("Dealing speed", "Say something"):
            expect(page.get_by_label(label, exact=True)).to_be_visible()
        page.keyboard.press("Escape")


def test_with_seven_seats_the_hand_the_clock_and_the_offline_notice_are_in_view(
    start_server, visit, ann
):
    server = start_server(TEST_BET_SECONDS="300", TEST_DECISION_SECONDS="300")
    names = ["bob", "Maximiliana_Wolfeschlegel", "cat", "李雷", "Mary Ann", "dan"]
    others = [new_player(name) for name in names]
    game = Game(*others[:3], ann, *others[3:])
    game.stack("A 8 5 9 10 2 7 2 K 8 4 9 6 3 J 10 3 10 2 3 K 5 4 2 2 2 9")
    for other in others:
        game.bet(100, other)
    page, places = open_table(visit, server, game, ann), {}
    look(page, places, "#clock", ".spot", ".pad", ".plate")

    game.bet(50, ann)
    for other, moves in [(others[1], "split stand stand"), (others[2], "hit hit hit")]:
        for move in moves.split():
            game.move(move, other)
    game.move("split", ann)
    catch_up(page)
    expect(button(page, "Stand")).to_be_enabled()
    look(page, places, *HANDS, "#clock", ".total", ".plate")
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    look(page, places, *HANDS, "#clock", "#offline")

    for player in (ann, ann, *others[3:]):
        game.move("stand", player)
    page.context.set_offline(False)
    expect(page.locator("#result")).to_be_visible()
    look(page, places, *HANDS, ".outcome", ".plate", "#result")
    expect(page.locator(".outcome b")).to_have_count(9)


@pytest.mark.parametrize(("company", "least"), [(0, 320), (4, 360)], ids=["alone", "full"])
def test_three_boxes_with_splits_and_side_bets_fit(start_server, visit, ann, company, least):
    sizes = [size for size in SIZES if min(size) >= least]
    server = start_server(TEST_BET_SECONDS="300", TEST_DECISION_SECONDS="300")
    others = [new_player(f"Guest of honour {number}") for number in range(company)]
    game = Game(*others, ann)
    game.stack(f"{'10 ' * company} 8S 9H 7S KH {'9 ' * company} 8D 9D 7D 7C 3 K 5 K 4 2 2 10 4")
    for other in others:
        game.bet_boxes("100 pairs 10", other)
    game.bet_boxes("50 pairs 10 21+3 10 / 20 pairs 10 / 130 21+3 10", ann)
    for other in others:
        game.move("stand", other)
    for move in ["split", "double", "hit", "split", "stand", "stand", "split"]:
        game.move(move, ann)
    page, places = open_table(visit, server, game, ann), {}
    expect(page.locator(".mine .hand")).to_have_count(6)
    look(page, places, *HANDS, ".total", ".mine .circle", ".mine .line-won", sizes=sizes)

    press(page, "Stand", "Stand")
    expect(page.locator("#result")).to_be_visible()
    look(page, places, *HANDS, ".total", ".outcome", ".pad button", sizes=sizes)


def test_a_guests_link_to_sign_up_leaves_the_circles_clear(server, visit):
    page = visit(server.url)
    press(page, "Play now")
    expect(button(page, "Deal")).to_be_enabled()
    look(page, {}, ".pad button")
    page.keyboard.type("xx")
    look(page, {}, ".pad button")


def test_a_title_beside_figures_is_whole_on_a_phone(server, visit, ann):
    tournament = homework()
    tournament.name = "Homework: soft totals"
    work = Event(tournament, new_player("olga"), ann)
    page = visit(server.url + work.url, ann, width=360)
    expect(page.locator("#hands-left")).to_contain_text("hands left")
    title = page.locator(".play-bar h1")
    assert title.evaluate("title => title.scrollWidth <= title.clientWidth")
    assert title.bounding_box()["height"] < 20
