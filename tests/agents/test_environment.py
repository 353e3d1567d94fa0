"""The environment as a Gymnasium user meets it: options, episodes, wrappers and rendering."""

import copy
import pickle
import subprocess
import sys
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.spaces import flatdim, unflatten
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers import FlattenObservation

from tables.agents import Action, Asked, Observation
from tables.agents.shoe import RandomShoe
from tables.engine import CASINO, DECK, NAMED_RULES, VEGAS, Move, RefusalError, read_cards
from tests.agents.playing import NOT_OUT_OF_DATE, make, play_round
from tests.server import ROOT

pytestmark = NOT_OUT_OF_DATE
NONE_SEEN = (0,) * 10


@pytest.fixture
def dealt(monkeypatch):
    """Begin an episode with these cards: the player's, the hole card, the player's, the up card."""

    def begin(cards, rules="strip", **options):
        stacked = iter(read_cards(cards))

        def draw(shoe):
            shoe.cards_left -= 1
            return next(stacked)

        monkeypatch.setattr(RandomShoe, "draw", draw)
        env = make(rules, **options)
        return env, *env.reset(seed=1)

    return begin


def run(*lines):
    command = [sys.executable, "-W", "error", "-c", "\n".join(lines)]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    return result.stdout + result.stderr


def episodes(env, seed, count=60):
    env.reset(seed=seed)
    return [play_round(env, lambda seen: seen.actions[-1]) for _ in range(count)]


@pytest.mark.parametrize("first", ["gymnasium", "tables.agents"])
def test_it_is_made_by_name_with_no_warning_whichever_is_imported_first(first):
    made = 'gymnasium.make("tables.agents:Blackjack-v0", rules="strip")'
    shown = f"print({made}.reset(seed=1)[0].total > 3, 'django' in sys.modules)"
    assert run(f"import {first}, gymnasium, sys", shown) == "True False\n"


@pytest.mark.parametrize("rules", NAMED_RULES)
@pytest.mark.parametrize("options", [{}, {"shoe": "lasting", "cards_seen": True}])
def test_gymnasiums_checker_has_nothing_to_say(rules, options):
    env = make(rules, **options).unwrapped
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(env)


@pytest.mark.parametrize("rules", ["vegas", " Downtown VEGAS ", "vegas 6D H17 RSA", VEGAS])
def test_rules_are_given_as_a_key_a_name_shorthand_or_rules(rules):
    assert make(rules).unwrapped.rules == VEGAS


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"rules": "stirp"}, RefusalError, '"stirp" is not a rule set or a rule'),
        ({"rules": 6}, TypeError, "rules is a Rules, or text"),
        ({"shoe": True}, ValueError, 'shoe is "fresh" or "lasting", not True'),
        ({"illegal_penalty": -1}, ValueError, "illegal_penalty is 0 or more bets"),
        ({"illegal_penalty": float("nan")}, ValueError, "illegal_penalty is 0 or more bets"),
    ],
)
def test_a_wrong_option_is_refused_with_what_is_allowed(options, error, words):
    with pytest.raises(error, match=words):
        make(**options)


def test_a_split_is_played_hand_by_hand_and_paid_at_the_end(dealt):
    env, seen, info = dealt("8S 10H 8D 9C 3H KD 10S")
    assert seen == Observation(16, 9, False, 8, False, Asked.PLAY, True, True, True, True)
    assert info["action_mask"].tolist() == [1, 1, 1, 1, 1, 0, 0, 0]
    seen, *result, _ = env.step(Action.SPLIT)
    assert seen == Observation(11, 9, False, 0, True, Asked.PLAY, True, True, False, False)
    assert result == [0, False, False]
    assert env.step(Action.DOUBLE)[0].total == 18
    seen, *result, _ = env.step(Action.STAND)
    assert (seen.asked, result) == (Asked.ROUND_OVER, [2 - 1, True, False])


@pytest.mark.parametrize("action", [Action.STAND, Action.SURRENDER])
@pytest.mark.parametrize(
    ("cards", "rules", "reward"),
    [
        ("AS 5H KD 9C", "strip", 1.5),
        ("AS 5H KD 9C", "6:5 min_bet=1 bet_step=1 max_bet=3", 1.2),
        ("AS AH KD QC", "strip", 0),
        ("5S KH 6D AC", "classic", -1),
    ],
)
def test_a_round_with_no_decision_is_an_episode_of_one_step(dealt, cards, rules, reward, action):
    env, seen, info = dealt(cards, rules, illegal_penalty=5)
    assert (seen.asked, info["action_mask"].tolist()) == (Asked.NOTHING, [1] + [0] * 7)
    assert env.unwrapped.situation() is None
    _, *result, info = env.step(action)
    assert (result, info["illegal_action"]) == ([reward, True, False], False)


def test_early_surrender_is_asked_before_insurance_and_insurance_is_half_a_bet(dealt):
    env, seen, _ = dealt("10S KH 6D AC", "ES")
    assert seen.actions == (Action.SURRENDER, Action.PLAY_ON)
    assert env.step(Action.PLAY_ON)[0].actions == (Action.INSURE, Action.DECLINE)
    assert env.step(Action.INSURE)[1:3] == (0, True)


@pytest.mark.parametrize("penalty", [0, 0.25])
def test_an_illegal_action_stands_and_never_escapes_a_stake(dealt, penalty):
    env, *_ = dealt("8S 10H 8D 10C 9H 9D", illegal_penalty=penalty)
    assert env.step(Action.SPLIT)[4]["illegal_action"] is False
    steps = [env.step(Action.SURRENDER) for _ in range(2)]
    assert [(step[1], step[2], step[4]["illegal_action"]) for step in steps] == [
        (-penalty, False, True),
        (-2 - penalty, True, True),
    ]


def test_an_illegal_answer_plays_on_and_declines_insurance(dealt):
    env, *_ = dealt("10S KH 6D AC", "ES")
    assert env.step(Action.HIT)[0].asked is Asked.INSURANCE
    assert env.step(Action.HIT)[1:3] == (-1, True)


@pytest.mark.parametrize("hit", [1, np.int64(1), np.array(1), Action.HIT, Move.HIT])
def test_an_action_is_any_kind_of_whole_number_or_a_move(dealt, hit):
    env, *_ = dealt("5S 10H 6D 9C 2H")
    assert env.step(hit)[0].total == 13


@pytest.mark.parametrize("wrong", [-1, 8, 1.0, None, "twist", [1]])
def test_what_is_no_action_raises_and_changes_nothing(dealt, wrong):
    env, *_ = dealt("5S 10H 6D 9C 2H")
    with pytest.raises(ValueError, match=r"is not an action. Choose from: 0 \(stand\), 1 \(hit\)"):
        env.unwrapped.step(wrong)
    assert env.step(Action.HIT)[0].total == 13


def test_a_step_outside_an_episode_raises_so_no_reward_is_paid_twice(dealt):
    with pytest.raises(ResetNeeded):
        make().unwrapped.step(Action.STAND)
    with pytest.raises(ResetNeeded):
        make().unwrapped.action_masks()
    env, *_ = dealt("AS 5H KD 9C")
    env.step(Action.STAND)
    with pytest.raises(ResetNeeded, match="Call reset"):
        env.step(Action.STAND)


def test_a_mask_can_be_sampled_from_and_changing_it_harms_nothing(dealt):
    env, _, info = dealt("10S 5H 6D AC")
    env.action_space.seed(1)
    assert {env.action_space.sample(mask=info["action_mask"]) for _ in range(30)} == {5, 6}
    info["action_mask"][:] = 0
    assert env.get_wrapper_attr("action_masks")().tolist() == [0, 0, 0, 0, 0, 1, 1, 0]


@pytest.mark.parametrize("shoe", ["fresh", "lasting"])
def test_a_seed_gives_the_same_episodes_whatever_came_before(shoe):
    env = make("casino", shoe=shoe, cards_seen=True)
    first, other, again = episodes(env, 7), episodes(env, 8), episodes(env, 7)
    assert first == again == episodes(make("casino", shoe=shoe, cards_seen=True), 7) != other


def test_a_copy_plays_on_like_its_original():
    env = make(shoe="lasting", cards_seen=True)
    episodes(env, 1, 3)
    copies = [env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    [mine, *theirs] = [play_round(each, lambda seen: seen.actions[0]) for each in copies]
    assert theirs == [mine, mine]


def test_a_reset_in_the_middle_of_a_round_brings_a_new_shoe(dealt):
    env, *_ = dealt("10S 9H 9D 10C 2S 3H 4D 5C 6S 7H 8D 9C", shoe="lasting", cards_seen=True)
    assert env.step(Action.STAND)[0].seen == (0, 0, 0, 0, 0, 0, 0, 0, 2, 2)
    assert env.reset()[0].seen == (0, 1, 0, 1, 1, 0, 0, 0, 2, 2)
    assert env.reset()[0].seen == (0, 0, 0, 0, 0, 1, 0, 1, 1, 0)
    assert env.unwrapped.situation().cards_left == 6 * 52 - 4


def test_the_last_observation_of_a_fresh_shoe_has_no_cards_seen(dealt):
    env, seen, _ = dealt("10S 9H 9D 10C", cards_seen=True)
    assert seen.seen == (0, 0, 0, 0, 0, 0, 0, 0, 1, 2)
    assert env.step(Action.STAND)[0].seen == NONE_SEEN


def test_the_shoe_deals_each_card_once_and_any_of_them_first():
    shoe, firsts = RandomShoe(1, np.random.default_rng(1)), []
    assert sorted(shoe.draw() for _ in DECK) == sorted(DECK)
    for _ in range(200 * len(DECK)):
        shoe.shuffle()
        firsts.append(shoe.draw())
    chi_squared = sum((firsts.count(card) - 200) ** 2 / 200 for card in DECK)
    assert chi_squared < 90


def test_flattening_gives_one_hot_fields_and_then_the_ten_counts():
    env = make(shoe="lasting", cards_seen=True)
    (seen, _), flattened = env.reset(seed=3), FlattenObservation(env)
    flat, _ = flattened.reset(seed=3)
    assert flat in flattened.observation_space
    assert (len(flat), flatdim(env.observation_space)) == (81, 81)
    assert (sum(flat[:-10]), tuple(flat[-10:])) == (len(Observation._fields), seen.seen)
    assert unflatten(env.observation_space, flat) == seen


@pytest.mark.parametrize("cards_seen", [False, True])
def test_a_vector_of_them_plays_by_its_masks(cards_seen):
    envs = gymnasium.make_vec("tables.agents:Blackjack-v0", 3, cards_seen=cards_seen)
    envs = gymnasium.wrappers.vector.FlattenObservation(envs)
    (_, info), ended = envs.reset(seed=1), 0
    envs.action_space.seed(1)
    for _ in range(40):
        actions = envs.action_space.sample(mask=tuple(info["action_mask"]))
        seen, _, are_over, _, info = envs.step(actions)
        assert seen in envs.observation_space
        assert not info["illegal_action"].any()
        ended += are_over.sum()
    assert ended > 30


def test_the_text_hides_the_hole_card_and_a_doubled_card_until_the_end(dealt):
    env, *_ = dealt("8S 9H 8D AC 3H KD 10S", CASINO, render_mode="ansi")
    for action in (Action.INSURE, Action.SPLIT, Action.DOUBLE):
        env.step(action)
    assert env.render().splitlines() == [
        "Dealer: XX AC",
        "Hand 1: 8S 3H XX, bet 2",
        "Hand 2: 8D 10S (18), bet 1, to play",
        "Insurance: 0.5",
        "Actions: 0 stand, 1 hit",
    ]
    env.step(Action.STAND)
    assert env.render().splitlines() == [
        "Dealer: 9H AC (soft 20)",
        "Hand 1: 8S 3H KD (21), bet 2, win",
        "Hand 2: 8D 10S (18), bet 1, loss",
        "Insurance: 0.5",
        "Result: +0.5",
    ]


def test_the_human_mode_prints_each_step(dealt, capsys):
    env, *_ = dealt("AS 5H KD 9C", render_mode="human")
    env.step(Action.STAND)
    table = "Dealer: 5H 9C (14)\nHand 1: AS KD (soft 21), bet 1, blackjack\n"
    assert capsys.readouterr().out == (
        f"{table}Nothing to decide. Any action collects the reward.\n\n{table}Result: +1.5\n\n"
    )
