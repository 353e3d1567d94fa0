"""A counter who sits at the practice table, and knows only what its frames show."""

from fractions import Fraction
from math import floor

from tables.coach.cells import INSURANCE, Cell, Section
from tables.coach.count_range import CountScale
from tables.coach.counts import total_of
from tables.coach.ramps import Ramp, starter_ramp
from tables.coach.systems import HI_LO
from tables.engine.cards import Card, CardChoice, read_cards
from tables.engine.inputs import Move
from tables.engine.rules import STRIP
from tables.strategy.rules_form import rules_query
from tests.learning.counters import AS_SCRIPT, cache_strategy
from tests.solved import chart_for, indices_for

SETTINGS, EXAM = "/counting/practice/", "/counting/exam/"


def stack(shoe, text):
    """Bring some cards to the front of a shoe."""
    for card in read_cards(text):
        shoe.take(CardChoice(*card))
    shoe._dealt -= len(text.split())


def points(text):
    return [Card.from_code(code).points for code in text.split() if code != "XX"]


class PerfectCounter:
    """Its count is out by `slip`, which lasts until the shoe ends."""

    def __init__(self, rules, system, ramp=""):
        self.rules, self.system, self.rounds, self.slip = rules, system, {}, 0
        self.ramp = Ramp.parse(ramp) if ramp else starter_ramp(CountScale.of(system, rules.decks))
        self.indices = indices_for(rules, system).top(18)

    def watch(self, frame):
        if cards := frame.get("paid", frame)["cards"]:
            self.rounds[frame["round"]] = points(" ".join(" ".join(h) for h in cards.values()))
        if "A new shoe" in frame["notice"]:
            self.rounds, self.slip = {}, 0

    @property
    def seen(self):
        return [card for cards in self.rounds.values() for card in cards]

    @property
    def unseen(self):
        decks = self.rules.decks
        return tuple(decks * (16 if n == 10 else 4) - self.seen.count(n) for n in range(1, 11))

    @property
    def running(self):
        tags = self.system.tags
        start = (4 * sum(tags) + 12 * tags[9]) * (1 - self.rules.decks)
        return Fraction(start + sum(tags[card - 1] for card in self.seen) + self.slip)

    def count(self, *, to_bet=False):
        running, decks, tags = self.running, Fraction(sum(self.unseen), 52), self.system.tags
        if to_bet and self.system.counts_aces:
            running += Fraction(tags[0] - tags[9]) * (self.unseen[0] - 4 * decks)
        return floor(running / decks if self.system.is_balanced else running)

    def command(self, frame):
        you = frame["you"]
        if "aces" in you["status"]:
            return {"type": "count", "amount": self.seen.count(1)}
        if "count" in you["commands"]:
            return {"type": "count", "amount": f"{float(self.running):+g}"}
        if "bet" in you["commands"]:
            _, units, boxes = self.ramp.step(self.count(to_bet=True))
            if not units and "sit_out" in you["commands"]:
                return {"type": "sit_out"}
            amount = max(units, 1) * self.rules.min_bet
            return {"type": "bet", "amount": " / ".join([f"{amount:g}"] * boxes)}
        return {"type": "new_shoe" if "new_shoe" in you["commands"] else self.move(you).value}

    def move(self, you):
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
        move = self.indices.move(chart_for(self.rules), cell, asked, self.count())
        return move if move in moves else Move.PLAY_ON


class Visit:
    """A practice or an exam with a known seed, and every frame that it has shown."""

    def __init__(self, client, rules=STRIP, system=HI_LO, ramp="", *, at=SETTINGS, seed=1, **sent):
        cache_strategy(rules, system)
        query = rules_query(rules) | {"count": str(system), "ramp": ramp}
        self.client, self.at, self.table = client, at, f"{at}table/"
        assert client.post(at, sent, query_params=query).url == self.table
        if seed is not None:
            session = client.session
            session["exam_table" if at == EXAM else "practice_table"]["shoe"][0] = seed
            session.modified = True
            session.save()
        self.counter, self.frames = PerfectCounter(rules, system, ramp), []
        self.show(client.get(self.table, headers=AS_SCRIPT).json()["frame"])

    @property
    def frame(self):
        return self.frames[-1]

    @property
    def commands(self):
        return self.frame["you"]["commands"]

    def show(self, frame):
        self.frames.append(frame)
        self.counter.watch(frame)

    def post(self, turn, **command):
        return self.client.post(self.table, {"turn": turn, **command}, headers=AS_SCRIPT).json()

    def send(self, **command):
        """The frame that answers a command, or else its refusal."""
        step = self.post(self.frame["you"]["turn"], **command)
        if "frame" in step:
            self.show(step["frame"])
        return step.get("frame", step)

    def play(self, until="new_shoe", slip=lambda command: command):
        """Answer until a command is offered, or none is."""
        while self.commands and until not in self.commands:
            answer = self.send(**slip(self.counter.command(self.frame)))
            assert answer["type"] == "table", answer
        return self

    def play_shoes(self, shoes, slip=lambda command: command):
        for _ in range(shoes):
            self.play(slip=slip).send(type="new_shoe")
        return self

    def finish(self):
        table = self.frame["round"].partition("-")[0]
        return self.client.post(f"{SETTINGS}finish/", {"turn": f"{table}-end"}, follow=True)

    def report(self):
        return self.client.get(f"{self.at}report/").context["report"]
