"""What a table tells a person of their seat, and of the order of a demo's cards."""

import json

import pytest

from tables.accounts import services as accounts
from tables.engine.errors import RefusalError
from tables.engine.rules import STRIP
from tables.engine.variations import vary
from tables.play.bookkeeping.notes import read_notes
from tables.play.models.tables import TableKind
from tables.play.services import host_controls, seating
from tests.helpers.frames import frame_of
from tests.helpers.guests import arrive, log_in_as
from tests.helpers.playing import Game


def reason_told(game, player):
    return json.loads(read_notes(game.table.pk, [player.pk])[str(player.pk)].text)["reason"]


def test_each_way_of_being_taken_out_of_play_has_its_own_reason(client, ann, bob, cat):
    guest = arrive(client)
    game = Game(ann, bob, cat, guest)
    accounts.suspend(bob)
    log_in_as(client, ann)
    game.stack("10 10 10 9 9 8").bet().bet(player=cat)
    with pytest.raises(RefusalError, match="still has a stake"):
        accounts.delete(cat)
    game.move("stand")
    reasons = [reason_told(game, player) for player in (bob, guest, cat)]
    assert reasons == ["suspended", "logged_in", "deleting"]


def test_one_who_had_left_before_being_suspended_is_told_that_they_left(ann, bob):
    game = Game(ann, bob).stack("10 10 10 9 9 8").bet().bet(player=bob)
    seating.leave(code=game.code, player_id=bob.pk)
    accounts.suspend(bob)
    assert reason_told(game.move("stand"), bob) == "left"


def test_a_demo_offers_its_seat_to_its_host_alone(ann, bob):
    game = Game(ann, kind=TableKind.DEMO)
    assert "seats only its host" in frame_of(game, bob)["you"]["status"]
    seating.leave(code=game.code, player_id=ann.pk)
    assert [frame_of(game, player)["you"]["commands"] for player in (ann, bob)] == [["sit"], []]


@pytest.mark.parametrize(
    ("hole_card", "order"),
    [
        ("yes", "{0}, the dealer (face down), {0}, the dealer"),
        ("no", "{0}, the dealer, {0}"),
    ],
)
def test_a_demos_order_of_cards_follows_seats_boxes_and_rules(ann, hole_card, order):
    game = Game(ann, rules=vary(STRIP, [f"hole_card={hole_card}"]), kind=TableKind.DEMO)
    host_controls.add_computers(code=game.code, player_id=ann.pk, seats=[1])
    one, two, three = frame_of(game)["you"]["card_orders"]
    seats = order.format("you, Computer 2")
    assert one == f"With one box, cards go to {seats}, and then to each draw."
    assert order.format("your first box, Computer 2, your second box") in two
    assert "your second box, your third box, the dealer" in three
    assert "the same seats again" in three

    # A computer player who is removed in mid-round still gets this round's cards.
    game.bet_boxes("10x2")
    host_controls.remove_computers(code=game.code, player_id=ann.pk)
    assert frame_of(game)["you"]["card_orders"] == [two]
