import pytest

from tables.engine.cards import Card, Suit, write_cards
from tables.engine.errors import RefusalError
from tables.engine.inputs import Bet, Decision, Move, ShoeEvent
from tables.engine.parsing import parse_cards
from tables.engine.round import Round
from tables.engine.rules import RULE_SETS
from tables.engine.shuffle import commitment, fair_shuffle
from tables.engine.view import CardNeed
from tests.cases import read_cases

ROUNDS = [
    pytest.param(case, RULE_SETS[key], id=f"{key}: {case['name']}")
    for case in read_cases("rounds.jsonl")
    for key in case["rules"]
]


@pytest.mark.parametrize(("case", "rules"), ROUNDS)
def test_a_reference_round_ends_as_written(case, rules):
    cards = [Card(choice.rank, Suit.SPADES) for choice in parse_cards(case["cards"])]
    game = Round(rules, [Bet(0, case["bet"], case["bankroll"] - case["bet"])])

    def deal():
        while isinstance(game.need, CardNeed):
            assert cards or case.get("shoe_ends")
            game.apply(cards.pop(0) if cards else ShoeEvent.RUN_OUT)

    deal()
    for text in case["moves"]:
        move, _, amount = text.lstrip("!").partition(" ")
        before = game.view()
        decision = Decision(
            0, Move(move), case["bankroll"] - before.seat(0).staked, int(amount or 0)
        )
        if text.startswith("!"):
            with pytest.raises(RefusalError):
                game.apply(decision)
            assert game.view() == before
        else:
            game.apply(decision)
            deal()

    seat = game.view().seat(0)
    assert game.need is None
    assert not cards
    assert [hand.outcome for hand in seat.hands] == case["outcomes"]
    assert seat.net == case["net"]


@pytest.mark.parametrize("case", read_cases("shuffles.jsonl"))
def test_a_reference_shuffle_gives_its_shoe(case):
    seed = bytes.fromhex(case["server_seed"])
    assert commitment(seed) == case["commitment"]
    assert write_cards(fair_shuffle(seed, case["player_seeds"], case["decks"])) == case["cards"]
