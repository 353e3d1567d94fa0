import json

from tables.live.fragments import read_table
from tables.models import Player, live_table
from tables.services import seating
from tests.playing import Game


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
