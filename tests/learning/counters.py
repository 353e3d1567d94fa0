"""A counter who sits the exam by what the frames show, and the caches that the course needs."""

import json
from datetime import timedelta
from random import Random

from tables.accounts.export import own_data_lines
from tables.coach.cells import INSURANCE, Cell, Section
from tables.coach.count_range import CountScale
from tables.coach.counts import total_of
from tables.coach.ramps import starter_ramp
from tables.engine.cards import Card
from tables.engine.inputs import Move
from tables.learning.counting.steps import STEPS
from tables.learning.models import CourseTry
from tables.strategy.charts import CHARTS, INDICES
from tests.solved import chart_for, indices_for

AS_SCRIPT = {"Accept": "application/json"}


def cache_strategy(rules, system):
    CHARTS.store(chart_for(rules))
    INDICES.store(indices_for(rules, system))


def downloaded(player, section):
    return json.loads("".join(own_data_lines(player)))[section]


def start(client, key, sent=None, **query):
    return client.post(f"/counting/{key}/", sent, query_params=query, follow=True)


def answer(client, page, text, headers=AS_SCRIPT):
    question = page.context["question"]
    if question.choices or question.moves:
        sent = {"type": text}
    else:
        count, _, aces = text.partition(" ") if question.asks_aces else (text, "", "")
        sent = {"type": "count", "amount": count, "aces": aces}
    sent["turn"] = page.context["attempt"].turn
    return client.post(page.request["PATH_INFO"], sent, follow=True, headers=headers)


def wrong_answer(question):
    typed = "99 0" if question.asks_aces else "99"
    offered = [*(choice.value for choice in question.choices), *question.moves, typed]
    return next(text for text in offered if text not in question.right)


def take(client, key, misses=0, **query):
    """Finish a drill, with its first few answers wrong."""
    page = start(client, key, **query)
    for number in range(len(page.context["marks"])):
        question = page.context["question"]
        text = wrong_answer(question) if number < misses else question.right[0]
        page = answer(client, page, text)
        if page.context["missed"]:
            page = client.get(page.request["PATH_INFO"], headers=AS_SCRIPT)
    return page


def a_try(player, at, step="countdown", right=1, asked=1, seconds=None, system="hilo"):
    setting = {"speed": 0, "decks": 1, "at_a_time": STEPS[step].at_a_time} if seconds else {}
    return CourseTry(
        player=player,
        token=f"{Random().getrandbits(64):x}",
        second=int(at.timestamp()),
        system=system,
        step=step,
        passed=right == asked,
        right=right,
        asked=asked,
        seconds=seconds,
        **setting,
    )


def weeks_of_work(player, end, days=21):
    """A learner who gets faster and surer, with luck, and rests every fifth day."""
    rng, tries = Random(3), []
    for day in (day for day in range(days) if day % 5 != 3):
        at, skill = end - timedelta(days - 1 - day), day / (days - 1)
        for step, slowest in [("countdown", 75), ("pairs", 60)] * 3:
            seconds = round(slowest * (1 - skill / 2) * rng.uniform(0.9, 1.25), 1)
            tries.append(
                a_try(player, at, step, int(rng.random() < 0.5 + 0.45 * skill), 1, seconds)
            )
        for step, asked in [("betting", 12), ("deviations", 18), ("practice", 70)]:
            right = sum(rng.random() < 0.7 + 0.27 * skill for _ in range(asked))
            tries.append(a_try(player, at, step, right, asked))
    CourseTry.objects.bulk_create(tries)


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
