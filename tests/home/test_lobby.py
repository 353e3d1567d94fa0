import re

import pytest

from tables.engine.rules import CASINO, CLASSIC, LONDON, NAMED_RULES, STRIP, Payout
from tables.play.models.tables import Table, TableKind
from tables.play.services import closing, seating
from tables.strategy.games import GAMES
from tests.helpers.forms import form_on
from tests.helpers.playing import PASSWORD, Game
from tests.helpers.sockets import log_in


def test_play_seats_the_player_and_a_second_click_returns_there(ann):
    client = log_in(ann)
    first, second = (client.post("/play/", {"rules": "casino"}).url for _ in range(2))
    assert first == second == Table.objects.get().get_absolute_url()
    assert '<b id="bankroll">$1000</b>' in client.get(first).text


@pytest.mark.parametrize("path", ["/tables/new/", "/tables/anything/"])
def test_a_stranger_is_sent_to_log_in(client, db, path):
    assert client.post(path).url == f"/accounts/login/?next={path}"


def test_an_unknown_table_is_a_styled_404(ann):
    response = log_in(ann).get("/tables/nothing/")
    assert (response.status_code, "No such page" in response.text) == (404, True)


def test_a_quiet_table_that_play_returns_to_is_not_listed_again(ann):
    client = log_in(ann)
    for key in ("classic", "casino", "london"):
        client.post("/play/", {"rules": key})
    assert "Your other seats" not in client.get("/").text


def test_a_listed_seat_can_be_left_once_and_only_by_its_player(ann, bob, cat):
    game, client = Game(bob, ann), log_in(ann)
    client.post("/play/", {"rules": "london"})
    address = f"/tables/{game.code}/leave/"
    assert f'action="{address}"' in client.get("/").text
    assert client.get(address).status_code == 405
    assert [each.post(address).url for each in (log_in(cat), client, client)] == ["/"] * 3
    assert [sitter.name for sitter in game.live.sitters] == ["bob"]
    assert address not in client.get("/").text


def test_leave_on_an_old_lobby_stands_no_hand(ann):
    game = Game(ann)
    game.round("10 10 6 9")
    page = log_in(ann).post(f"/tables/{game.code}/leave/", follow=True)
    assert "You have a round in play there, so you kept your seat." in page.text
    assert (game.live.in_play, ann.seats.get().departure) == (True, "")


def test_the_lobby_lists_only_public_tables(client, ann, bob):
    public, by_link = Game(ann, bob, kind=TableKind.PUBLIC), Game(ann)
    page = client.get("/").text
    assert public.code in page
    assert "5 free seats" in page
    assert by_link.code not in page


@pytest.mark.parametrize(
    ("fields", "rules"),
    [
        ({"rules": "classic"}, CLASSIC),
        ({"rules": "casino", "max_bet": "$1,000"}, CASINO),
        (
            {"rules": "strip", "blackjack_pays": "6 to 5", "max_bet": "", "insurance": "no"},
            STRIP.adjusted(blackjack_pays=Payout.SIX_TO_FIVE, max_bet=None, insurance=False),
        ),
    ],
)
def test_a_new_table_gets_the_rules_that_were_chosen(ann, fields, rules):
    log_in(ann).post("/tables/new/", {"kind": "link", **fields})
    seat = ann.seats.get()
    assert (seat.table.rules, seat.bankroll.currency) == (rules, rules.currency)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"min_bet": "lots"}, "is not an amount"),
        ({"min_bet": "2000"}, "be below the smallest"),
        ({"decks": "101"}, "Choose 1 to 100"),
    ],
)
def test_senseless_rules_are_explained_and_the_form_is_kept(ann, fields, cause):
    page = log_in(ann).post("/tables/new/", {"rules": "strip", "kind": "link", **fields}).text
    assert cause in page
    assert f'value="{next(iter(fields.values()))}"' in page
    assert not Table.objects.exists()


def test_the_rules_page_is_written_from_the_rule_data(client, db):
    page = client.get("/rules/").text
    assert '<td data-label="Casino">Face down until the end</td>' in page
    assert '<td data-label="Vegas Strip">$10 to $1000 in steps of $10</td>' in page


def test_a_new_demo_replaces_the_last_one(ann):
    client = log_in(ann)
    paths = {client.post("/play/", {"rules": "strip", "demo": ""}).url for _ in range(3)}
    assert (len(paths), Table.objects.filter(closed_at=None).count()) == (3, 1)


def test_a_visitors_choice_of_game_outlasts_logging_in(client, ann):
    login = client.post("/play/", {"rules": "casino"}).url
    page = client.post(login, {"username": "ann", "password": PASSWORD}, follow=True)
    assert "<h1>Casino</h1>" in page.text


def test_a_visitors_demo_table_outlasts_logging_in(client, ann):
    login = client.post("/play/", {"rules": "casino", "demo": ""}).url
    client.post(login, {"username": "ann", "password": PASSWORD}, follow=True)
    assert (ann.seats.get().table.kind, ann.seats.get().table.rules) == (TableKind.DEMO, CASINO)


def test_play_now_goes_on_where_the_player_was(ann, bob):
    client = log_in(ann)

    def play_now(promise):
        assert promise in client.get("/").text
        return Table.objects.get(code=form_on(client, "/", "Play now").send().url.split("/")[2])

    unfinished, classic = Game(ann, rules=CASINO), Game(ann, rules=CLASSIC)
    Game(bob, ann)
    unfinished.round("5S QH 6D 7C")
    classic.round("10S 9H 10D 8C", "stand")
    assert play_now("Your Casino round is waiting") == unfinished.table
    closing.void_round(unfinished.code)
    assert play_now("Your seat at the Classic table") == classic.table
    seating.leave_every_table(ann)
    table = play_now("Next up: Classic.")
    assert (table.rules, table.kind) == (CLASSIC, TableKind.OWN)


def test_a_demo_that_names_no_rules_has_the_remembered_ones(ann):
    client = log_in(ann)
    client.post("/play/", {"rules": "london"})
    for query in ("demo", "demo&now=yes"):
        table = Table.objects.get(code=client.get(f"/play/?{query}").url.split("/")[2])
        assert (table.kind, table.rules) == (TableKind.DEMO, LONDON)


def test_a_visitor_opens_a_demo_under_new_table_and_the_next_replaces_it(db, client):
    assert form_on(client, "/", "New table").send().url == "/tables/new/"
    for hints in ("on", ""):
        form = form_on(client, "/tables/new/", "Open the table")
        form.send(kind="demo", rules="london", decks="2", allows_hints=hints)
    table = Table.objects.get(closed_at=None)
    assert (table.kind, table.rules) == (TableKind.DEMO, LONDON.adjusted(decks=2))
    assert (table.host.is_guest, table.allows_hints) == (True, False)


def test_every_page_offers_the_same_games_in_the_same_order(ann, charts):
    client, titles = log_in(ann), [rules.title for rules in GAMES]
    assert set(GAMES) == set(NAMED_RULES.values())
    offers = {
        "/": "<h3>(.*?)</h3>",
        "/tables/new/": r'name="rules" value.*\s*<b>(.*?)</b>',
        "/my-game/": r'name="rules" value.*\s*<b>(.*?)</b>',
        "/strategy/": r'<a href="\?rules=\w+"[^>]*>(?!None)(.*?)</a>',
        "/rules/": r'rules=\w+">(.*?)</a>',
    }
    for path, pattern in offers.items():
        page = client.get(path).text
        assert re.findall(pattern, page) == titles, path
        assert "My game" not in page


def test_the_navigation_has_five_items(ann):
    page = log_in(ann).get("/").text
    links = re.search('<nav class="site-nav".*?</nav>', page, re.S)[0]
    assert re.findall(">([^<]+)</a>", links) == [
        "Play",
        "Learn",
        "Tournaments",
        "Clubs",
        "Leaderboard",
    ]
