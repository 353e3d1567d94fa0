import json

import pytest

from tables.accounts.models import Player
from tables.bank.models import Bankroll
from tables.engine.rules import STRIP, VEGAS
from tables.felt.drawing import draw_place
from tables.felt.facts import Place
from tables.play import live_table
from tables.play.coach import services as coach
from tables.play.frames.sentences import farewell
from tables.play.models.tables import Departure
from tables.play.services import host_controls, seating
from tables.play.services.change import changing
from tables.play.services.dealer import send_off
from tables.play.sockets.table import read_table
from tests.helpers.playing import Game, new_player, with_chart


def part_for(player, game):
    return json.loads(read_table(game.code).frame_for(player.pk))["you"]


def test_a_deal_in_the_middle_of_a_read_does_not_put_the_hole_card_in_the_count(ann, monkeypatch):
    Player.objects.update(shows_count=True)
    game = Game(ann).stack("7 K 8 9")
    load_sitters = live_table._load_sitters

    def deal_first(*arguments, **options):
        monkeypatch.undo()
        game.bet()
        return load_sitters(*arguments, **options)

    monkeypatch.setattr(live_table, "_load_sitters", deal_first)
    you = part_for(ann, game)
    assert (you["count"]["running"], you["in_round"]) == (0, True)


def test_a_farewell_writes_a_loss_with_a_minus_sign(ann):
    game = Game(ann)
    game.round("10 10 7 9", bet=50)
    with changing(game.code) as live:
        send_off(live, live.sitters[0], Departure.LEFT)
    assert "Your last round came to −$50. You have $950." in farewell(live, live.gone[0])


def test_money_staked_at_another_table_is_not_called_lost(ann):
    here = Game(ann)
    Game(ann).stack("10 10 9 9").bet(1000)
    you = part_for(ann, here)
    assert you["status"] == "Your money is staked at another table."
    assert "start_again" not in you["commands"]


def test_the_default_bet_follows_a_player_to_their_next_seat(ann):
    game = Game(ann)
    game.round("10 10 9 9", "stand", bet=50)
    seating.leave(code=game.code, player_id=ann.pk)
    assert part_for(ann, Game(ann))["default_bet"] == 50


@pytest.mark.parametrize(("least", "offered"), [(10, {"start_again"}), (5, {"bet", "start_again"})])
def test_five_chips_may_start_again_and_at_a_low_minimum_also_play_on(ann, least, offered):
    game = Game(ann, rules=VEGAS.adjusted(min_bet=least))
    Bankroll.objects.update(balance=5)
    assert set(part_for(ann, game)["commands"]) & {"bet", "start_again"} == offered


def test_a_fresh_page_tells_of_a_new_host_hints_turned_off_and_a_removal(ann, bob, cat):
    game = Game(ann, bob, cat)
    coach.allow_hints(code=game.code, player_id=ann.pk, allowed=False)
    game.stack("10 10 10 9 9 9 9 9").bet().bet(player=bob).bet(player=cat)
    host_controls.remove_player(code=game.code, player_id=ann.pk, name="cat", reason="Rude.")
    seating.leave(code=game.code, player_id=ann.pk)
    assert "now the host, because the last host left" in part_for(bob, game)["news"]
    assert "The host has turned hints off" in part_for(bob, game)["hints_off"]
    assert "“Rude.” Your hands are still paid." in part_for(cat, game)["warning"]


def test_guests_and_computer_players_are_marked_and_a_displaced_one_shows_until_the_end(ann):
    with_chart(STRIP)
    game, guest = Game(ann, kind="public"), new_player("Sam", is_guest=True)
    host_controls.add_computers(code=game.code, player_id=ann.pk)
    game.stack(" ".join(["10"] * 15 + ["9"])).bet()
    seating.sit_down(code=game.code, player=guest)

    def last_place():
        place = json.loads(read_table(game.code).public)["places"][-1]
        return place["name"], place["computer"], place["guest"], len(place["hands"])

    assert last_place() == ("Computer 7", True, False, 1)
    assert part_for(guest, game)["status_code"] == "next_round"
    assert "Sign up to chat" in part_for(guest, game)["no_chat"]
    game.move("stand")
    assert last_place() == ("Sam", False, True, 0)


def test_the_cards_of_a_removed_computer_player_stay_on_the_felt_for_the_browser_to_count(ann):
    with_chart(STRIP)
    game = Game(ann)
    host_controls.add_computers(code=game.code, player_id=ann.pk, seats=[1])
    game.round("10 10 10 10 9 8", "stand")
    host_controls.remove_computers(code=game.code, player_id=ann.pk)
    frame = json.loads(read_table(game.code).public)
    place = frame["places"][1]
    assert (place["name"], place["computer"], len(place["hands"])) == ("Seat 2", False, 1)
    assert "has left" in frame["seats"][1]


def test_a_name_stays_text_on_the_felt():
    html = draw_place(Place(0, """{0} "O'Brien" <b>""", STRIP.currency))
    assert html.count("{0} &quot;O&#x27;Brien&quot; &lt;b&gt;") == 2
