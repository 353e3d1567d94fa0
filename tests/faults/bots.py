"""Players on real websockets, who reconnect as a browser does and remember what was confirmed."""

import json
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from tables.coach.sitting import SittingFigures
from tables.engine.inputs import Decision, Move
from tables.engine.log import read_bets, read_log
from tables.engine.side_bets import SIDE_BETS
from tests.helpers.sockets import handshake
from tests.server import wait_until

PAUSE_SECONDS = 0.06  # Just under a player's limit on messages.


class Bot:
    """Plays at random. No clock may run out on it, so only its own command ends its turn."""

    def __init__(self, player, servers, crowd):
        self.player, self.servers, self.crowd = player, servers, crowd
        self.rng = random.Random(player.name)
        self.table = None
        self.unanswered = None
        self.bets, self.decisions = [], []
        self.counts = Counter()

    def run(self):
        while not self.crowd.gone.is_set():
            address = self.rng.choice(self.servers).url
            arguments = handshake(address, f"/ws/tables/{self.player.code}/", self.player.session)
            with suppress(OSError, WebSocketException), connect(**arguments) as socket:
                self.play(socket)
            time.sleep(0.1)

    def play(self, socket):
        in_doubt = self.unanswered
        self.read(socket.recv(30), greeting=True)
        if in_doubt:
            # Saved or not, it is sent again, and must count exactly once.
            self.counts["unsaved in flight" if self.unanswered else "saved in flight"] += 1
            socket.send(json.dumps(in_doubt))
        while not self.crowd.gone.is_set():
            if not self.unanswered and (command := self.choose()):
                time.sleep(PAUSE_SECONDS)
                self.unanswered = command
                socket.send(json.dumps(command))
            with suppress(TimeoutError):
                if self.read(socket.recv(0.2)) == "refusal" and self.unanswered:
                    time.sleep(0.2)
                    socket.send(json.dumps(self.unanswered))

    def read(self, text, greeting=False):
        message = json.loads(text)
        if message["type"] == "refusal" and message["code"] == "full":
            # A neighbour's bet took the free seat first.
            self.unanswered = None
        elif message["type"] == "refusal":
            assert "database" in message["text"], message
            self.counts["refused in an outage"] += 1
        elif message["type"] == "table":
            self.see(message, greeting)
        return message["type"]

    def see(self, table, greeting):
        if self.table and table["version"] < self.table["version"]:
            assert not greeting, f"{self.player.name} saw a change that has since been lost"
            raise AssertionError("a socket was sent an older table")
        self.table, command = table, self.unanswered
        if command and table["you"]["turn"] != command["turn"]:
            self.unanswered = None
            self.counts["confirmed"] += 1
            if command["type"] == "bet":
                self.bets.append(command.get("boxes") or [{"amount": command["amount"]}])
            elif command["type"] in list(Move):
                self.decisions.append((command["round"], command["type"]))

    def choose(self):
        if not self.table:
            return None
        you = self.table["you"]
        betting = ["take_back"] if self.crowd.last_round else ["bet", "start_again"]
        choices = [name for name in you["commands"] if name in [*Move, *betting]]
        if not choices:
            return None
        command = {"type": self.rng.choice(choices), "turn": you["turn"]}
        if command["type"] == "bet":
            return {**command, **self.choose_bets(you), "seed": f"{self.rng.getrandbits(32):x}"}
        return {**command, "round": self.table["round"]}

    def choose_bets(self, you):
        step = self.table["rules"]["bet_step"]
        amount = min(self.rng.choice([10, 20, 50]), you["balance"] // step * step)
        if not you["side_bets"] or you["balance"] < 300 or self.rng.random() < 0.3:
            return {"amount": amount}
        boxes = [
            {"amount": amount, **{key: self.rng.choice([0, 10]) for key in you["side_bets"]}}
            for _ in range(self.rng.randint(1, len(you["open_boxes"])))
        ]
        return {"boxes": boxes}

    def check_against(self, site):
        """All that was confirmed is stored, once and in order, and nothing else is."""
        [(seat, table, bankroll, balance)] = site.query(
            "SELECT number, table_id, b.id, balance FROM tables_seat s"
            " JOIN tables_bankroll b ON b.id = s.bankroll_id"
            f" JOIN tables_player p ON p.id = s.player_id WHERE username = '{self.player.name}'"
        )
        at_table = f"FROM tables_roundrecord WHERE table_id = {table} ORDER BY id"
        stored = site.query(f"SELECT id, bets_text, log {at_table}")
        boxes = {
            round_id: [bet.seat for bet in read_bets(bets) if bet.owner == seat]
            for round_id, bets, _ in stored
        }
        assert self.decisions == [
            (round_id, entry.move)
            for round_id, _, log in stored
            for entry in read_log(log)
            if isinstance(entry, Decision) and entry.seat in boxes[round_id]
        ]
        ledger = site.query(
            "SELECT kind, amount, round_id FROM tables_ledgerentry"
            f" WHERE bankroll_id = {bankroll} ORDER BY id"
        )
        staked = [sum(box["amount"] for box in bets) for bets in self.bets]
        assert staked == [-amount for kind, amount, _ in ledger if kind == "bet"]
        on_sides = [sum(box.get(key, 0) for box in bets for key in SIDE_BETS) for bets in self.bets]
        assert [*filter(None, on_sides)] == [-n for kind, n, _ in ledger if kind == "side_bet"]
        paid = [(kind, pk) for kind, _, pk in ledger if kind in ("side_paid", "payout")]
        assert len(paid) == len(set(paid))
        assert self.table["you"]["balance"] == balance == sum(entry[1] for entry in ledger)

        # The bookkeeper has counted each round once, in the history and in the sitting.
        taken_back = {round_id for kind, _, round_id in ledger if kind == "refund"}
        rounds = [pk for kind, _, pk in ledger if kind == "bet" and pk not in taken_back]
        owner = f"player_id = (SELECT player_id FROM tables_bankroll WHERE id = {bankroll})"
        plays = site.query(f"SELECT round_id, net FROM tables_play WHERE {owner} ORDER BY number")
        assert [round_id for round_id, _ in plays] == [pk for pk in rounds for _ in boxes[pk]]
        [(figures,)] = site.query(f"SELECT figures_json FROM tables_sitting WHERE {owner}")
        sitting = SittingFigures.from_text(figures)
        assert (sitting.rounds, sitting.net) == (len(rounds), sum(net for _, net in plays))
        sides = [n for kind, n, pk in ledger if kind.startswith("side_") and pk not in taken_back]
        assert sitting.sides.net == sum(sides)


class Crowd:
    """Bots who play, each through any of some servers, until the `with` block ends."""

    def __init__(self, players, servers):
        self.gone, self.last_round = threading.Event(), False
        self.bots = [Bot(player, servers, self) for player in players]
        self._threads = ThreadPoolExecutor(len(players))

    @property
    def counts(self):
        return sum((Counter(dict(bot.counts)) for bot in self.bots), Counter())

    def wait(self, condition):
        def is_met():
            for run in self._runs:
                assert not run.done(), run.result()
            return condition()

        wait_until(is_met, 90)

    def wait_for_moves(self, count):
        wanted = self.counts["confirmed"] + count
        self.wait(lambda: self.counts["confirmed"] >= wanted)

    def wait_for_everyone(self):
        """Until every bot has moved again, and so every table is going."""
        before = {bot: bot.counts["confirmed"] for bot in self.bots}
        self.wait(lambda: all(bot.counts["confirmed"] > before[bot] for bot in self.bots))

    def finish_rounds(self, site):
        """Stop betting, and play until no stake is left on any table."""
        self.last_round = True
        time.sleep(1)

        def is_over():
            versions = dict(site.query("SELECT code, version FROM tables_table"))
            return all(
                not bot.unanswered
                and bot.table["version"] == versions[bot.player.code]
                and bot.table["phase"] == "betting"
                and "take_back" not in bot.table["you"]["commands"]
                for bot in self.bots
            )

        self.wait(is_over)

    def __enter__(self):
        self._runs = [self._threads.submit(bot.run) for bot in self.bots]
        return self

    def __exit__(self, *error):
        self.gone.set()
        for run in self._runs:
            run.result()
        self._threads.shutdown()
