import json
from dataclasses import replace

import pytest

from tables.engine.rules import CASINO, CLASSIC, LONDON, NAMED_RULES, STRIP
from tables.felt.chips import chip_rack
from tables.felt.frames import felt_frame
from tables.felt.results import verdict
from tables.play.sockets.table import read_table
from tests.helpers.playing import Game


def limits(least, most, step):
    return replace(STRIP, min_bet=least, max_bet=most, bet_step=step)


@pytest.mark.parametrize(
    "rules",
    [*NAMED_RULES.values(), limits(20, 80, 20), limits(7, 7, 7), limits(5000, 1_000_000, 5000)],
    ids=lambda rules: rules.limits,
)
def test_chips_fit_the_limits_and_differ_in_colour(rules):
    rack = chip_rack(rules)
    amounts = [chip.amount for chip in rack]
    assert rules.min_bet in amounts
    assert all(amount % rules.bet_step == 0 for amount in amounts)
    assert max(amounts) <= (rules.max_bet or 500)
    assert len({chip.colour for chip in rack}) == len(rack) <= 5


def test_a_table_of_20_to_80_has_chips_for_each_bet():
    assert [chip.amount for chip in chip_rack(limits(20, 80, 20))] == [20, 40, 80]


@pytest.mark.parametrize(
    ("cards", "moves", "words"),
    [
        ("10 6 3 K 8", "stand", "Dealer busts with 24. You win."),
        ("10 9 10 K", "stand", "20 beats the dealer's 19. You win."),
        ("10 9 8 K", "stand", "Dealer's 19 beats 18. Dealer wins."),
        ("10 9 9 K", "stand", "Both have 19. Push."),
        ("10 9 6 K 8", "hit", "You bust with 24."),
        ("10 9 6 K", "surrender", "You surrender."),
        ("A 9 K K", "", "Blackjack! You win."),
        ("A A K K", "", "Both have blackjack. Push."),
        ("10 A 9 K", "", "Dealer has blackjack."),
        ("8 8 8 K 9 A", "split stand stand", "Dealer has 18. You break even."),
        ("8 6 8 K 7 K 10 9", "split hit stand", "Dealer busts with 25. You break even."),
    ],
)
def test_a_result_says_why_the_round_ended(ann, cards, moves, words):
    game = Game(ann)
    game.round(cards, *moves.split())
    assert verdict(game.view, game.view.boxes(0)) == words


def frame_of(game):
    return json.loads(read_table(game.code).frame_for(game.host.pk))


def test_a_frame_carries_rules_stakes_totals_and_results_as_data(ann):
    game = Game(ann, rules=CASINO)
    assert frame_of(game)["you"]["status_code"] == "bet"
    game.stack("8S 10H 8D 9C 3H KD AS").bet(20).move("split").move("double")
    frame = frame_of(game)
    assert (frame["rules"]["name"], frame["rules"]["max_bet"]) == ("Casino", 1000)
    assert frame["you"]["status_code"] == "decide"
    assert (frame["dealer_hand"]["cards"], frame["dealer_hand"]["total"]) == ([None, "9C"], 9)
    doubled, second = frame["places"][0]["hands"]
    assert (doubled["cards"], doubled["total"], doubled["stake"]) == (["8S", "3H", None], 11, 40)
    assert (second["total"], second["soft"], second["net"]) == (19, True, None)

    game.move("stand")
    (place,) = frame_of(game)["places"]
    assert [(hand["outcome"], hand["net"]) for hand in place["hands"]] == [("win", 40), ("push", 0)]
    assert place["net"] == 40


@pytest.mark.parametrize("rules", [CLASSIC, LONDON], ids=lambda rules: rules.key)
def test_a_frame_made_from_a_round_alone_matches_the_tables(ann, rules):
    game = Game(ann, rules=rules).stack("10 9 6 7").bet(10)
    live = frame_of(game)
    you = live["you"]
    alone = felt_frame(
        rules, game.view, names={0: "ann"}, balance=you["balance"], commands=you["commands"]
    )
    alone = json.loads(json.dumps(alone))
    for field in ("phase", "rules", "dealer", "seats", "cards", "dealer_hand", "places"):
        assert alone[field] == live[field], field
    for field in ("status", "status_code", "hand", "up", "balance_text"):
        assert alone["you"][field] == you[field], field
