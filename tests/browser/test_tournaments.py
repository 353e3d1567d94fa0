from playwright.sync_api import expect

from tables.accounts.models import Player
from tables.engine import shuffle
from tables.tournaments.audit import audit_tournaments
from tables.tournaments.models import Entry, PlayedHand, Tournament
from tables.tournaments.services.daily import daily_deal, today
from tests.browser.checks import assert_well_made
from tests.browser.conftest import PLAIN_HOST
from tests.clubs.people import new_club
from tests.helpers.playing import new_player
from tests.server import free_port
from tests.tournaments.playing import SIXTEEN, SLOW, Event, homework, live

PATIENCE = {"timeout": 30_000}


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def says(page, selector, text):
    expect(page.locator(selector)).to_contain_text(text, **PATIENCE)


def bet(phone, amount):
    says(phone, "#status", "Place your bet.")
    phone.get_by_label("Bet", exact=True).fill(amount)
    press(phone, "Deal")


def test_a_quiz_night_with_a_big_screen_three_phones_a_latecomer_and_a_timeout(start_server, visit):
    site = f"http://{PLAIN_HOST}:{(port := free_port())}"
    start_server(port=port, BLACKJACK_URL=site)
    olga = new_player("olga")
    desk = visit(f"{site}/tournaments/", olga)
    press(desk, "New tournament")
    for label, value in [("Hands", "2"), ("Bet clock", "300"), ("Play clock", "300")]:
        desk.get_by_label(label, exact=True).fill(value)
    desk.get_by_label("Result clock").fill("")
    press(desk, "Create the tournament")
    code, link = desk.locator("#code").inner_text(), desk.locator("#link").input_value()
    seed = SIXTEEN.to_bytes(32)
    Tournament.objects.update(server_seed=seed.hex(), commitment=shuffle.commitment(seed))
    event, screen = Event(Tournament.objects.get()), visit(f"{link}screen/", olga)

    def join(name):
        phone = visit(f"{site}/tournaments/", width=390)
        phone.get_by_label("Code").fill(code)
        press(phone, "Go")
        phone.get_by_label("Your name").fill(name)
        press(phone, "Join")
        says(desk, "#roster", name)
        return phone

    ann, bob = join("Ann"), join("Bob")
    says(screen, "#crowd-count", "2 players")
    assert shuffle.commitment(seed) not in screen.locator("main").inner_text()
    assert_well_made(desk)
    press(desk, "Start")
    bet(ann, "100")
    says(screen, "#answers", "1 of 2 answered")
    says(screen, "#waiting", "Waiting for Bob")
    bet(bob, "50")
    press(ann, "Hit")
    says(ann, "#status", "Waiting for the others.")
    cat = join("Cat")
    says(cat, "#status", "You join the next hand.")
    expect(cat.locator("#bankroll")).to_have_text("990 chips")
    for page in (ann, cat, screen):
        expect(page.get_by_role("region", name="Dealer")).to_contain_text("Showing 10", **PATIENCE)

    # Bob never answers. The server's own sweeper finds that his time is up.
    Tournament.objects.update(deadline=event.tournament.created_at, decision_seconds=1)
    says(bob, "#warning", "Time ran out")
    Tournament.objects.update(decision_seconds=300)
    says(bob, "#coach", "Standing on 16 cost")
    says(ann, "#place", "1st of 3")
    says(ann, "#hands-left", "1 hand left")
    says(screen, "#recap .best", "Surrender")
    expect(screen.locator("#recap [data-move=hit] .votes")).to_have_text("1")
    expect(screen.locator("#leaders .who")).to_have_text(["Ann", "Cat", "Bob"])
    for page in (screen, ann):
        assert_well_made(page)

    press(screen, "Next hand")
    press(desk, "Pause")
    says(cat, "#status", "paused")
    press(desk, "Resume")
    for phone, amount in ((ann, "500"), (bob, "10"), (cat, "10")):
        bet(phone, amount)
    says(bob, "#status", "Your turn: 20")
    bob.reload()
    press(bob, "Stand")
    press(ann, "Hit")
    expect(cat.get_by_role("button", name="Stand")).to_be_enabled(**PATIENCE)
    cat.keyboard.press("s")
    says(cat, "#coach", "Well played")
    expect(screen.get_by_role("img", name="down 2")).to_be_visible(**PATIENCE)
    screen.keyboard.press("PageDown")
    says(screen, ".podium .place-1", "Cat")
    says(ann, "#status", "You finished 3rd of 3.")

    press(ann, "See the results", "link")
    says(ann, ".best-played", "Bob")
    assert_well_made(ann)
    press(ann, "Verify", "link")
    press(ann, "Verify")
    says(ann, "#verdict", "Verified in your browser")
    says(ann, "#verdict", "each is in its place")
    assert list(audit_tournaments()) == []


def test_verify_catches_a_card_that_the_seed_does_not_give(server, visit, ann):
    honest = Event(homework(hands=6), new_player("olga"), ann).finish(ann).organise("end")
    page = visit(f"{server.url}{honest.url}verify/")
    press(page, "Verify")
    says(page, "#verdict", "Verified in your browser")

    event = Event(live(), honest.organiser, ann).start().bet(10).moves("hit")
    hand = PlayedHand.objects.get(tournament=event.tournament)
    PlayedHand.objects.filter(pk=hand.pk).update(log=hand.log.replace("5H", "5S"))
    page = visit(server.url + event.url, ann)
    says(page, "#result", "You win")
    hand.save()
    event.organise("end")
    page.goto(f"{server.url}{event.url}verify/")
    press(page, "Verify")
    says(page, "#verdict", "In hand 1 you saw 5S, where the seed gives 5H.")

    PlayedHand.objects.filter(pk=hand.pk).update(log=hand.log.replace("9H", "9S"))
    page.reload()
    press(page, "Verify")
    says(page, "#verdict", "Card 2 was dealt as 9S, but the seeds give 9H.")


def test_a_visitor_plays_the_daily_deal_to_a_line_to_share(server, visit):
    daily_deal(today())
    seed = SIXTEEN.to_bytes(32)
    Tournament.objects.update(server_seed=seed.hex(), commitment=shuffle.commitment(seed), hands=2)
    phone = visit(f"{server.url}/daily/", width=390)
    press(phone, "Start")
    press(phone, "Surrender")
    says(phone, "#coach", "Well played")
    press(phone, "Next hand")
    says(phone, "#hand-number", "Hand 2")
    phone.goto(f"{server.url}/daily/")
    press(phone, "Stand")
    says(phone, "#status", "You played 1 of 2 right.")
    press(phone, "See your score", "link")
    says(phone, ".spread-chart", "only you have finished")
    line = phone.locator("#link").input_value()
    assert line.startswith("1 of 2 in the blackjack daily deal")
    assert " 🟩🟥 http" in line
    expect(phone.get_by_text(shuffle.commitment(seed))).to_be_hidden()
    assert_well_made(phone)
    phone.get_by_text("Scoring and fair play").click()
    expect(phone.get_by_text(shuffle.commitment(seed))).to_be_visible()

    friend = visit(line.split()[-1], width=360)
    says(friend, "h1", "1 of 2")
    assert_well_made(friend)
    press(friend, "Start")
    says(friend, "#status", "Your turn: 16")


def test_the_organisers_roster_fits_its_panel_on_a_phone(server, visit, ann):
    olga, other = new_player("olga"), new_player("maximiliana_featherstone")
    for event in (Event(homework(), olga, ann, other).finish(ann), Event(live(), olga, ann, other)):
        page = visit(f"{server.url}{event.url}organise/", olga, width=320)
        expect(page.get_by_role("link", name="Remove ann")).to_be_visible()
        roster = page.locator("table.places")
        assert roster.evaluate("table => table.offsetWidth <= table.parentElement.clientWidth")
        assert_well_made(page)


def is_in_view(page, selector):
    expect(page.locator(selector)).to_be_in_viewport(ratio=1, **PATIENCE)


def test_a_rebuy_the_leaders_and_play_again_for_all_who_are_still_there(server, visit):
    olga = new_player("olga")
    event = Event(live(stack=100, hands=2, allows_rebuys=True, **SLOW), olga)
    link = server.url + event.url

    def join(name, width=360, height=640):
        phone = visit(link, width=width, height=height)
        phone.get_by_label("Your name").fill(name)
        press(phone, "Join")
        says(phone, "#status", "You're in")
        return phone

    ann, bob, cat = join("Ann"), join("Bob", 740, 360), join("Cat")
    desk, tv = visit(link, olga), visit(link)
    press(tv, "Just watch", "link")
    press(desk, "Start")
    for phone, amount in ((ann, "100"), (bob, "50"), (cat, "10")):
        bet(phone, amount)
    for phone, move in ((ann, "Stand"), (bob, "Hit"), (cat, "Stand")):
        press(phone, move)
    press(desk, "Next hand")
    says(ann, "#status", "Rebuy to play on.")
    press(ann, "Rebuy")
    says(ann, "#chasing .own", "100 − 100 rebought")
    says(tv, "#leaders", "100 − 100 rebought")
    bet(bob, "37")
    for phone in (ann, bob):
        says(phone, "#chasing li:first-child", "150")
        is_in_view(phone, "#chasing")
    assert_well_made(ann)

    cat.goto("about:blank")
    event.organise("end")
    press(bob, "See the results", "link")
    says(bob, ".own-place", "1st")
    press(desk, "Play again")
    for phone, name in ((ann, "Ann"), (bob, "Bob")):
        says(phone, "#status", f"You're in, {name}.")
    for page in (tv, desk):
        says(page, "#crowd-count", "2 players")
        assert event.tournament.next_code in page.url
    cat.goto(link)
    assert_well_made(cat)
    press(cat, "Join the next one")
    says(tv, "#arrivals", "Cat")
    bob.go_back()
    says(bob, "#following", "Go to it")
    assert Player.objects.filter(is_guest=True).count() == 3


def test_a_clubs_tv_outlasts_a_restart_and_follows_play_again(start_server, visit, ann):
    olga, server = new_player("olga"), start_server()
    event = Event(live(club=new_club(olga, ann), **SLOW), olga, ann)
    tv = visit(f"{server.url}/tv/{event.tournament.tv_key}/")
    says(tv, "#arrivals", "Ann Archer")
    server.kill()
    says(tv, "#trouble", "Offline")
    event.start().bet(10).moves("hit")
    server.start()
    says(tv, "#leaders", "1,010")
    screen = visit(f"{server.url}{event.url}screen/", olga, width=740, height=360)
    is_in_view(screen, "[data-command=next_hand]")
    picture, buttons = (screen.locator(part).bounding_box() for part in ("#show", ".remote"))
    assert picture["y"] + picture["height"] <= buttons["y"] + 1
    event.organise("end")
    press(screen, "Full screen")
    press(screen, "Play again")
    says(screen, "#crowd-count", "Waiting for players")
    following = Event(Tournament.objects.latest("pk"), None, ann)
    for page in (tv, screen):
        says(page, "#code", following.tournament.spoken_code)
    press(screen, "Start")
    says(screen, "#answers", "0 of 1 answered")
    assert screen.url == f"{server.url}{following.url}screen/"
    assert screen.evaluate("Boolean(document.fullscreenElement)")
    assert tv.locator(".way-in img").evaluate("qr => qr.decode().then(() => qr.naturalWidth)")


UNCUT_NAMES = """list => [...list.children].filter((name) => {
    const [own, room] = [name, list].map((each) => each.getBoundingClientRect());
    const isInside = own.top >= room.top - 1 && own.bottom <= room.bottom + 1;
    return own.height && isInside && name.scrollWidth <= name.clientWidth;
}).length"""


def test_the_big_screens_lobby_holds_thirty_whole_names_and_counts_a_crowd(server, visit):
    event = Event(live(), new_player("olga"), *(new_player(f"p{n}") for n in range(30)))
    for name, least_pixels in (("Maximiliana Featherstonehaugh.", 15), ("Wolfe Berger" * 5, 10)):
        Entry.objects.update(typed_name=name)
        for width, height in ((1280, 720), (1920, 1080)):
            screen = visit(f"{server.url}{event.url}screen/", width=width, height=height)
            says(screen, "#crowd-count", "30 players")
            names = screen.locator("#arrivals")
            assert names.evaluate(UNCUT_NAMES) == 30
            size = names.evaluate("list => parseFloat(getComputedStyle(list).fontSize)")
            assert size >= least_pixels
    event.join(*(new_player(f"q{n}") for n in range(70)))
    Entry.objects.update(typed_name=name)
    screen.reload()
    says(screen, "#crowd-count", "100 players")
    says(screen, "#more-arrivals", f"and {100 - names.evaluate(UNCUT_NAMES)} more")
