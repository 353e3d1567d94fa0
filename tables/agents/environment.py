"""The Gymnasium environment: one player's rounds on the engine, a decision at each step."""

from dataclasses import replace
from functools import cache
from math import isfinite
from operator import sub
from typing import Any, NamedTuple

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from tables.agents.observations import Action, Asked, CountedObservation, Observation
from tables.agents.rendering import round_text
from tables.agents.rules import checked_rules
from tables.agents.shoe import RandomShoe
from tables.agents.spaces import observation_space
from tables.coach.counts import POINTS, Counts, full_shoe
from tables.coach.situation import Situation, seat_situation
from tables.engine.feeding import run_out
from tables.engine.inputs import Bet, Decision, Move
from tables.engine.round import Round
from tables.engine.rules import Rules
from tables.engine.view import CardNeed, RoundView

SEAT = 0
# Every payout of this bet is whole, so nothing is rounded, and these funds never run short.
BET, FUNDS = 10, 10**9
SHOES = ("fresh", "lasting")
NONE_SEEN = (0,) * len(POINTS)
_DECISIONS = {move: Decision(SEAT, move, FUNDS, BET // 2 * (move is Move.INSURE)) for move in Move}


class Turn(NamedTuple):
    """An observation, with what the environment needs to offer and take its actions."""

    observation: Observation
    mask: NDArray[np.int8]
    decisions: dict[Action, Decision]


@cache
def _turn(observation: Observation) -> Turn:
    """The turn at which an agent sees this."""
    decisions = {action: _DECISIONS[action.move] for action in observation.actions}
    return Turn(observation, np.array(observation.action_mask, dtype=np.int8), decisions)


@cache
def _last_turn(observation: Observation) -> Turn:
    """The end of an episode, whose settled round looks like this."""
    return _turn(observation._replace(asked=Asked.ROUND_OVER))


class BlackjackEnv(gymnasium.Env[Observation | CountedObservation, Any]):
    """An episode is a round, and its last reward is the result in bets. See docs/agents.md.

    It asks the round only for what a player can see, so it shows no face-down card.
    """

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 4}

    def __init__(
        self,
        rules: Rules | str = "strip",
        *,
        shoe: str = "fresh",
        cards_seen: bool = False,
        illegal_penalty: float = 0.0,
        render_mode: str | None = None,
    ) -> None:
        """Take the rules, as a `Rules`, a name or counters' shorthand, and check the options."""
        self.rules = checked_rules(rules)
        if shoe not in SHOES:
            raise ValueError(f'shoe is "fresh" or "lasting", not {shoe!r}.')
        if not (isfinite(illegal_penalty) and illegal_penalty >= 0):
            raise ValueError(f"illegal_penalty is 0 or more bets, not {illegal_penalty!r}.")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f'render_mode is "ansi", "human" or None, not {render_mode!r}.')
        self.render_mode = render_mode
        self.action_space = gymnasium.spaces.Discrete(len(Action))
        self.observation_space = observation_space(self.rules.decks, cards_seen=cards_seen)
        self._shoe_lasts, self._cards_seen = shoe == "lasting", cards_seen
        self._illegal_penalty = float(illegal_penalty)
        any_bet = replace(self.rules, min_bet=1, max_bet=None, bet_step=1)
        self._undealt = Round(any_bet, [Bet(SEAT, BET, FUNDS)])
        self._round = self._undealt
        self._shoe = RandomShoe(self.rules.decks, np.random.default_rng())
        self._turn: Turn | None = None
        self._known_turns: dict[tuple[object, ...], Turn] = {}
        self._is_over = True
        # What the shoe in use showed in the episodes that are over.
        self._seen_before = NONE_SEEN

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation | CountedObservation, dict[str, Any]]:
        """Deal a round. A seed, or an episode that was left unfinished, brings a new shoe."""
        super().reset(seed=seed)
        if options:
            gymnasium.logger.warn("Blackjack's reset takes no options, so they are ignored.")
        if self._shoe.generator is not self.np_random:
            self._shoe = RandomShoe(self.rules.decks, self.np_random)
            self._shuffle()
        elif not self._is_over:
            # Its hole card was never turned, so the cards seen would be wrong from here on.
            self._shuffle()
        self._round, self._is_over = self._undealt.fork(), False
        return self._show(self._deal_to_turn(), is_illegal=False)

    def step(
        self, action: Any
    ) -> tuple[Observation | CountedObservation, float, bool, bool, dict[str, Any]]:
        """Make a move. For an illegal one the table stands, declines insurance or plays on."""
        turn, game = self._turn, self._round
        if turn is None or self._is_over:
            raise ResetNeeded("No round is in play. Call reset() to deal one.")
        decision = turn.decisions.get(Action.of(action))
        # Where nothing was asked, no answer is wrong.
        is_illegal = decision is None and game.need is not None
        reward = -self._illegal_penalty if is_illegal and self._illegal_penalty else 0.0
        if game.need:
            game.apply(decision or _DECISIONS[game.phase.default_move])
            turn = self._deal_to_turn()
        if not game.need:
            reward += game.net(SEAT) / BET
            turn = _last_turn(turn.observation)
            self._end_round()
        observation, info = self._show(turn, is_illegal=is_illegal)
        return observation, reward, self._is_over, False, info

    def render(self) -> Any:
        """Return the table as text in the mode `ansi`, or print it in the mode `human`."""
        if self.render_mode is None:
            gymnasium.logger.warn('To render, make the environment with render_mode="ansi".')
            return None
        text = round_text(self.view(), self._current_turn().observation)
        return print(text) if self.render_mode == "human" else text

    def action_masks(self) -> NDArray[np.int8]:
        """The `action_mask` of the last `info`, under the name that maskable learners call."""
        return self._current_turn().mask.copy()

    def view(self) -> RoundView:
        """The round as the player sees it, with its cards and outcomes. The bet is 10."""
        self._current_turn()
        return self._round.view()

    def situation(self) -> Situation | None:
        """The decision as the coach and `evaluate` put it, or None if nothing is asked."""
        view = self.view()
        if view.is_settled:
            return None
        before = tuple(map(sub, full_shoe(self.rules.decks), self._seen_before))
        return seat_situation(self.rules, view, before, seat=SEAT, funds=FUNDS)

    def _current_turn(self) -> Turn:
        """The turn that was last shown."""
        if self._turn is None:
            raise ResetNeeded("No round has been dealt. Call reset() first.")
        return self._turn

    def _deal_to_turn(self) -> Turn:
        """Deal until the player must decide, or the round is settled and shows its last hand."""
        game, shoe = self._round, self._shoe
        while isinstance(game.need, CardNeed):
            game.apply(shoe.draw() if shoe.cards_left else run_out(self.rules, self._shuffle))
        hand, hands = game.current_hand(SEAT)
        # With the same rules and funds, the engine allows the same moves wherever these agree.
        key = hand.total, len(hand.cards) == 2, hand.cards[0].points, hands, game.up, game.phase
        turn = self._known_turns.get(key)
        if turn is None:
            points, moves = [card.points for card in hand.cards], game.moves(SEAT, FUNDS)
            turn = _turn(Observation.of(points, game.up, moves, hand.from_split))
            self._known_turns[key] = turn
        return turn

    def _end_round(self) -> None:
        """Count the round's cards, or shuffle at once, so that a counter knows before they bet."""
        self._is_over, left = True, self._shoe.cards_left
        if self._shoe_lasts and left and not self.rules.needs_shuffle(left):
            self._seen_before = self._seen()
        else:
            self._shuffle()

    def _shuffle(self) -> None:
        """Deal from a full shoe, of which nothing has been seen."""
        self._shoe.shuffle()
        self._seen_before = NONE_SEEN

    def _seen(self) -> Counts:
        """The cards that the shoe in use has shown, with this round's that are face up."""
        game = self._round
        # All that an empty shoe has shown would give the hole card away, and a new shoe is next.
        if game.need and self.rules.hole_card and not self._shoe.cards_left:
            return NONE_SEEN
        seen = list(self._seen_before)
        for card in game.face_up():
            seen[card.points - 1] += 1
        return tuple(seen)

    def _show(
        self, turn: Turn, *, is_illegal: bool
    ) -> tuple[Observation | CountedObservation, dict[str, Any]]:
        """Make this the current turn, and give its observation and `info`."""
        self._turn = turn
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": turn.mask.copy(), "illegal_action": is_illegal}
        if not self._cards_seen:
            return turn.observation, info
        seen = self._seen_before if self._is_over else self._seen()
        return CountedObservation(turn.observation, seen), info
