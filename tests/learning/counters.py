"""A counter who sits the exam by what the frames show, and the caches that the course needs."""

import json

from tables.accounts.export import own_data_lines
from tables.coach.cells import INSURANCE, Cell, Section
from tables.coach.count_range import CountScale
from tables.coach.counts import total_of
from tables.coach.ramps import starter_ramp
from tables.engine.cards import Card
from tables.engine.inputs import Move
from tables.strategy.charts import CHARTS, INDICES
from tests.solved import chart_for, indices_for

AS_SCRIPT = {"Accept": "application/json"}


def cache_strategy(rules, system):
    CHARTS.store(chart_for(rules))
    INDICES.store(indices_for(rules, system))


def downloaded(player, section):
    return json.loads("".join(own_data_lines(player)))[section]


def points(text):
    return [Card.from_code(code).points for code in text.split() if code != "XX"]


class Counter:
    """Keeps the count from the cards in the frames alone, and chooses each command by it."""

    def __init__(self, rules, system):
        self.rules, self.system = rules, system
        self.rounds, self.shuffled_after = {}, None

    def command(self, frame):
        shown = [card for hands in frame["cards"].values() for card in points(" ".join(hands))]
        if "new shoe" in frame["notice"]:
            self.rounds = {}
        else:
            self.rounds[frame["round"]] = shown
        seen = [card for cards in self.rounds.values() for card in cards]
        running = sum(self.system.tags[card - 1] for card in seen)
        true = running * 52 // (self.rules.decks * 52 - len(seen))
        you = frame["you"]
        if you["commands"] == ["count"]:
            return {"type": "count", "amount": f"{running:+}"}
        if you["commands"] == ["bet"]:
            units = starter_ramp(CountScale.of(self.system, 6)).bet(true)
            return {"type": "bet", "amount": units * self.rules.min_bet}
        return {"type": self.move(you, true).value}

    def move(self, you, true):
        hand, up, moves = points(you["hand"]), points(you["up"])[0], set(map(Move, you["commands"]))
        total, soft = total_of(hand)
        cell = Cell(Section.SOFT if soft else Section.HARD, total, up)
        asked = moves
        if Move.PLAY_ON in moves:
            asked = {Move.SURRENDER, Move.HIT, Move.STAND, Move.DOUBLE}
            asked |= {Move.SPLIT} if hand[0] == hand[1] else set()
        if Move.SPLIT in asked:
            cell = Cell(Section.PAIR, hand[0], up)
        if Move.DECLINE in moves:
            cell = INSURANCE
        top = indices_for(self.rules, self.system).top(18)
        move = top.move(chart_for(self.rules), cell, asked, true)
        return move if move in moves else Move.PLAY_ON
