"""Verify over plain http, where a browser has no crypto.subtle and no clipboard."""

import json
from itertools import cycle

from django.core.management import call_command
from playwright.sync_api import expect

from tables.engine.cards import write_cards
from tables.engine.rules import CASINO
from tables.engine.shuffle import commitment, fair_shuffle
from tables.play.models.shoes import ShoeRecord
from tests.browser.checks import assert_well_made
from tests.browser.conftest import PLAIN_HOST
from tests.browser.tables import button, deal, open_table, press, unfold
from tests.helpers.playing import Game, forget_tables
from tests.helpers.sockets import Socket
from tests.server import free_port


def play_out(page, others=lambda: None):
    while not page.get_by_role("button", name="Deal", exact=True, disabled=False).count():
        others()
        for name in ("No insurance", "Stand"):
            if page.get_by_role("button", name=name, exact=True, disabled=False).count():
                page.keyboard.press(name[0].lower())
        page.wait_for_timeout(100)


def reshuffled(server_seed, player_seeds):
    """The columns of a shoe whose receipt holds together, though it is not what was played."""
    return {
        "server_seed": server_seed,
        "commitment": commitment(bytes.fromhex(server_seed)),
        "player_seeds": ",".join(player_seeds),
        "order": write_cards(fair_shuffle(bytes.fromhex(server_seed), player_seeds, 6)),
    }


def test_verify_passes_an_honest_shoe_and_catches_each_kind_of_cheat(start_server, visit, ann):
    port = free_port()
    origin = f"http://{PLAIN_HOST}:{port}"
    start_server(port=port, BLACKJACK_URL=origin)
    page = visit(f"{origin}/tables/{Game(ann).code}/", ann)
    assert page.evaluate("[isSecureContext, !!crypto.subtle]") == [False, False]
    press(page, "Copy")
    expect(page.get_by_text("Copied.")).to_be_visible()
    unfold(page, "Fair shoe")
    page.get_by_label("Your seed").fill("lucky7")
    tab = page.context.new_page()
    tab.goto(page.url)
    for _ in range(2):
        deal(page)
        play_out(page)
    press(page, "Shuffle")
    expect(page.locator("#notice")).to_have_text("Shuffling 6 decks.")
    page.get_by_role("link", name="Verify past shoes").click()
    assert_well_made(page)
    page.get_by_role("link", name="Shoe ").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the receipt").click()
    call_command("verify", download.value.path())

    # Verify needs no network, but its scripts must have arrived first.
    expect(button(page, "Verify")).to_be_enabled()
    page.context.set_offline(True)
    press(page, "Verify")
    expect(page.locator("#verdict h2")).to_have_text("Verified in your browser")
    page.context.set_offline(False)
    expect(page.locator("#verdict .held")).to_have_count(6)
    expect(page.locator("#verdict")).to_contain_text("Your seed, lucky7")
    assert_well_made(page)

    shoes = ShoeRecord.objects.filter(revealed_at__isnull=False)
    honest = shoes.values("decks", *reshuffled("00", [])).get()
    seed, mine = (
        honest["server_seed"],
        json.loads(download.value.path().read_text())["player_seeds"],
    )
    cheats = [
        ({"server_seed": "ab" * 32}, "commitment"),
        ({"commitment": "ab" * 32}, "commitment"),
        ({"order": " ".join(honest["order"].split()[::-1])}, "Card "),
        (reshuffled("ab" * 32, mine), "You were shown another commitment"),
        ({"decks": 7}, "showed 6 decks, not 7"),
        (reshuffled(seed, ["theirs"]), "was left out"),
        (reshuffled(seed, [*mine, "extra"]), "2 player seeds, but only 1 seated"),
        (reshuffled(seed, [*mine, "extra"]), "You saw"),
    ]
    for columns, complaint in cheats:
        shoes.update(**honest | columns)
        page.reload()
        press(page, "Verify")
        expect(page.locator("#verdict h2")).to_have_text("This shoe does not verify")
        expect(page.locator("#verdict .failed", has_text=complaint).first).to_be_visible()


def test_verify_catches_a_server_that_skips_cards(server, visit, ann):
    game = Game(ann)
    page = open_table(visit, server, game)
    deal(page)
    play_out(page)
    shoe = game.live.shoe
    shoe.dealt += 3
    shoe.save()
    forget_tables()
    deal(page)
    play_out(page)
    press(page, "Shuffle")
    expect(page.locator("#notice")).to_be_visible()
    page.goto(server.url + shoe.get_absolute_url())
    press(page, "Verify")
    expect(page.locator("#verdict .failed")).to_have_text(
        f"A round began with card {shoe.dealt + 1}, when card {shoe.dealt - 2} was next."
    )


def test_verify_raises_no_false_alarm_over_reshuffles_at_a_shared_table(server, visit, ann, bob):
    game = Game(ann, bob, rules=CASINO)
    page, friend = open_table(visit, server, game), Socket(server, game.code, bob)

    def let_bob_decide():
        commands = friend.sync(game.table.version).you["commands"]
        if move := next((move for move in ("decline", "hit") if move in commands), None):
            friend.play(move)

    retired = ShoeRecord.objects.filter(revealed_at__isnull=False)
    friends_choices = cycle(["bet", "bet", "sit_out"])
    while retired.count() < 2:
        friend.sync(game.table.version).play(next(friends_choices))
        deal(page)
        play_out(page, let_bob_decide)
    for shoe in retired:
        page.goto(server.url + shoe.get_absolute_url())
        press(page, "Verify")
        expect(page.locator("#verdict li")).to_have_class(["held"] * 6)
