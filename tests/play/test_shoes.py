import random

from tables.engine.rules import CASINO, CLASSIC
from tables.play.services import moves
from tables.play.shoes.views import shoe_report
from tests.helpers.frames import notice_of
from tests.helpers.playing import Game, grade_waiting


def test_a_shoe_takes_each_seats_latest_seed_in_seat_order(ann, bob):
    game = Game(ann, bob).bet(player=bob, seed="first")
    moves.take_back(**game.command(bob))
    game.bet(player=bob, seed="second").bet(seed="host")
    assert game.live.shoe.player_seeds == "host,second"


def test_a_seed_from_before_a_commitment_is_not_used_for_it(ann, bob):
    game, rng = Game(ann, bob), random.Random(1)
    game.random_round(rng)
    seeds = []
    for _ in range(2):
        moves.shuffle(**game.command())
        moves.sit_out(**game.command(bob))
        game.bet(seed="fresh")
        seeds.append(game.live.shoe.player_seeds)
        while game.live.in_play:
            game.move("stand" if game.view.phase == "playing" else "decline")
    assert seeds == ["fresh,seed", "fresh"]


def test_the_next_commitment_becomes_this_one_and_the_old_receipt_holds(ann):
    game = Game(ann)
    game.random_round(random.Random(2))
    before = game.live
    assert before.shoe.receipt() is None
    moves.shuffle(**game.command())
    before.shoe.refresh_from_db()
    assert game.live.shoe.commitment == before.next_shoe.commitment
    assert before.shoe.receipt().differences() == []
    assert len(before.shoe.receipt().dealt) == before.game.cards_dealt


def near_the_end(game, cards):
    """Leave only these cards in the shoe."""
    shoe = game.stack(cards).live.shoe
    order, count = shoe.order.split(), len(cards.split())
    shoe.order, shoe.dealt = " ".join(order[count:] + order[:count]), len(order) - count
    shoe.save()
    return shoe


def test_a_shoe_retired_in_mid_round_stays_secret_until_the_round_is_settled(ann):
    game = Game(ann, rules=CASINO)
    old = near_the_end(game, "2 10 3 7")
    game.bet().move("hit")
    old.refresh_from_db()
    assert notice_of(game) == "Reshuffling ..."
    assert old.retired_at
    assert shoe_report(old).receipt is None
    game.move("stand")
    old.refresh_from_db()
    assert [len(dealing.cards) for dealing in shoe_report(old).rounds] == [4]
    assert game.live.shoe.cards_left == 51
    grade_waiting()
    assert [ann.plays.get().graded.decisions, ann.plays.get().graded.unmarked] == [2, 0]


def test_a_low_shoe_is_shuffled_after_the_round(ann):
    game = Game(ann, rules=CLASSIC)
    near_the_end(game, "10 10 K 9 2 2 2 2 3 3 3 3 4 4")
    game.bet().move("stand")
    assert notice_of(game) == "The shoe is low. Shuffling 2 decks."
    assert game.live.shoe.cards_left == 104


def test_classic_pays_every_undecided_hand_when_the_shoe_runs_out(ann):
    game = Game(ann, rules=CLASSIC)
    near_the_end(game, "A 10 A 7 A A A A A A 2")
    game.bet()
    while game.live.in_play:
        game.move("hit")
    assert game.balance() == 510
    assert notice_of(game).startswith("The shoe ran out")
