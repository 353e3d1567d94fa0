"""Which rules a player's pages open on, and what changes them."""

import json

import pytest

from tables.accounts.models import Player
from tables.engine.inputs import Move
from tables.engine.rules import CASINO, CLASSIC, LONDON, STRIP, VEGAS
from tables.play.bookkeeping.services import catch_up
from tables.play.models.tables import Table
from tables.play.services import moves, seating
from tables.strategy.my_game import my_game
from tests.helpers.forms import form_on
from tests.helpers.playing import Game, with_chart
from tests.helpers.sockets import log_in

ADJUSTED = LONDON.adjusted(decks=8)


@pytest.fixture
def reader(ann):
    return log_in(ann)


def remembered(client):
    return my_game(client.get("/my-game/").wsgi_request)


def play_now(client):
    return Table.objects.get(code=form_on(client, "/", "Play now").send().url.split("/")[2])


def test_play_now_and_every_study_page_open_on_the_game_last_chosen(db, client):
    with_chart(LONDON)
    form_on(client, "/", "Play London").send()
    seating.leave_every_table(Player.objects.get())
    assert play_now(client).rules == LONDON
    for path in ("/strategy/", "/drill/", "/counting/"):
        assert 'aria-current="page">London</a>' in client.get(path).text, path
    for path in ("/simulator/", "/tables/new/"):
        assert 'value="london" autocomplete="off" checked' in client.get(path).text, path


def test_a_new_table_is_remembered_under_one_name_and_mine_still_plays_it(reader, ann):
    with_chart(ADJUSTED)
    table = reader.post("/tables/new/", {"rules": "london", "decks": 8, "kind": "link"}).url
    for path in ("/", "/strategy/", "/strategy/?rules=strip", "/drill/", "/counting/", table):
        page = reader.get(path).text
        assert ("Adjusted London" in page, ">Custom" in page) == (True, False), path
    seating.leave_every_table(ann)
    reader.post("/play/", {"rules": "mine"})
    assert ann.seats.get().table.rules == ADJUSTED


def test_a_link_a_demo_or_a_seat_not_played_at_changes_nothing(reader, ann, bob, charts):
    reader.post("/my-game/", {"rules": "london"})
    for path in ("/strategy/", "/drill/", "/counting/", "/my-game/", "/tables/new/", "/play/"):
        reader.get(f"{path}?rules=casino")
    reader.post("/play/", {"rules": "classic", "demo": ""})
    reader.post("/tables/new/", {"rules": "classic", "kind": "demo"})
    reader.post(f"/tables/{Game(bob, rules=VEGAS).code}/join/")
    assert ann.seats.count() == 3
    assert remembered(reader) == LONDON
    assert play_now(reader).rules == LONDON


def test_a_round_at_a_friends_table_is_remembered_on_the_very_next_page(reader, ann, bob):
    game = Game(bob, ann, rules=VEGAS).stack("10 10 7 10 10 10").bet().bet(player=ann)
    moves.decide(**game.move("stand").command(ann), move=Move.STAND)
    assert (remembered(reader), remembered(log_in(bob))) == (VEGAS, VEGAS)


def test_a_round_that_the_table_finishes_does_not_undo_a_later_choice(reader, ann, bob):
    game = Game(bob, ann, rules=VEGAS).stack("10 10 7 10 10 10").bet().bet(player=ann)
    seating.leave(code=game.code, player_id=ann.pk)
    reader.post("/play/", {"rules": "casino"})
    game.move("stand")
    catch_up()
    assert (ann.plays.count(), remembered(reader)) == (1, CASINO)


def test_play_now_leaves_an_idle_seat_for_a_later_choice_but_not_an_open_round(reader, ann):
    game = Game(ann)
    game.round("10 10 10 7", "stand")
    assert play_now(reader) == game.table
    reader.post("/my-game/", {"rules": "london"})
    assert play_now(reader).rules == LONDON
    game.round("10 10 6 7")
    assert play_now(reader) == game.table


def test_classic_is_one_game_whatever_its_decks(reader, ann):
    game = Game(ann, rules=CLASSIC.with_decks(5))
    game.round("10 10 10 7", "stand")
    assert (remembered(reader), play_now(reader)) == (CLASSIC, game.table)


@pytest.mark.parametrize(("saved", "expected"), [(ADJUSTED, ADJUSTED), (None, CASINO)])
def test_a_player_of_release_2_keeps_their_saved_game_or_else_their_last(ann, saved, expected):
    Game(ann, rules=CASINO).round("10 10 10 7", "stand")
    seating.leave_every_table(ann)
    Player.objects.update(my_game_json=json.dumps(saved.to_json()) if saved else "")
    client = log_in(ann)
    assert play_now(client).rules == expected
    client.post("/play/", {"rules": "strip"})
    assert remembered(client) == STRIP


@pytest.mark.parametrize("how", ["chosen as a visitor", "chosen", "played"])
def test_the_last_adjusted_game_keeps_its_tab_after_another_game(client, ann, charts, how):
    browser = client if "visitor" in how else log_in(ann)
    if how == "played":
        Game(ann, rules=ADJUSTED).round("10 9 10 8", "stand")
    else:
        browser.post("/my-game/", {"rules": "london", "decks": 8})
    for key in ("casino", "strip"):
        browser.post("/my-game/", {"rules": key})
    assert remembered(browser) == STRIP
    assert 'href="?rules=london&amp;decks=8">Adjusted London<' in browser.get("/strategy/").text


@pytest.mark.parametrize("name", ["Las Vegas", "downtown vegas"])
def test_every_route_that_takes_a_games_key_takes_its_names_too(reader, ann, name):
    reader.get("/play/", {"rules": name})
    assert ann.seats.get().table.rules == VEGAS
    for path in ("/leaderboard/", "/players/ann/", "/players/ann/history/"):
        assert reader.get(path, {"rules": name}).context["form"].cleaned_data["rules"] == "vegas"
