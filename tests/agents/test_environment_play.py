"""The environment plays the engine's game, shows what the coach sees, and pays the exact values."""

import random
from collections import Counter
from statistics import fmean, pstdev

import pytest

from tables.agents import Action, Asked, observe
from tables.agents.shoe import RandomShoe
from tables.coach import HI_LO, seat_situation
from tables.coach.counts import count_points, full_shoe
from tables.engine import (
    DECK,
    STRIP,
    Bet,
    CardNeed,
    Decision,
    Move,
    Round,
    RunOut,
    Shoe,
    ShoeEvent,
    read_cards,
)
from tests.agents.playing import NOT_OUT_OF_DATE, by_the_chart, make, play_round
from tests.solved import chart_for

pytestmark = NOT_OUT_OF_DATE
FUNDS = 10**6
GAMES = [
    "classic",
    "casino",
    "strip",
    "vegas",
    "european",
    "1D ES RSA 90% pen",
    "1D ES10 NHC NDAS shuffle_point=when_empty double_face_down=yes",
    "1D HSA 90% pen run_out=hands_win stands_on_21=no max_hands=none",
]


def eager(rng, actions):
    """Any legal action, with splits and doubles often enough to reach their limits."""
    return rng.choices(actions, [{Action.SPLIT: 20, Action.DOUBLE: 2}.get(a, 1) for a in actions])[
        0
    ]


class Twin:
    """The same player on the bare engine, whose shoes the environment is made to deal from too."""

    def __init__(self, rules, rng, monkeypatch):
        self.rules, self.rng, self.ahead, self.events = rules, rng, [], Counter()
        self.shuffle()

        def draw(shoe):
            shoe.cards_left -= 1
            return self.ahead.pop(0)

        monkeypatch.setattr(RandomShoe, "draw", draw)

    def shuffle(self):
        cards = DECK * self.rules.decks
        self.shoe = Shoe(self.rng.sample(cards, len(cards)))

    def begin(self):
        self.game, self.before = Round(self.rules, [Bet(0, 10, FUNDS)]), self.shoe.counts()
        self.deal()

    def deal(self):
        while isinstance(self.game.need, CardNeed):
            if self.shoe.cards_left:
                self.ahead.append(self.shoe.draw())
                self.game.apply(self.ahead[-1])
            else:
                ends = self.rules.run_out is RunOut.HANDS_WIN
                self.game.apply(ShoeEvent.RUN_OUT if ends else ShoeEvent.RESHUFFLE)
                self.events["emptied"] += 1
                self.shuffle()

    def move(self, move):
        self.game.apply(Decision(0, move, FUNDS, 5 if move is Move.INSURE else 0))
        self.events[move] += 1
        self.deal()

    def situation(self):
        return seat_situation(self.rules, self.game.view(), self.before, seat=0, funds=FUNDS)

    def end(self):
        if self.rules.needs_shuffle(self.shoe.cards_left) or not self.shoe.cards_left:
            self.shuffle()


@pytest.mark.parametrize("rules", GAMES)
def test_each_step_shows_the_engines_situation_and_each_round_pays_its_net(rules, monkeypatch):
    env, rng = make(rules, shoe="lasting", cards_seen=True).unwrapped, random.Random(1)
    twin = Twin(env.rules, rng, monkeypatch)
    for _ in range(700):
        twin.begin()
        (seen, info), is_over = env.reset(), False
        if not twin.game.need:
            assert seen.hand.asked is Asked.NOTHING
            seen, reward, is_over, _, info = env.step(Action.STAND)
        while twin.game.need:
            situation = twin.situation()
            assert (is_over, env.situation()) == (False, situation)
            assert (seen, seen.hand) == (observe(situation, cards_seen=True), observe(situation))
            allowed = [action.move in twin.game.moves(0, FUNDS) for action in Action]
            assert info["action_mask"].tolist() == allowed == list(seen.action_mask)
            action = eager(rng, seen.actions)
            twin.move(action.move)
            seen, reward, is_over, _, info = env.step(action)
        twin.end()
        assert (is_over, reward) == (True, twin.game.view().seat(0).net / 10)
        assert (env.view(), twin.ahead) == (twin.game.view(), [])
        assert seen.seen == count_points(card.points for card in twin.shoe.dealt)
        assert seen in env.observation_space
    assert twin.events[Move.SPLIT] > 40
    assert twin.events["emptied"] or env.rules.decks > 1


@pytest.mark.parametrize("rules", ["casino", "1D ES", "NHC double_face_down=yes"])
def test_nothing_that_is_shown_depends_on_a_face_down_card(rules, monkeypatch):
    env, rng = make(rules, cards_seen=True, render_mode="ansi").unwrapped, random.Random(2)
    # Fives, so that a hand is often split and doubled while the other is still to play.
    pairs = read_cards("5S 5H 5D 5C 6S AS KH")
    # After the dealer's check, the hole card is known to make no blackjack.
    others = [card for card in DECK if card.points not in (1, 10)]

    def shown(cards, actions):
        stacked = iter(cards)
        monkeypatch.setattr(RandomShoe, "draw", lambda shoe: next(stacked))
        seen, *rest, info = env.reset()
        for action in actions:
            seen, *rest, info = env.step(action)
        return seen, rest, repr(info), env.render(), env.view(), env.situation()

    swapped = Counter()
    for _ in range(250):
        cards, actions = rng.choices(pairs, k=60), []
        while (first := shown(cards, actions))[-1]:
            seen, view, changed = first[0], env.view(), list(cards)
            for hand in view.hands:
                for card, order in zip(hand.cards, hand.orders, strict=True):
                    if card is None:
                        changed[order] = rng.choice(DECK if view.phase.asks_all else others)
                        swapped[hand.doubled] += 1
            assert shown(changed, actions) == first
            actions.append(eager(rng, seen.actions))
    assert bool(swapped[False]) == env.rules.hole_card
    assert bool(swapped[True]) == env.rules.double_face_down


def mean_and_error(policy, rounds):
    env = make().unwrapped
    env.reset(seed=1)
    rewards = [play_round(env, policy)[0] for _ in range(rounds)]
    return fmean(rewards), pstdev(rewards) / rounds**0.5


@pytest.mark.parametrize(("stands_on", "value"), [(17, -0.05677), (12, -0.08004)])
def test_a_simple_policy_wins_its_known_value(stands_on, value):
    mean, error = mean_and_error(lambda seen: int(seen.total < stands_on), 40_000)
    assert mean == pytest.approx(value, abs=3 * error)


def test_basic_strategy_loses_the_house_edge():
    chart = chart_for(STRIP)
    mean, error = mean_and_error(by_the_chart(chart), 40_000)
    assert mean == pytest.approx(-chart.house_edge, abs=3 * error)


@pytest.mark.parametrize("rules", ["classic", "casino", "vegas", "london", "ES"])
def test_the_observation_alone_is_enough_to_play_the_chart(rules):
    env = make(rules).unwrapped
    chart = chart_for(env.rules)
    policy = by_the_chart(chart)

    def checked(seen):
        situation = env.situation()
        if situation and not situation.is_insurance:
            assert policy(seen).move is chart.move(situation)
        return policy(seen)

    env.reset(seed=1)
    assert len({play_round(env, checked)[0] for _ in range(1000)}) > 5


def test_the_last_observation_tells_a_counter_what_the_next_round_is_dealt_from():
    env, seen = make("1D", shoe="lasting", cards_seen=True).unwrapped, (0,) * 10
    env.reset(seed=1)
    tens = {True: [], False: []}
    for _ in range(3000):
        count = sum(tag * cards for tag, cards in zip(HI_LO.tags, seen, strict=True))
        seen = play_round(env, lambda shown: shown.actions[0])[1].seen
        tens[count > 0].append(env.view().seat(0).hands[0].cards[0].points == 10)
        assert 4 * sum(seen) < 3 * sum(full_shoe(1))
    assert fmean(tens[True]) > fmean(tens[False]) + 0.04
