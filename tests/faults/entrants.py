"""Bots who play live tournaments through any fault, and remember what was confirmed."""

import json
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from tables.engine.inputs import Decision, Move
from tables.engine.log import read_log
from tests.helpers.sockets import handshake
from tests.server import wait_until
from tests.tournaments.sockets import open_rooms

PLAYERS = 5
PAUSE_SECONDS = 0.25
# No clock may run out on a bot, so only its own command ends a turn in which it is asked.
SETTINGS = {
    "hands": 50,
    # So small that every bot is soon out of chips.
    "stack": 60,
    "allows_rebuys": True,
    "bet_seconds": 30_000,
    "decision_seconds": 30_000,
    "result_seconds": 0,
}
ANSWERS = ["bet", "rebuy", *Move]
ORGANISING = ["start", "next_hand"]


class Entrant:
    """Plays one tournament after another, at random. The first is also their organiser."""

    def __init__(self, player_id, session, room):
        self.player_id, self.session, self.room = player_id, session, room
        self.rng = random.Random(player_id)
        self.codes = list(room.codes)
        self.frame = self.unanswered = None
        self.confirmed = []
        self.counts = Counter()

    def run(self):
        while self.codes and not self.room.gone.is_set():
            address = self.rng.choice(self.room.servers).url
            arguments = handshake(address, f"/ws/tournaments/{self.codes[0]}/", self.session)
            with suppress(OSError, WebSocketException), connect(**arguments) as socket:
                self.play(socket)
            time.sleep(0.1)

    def play(self, socket):
        in_doubt = self.unanswered
        self.read(socket.recv(30))
        if in_doubt:
            # Saved or not, it is sent again, and must count exactly once.
            self.counts["unsaved in flight" if self.unanswered else "saved in flight"] += 1
            socket.send(json.dumps(in_doubt))
        while not self.room.gone.is_set():
            if self.frame and self.frame["tournament"]["stage"] == "ended":
                self.codes, self.frame = self.codes[1:], None
                return
            if not self.unanswered and (command := self.choose()):
                self.unanswered = command
                time.sleep(self.rng.uniform(0.06, PAUSE_SECONDS))
                socket.send(json.dumps(command))
            with suppress(TimeoutError):
                if self.read(socket.recv(0.2)) == "refusal" and self.unanswered:
                    time.sleep(0.2)
                    socket.send(json.dumps(self.unanswered))

    def read(self, text):
        message = json.loads(text)
        if message["type"] == "refusal":
            assert "database" in message["text"], message
            self.counts["refused in an outage"] += 1
        elif message["type"] == "table":
            self.see(message)
        return message["type"]

    def see(self, frame):
        assert not self.frame or frame["version"] >= self.frame["version"], "a change was lost"
        self.frame, command = frame, self.unanswered
        if command and frame["you"]["turn"] != command["turn"]:
            self.unanswered = None
            self.counts["confirmed"] += 1
            self.counts["rebuys"] += command["type"] == "rebuy"
            if command["type"] in ANSWERS:
                what = command["amount"] if command["type"] == "bet" else command["type"]
                self.confirmed.append((self.codes[0], command["hand"], what))

    def choose(self):
        if not self.frame or self.room.is_stopping:
            return None
        you, hand = self.frame["you"], self.frame["tournament"]["hand"]
        choices = [name for name in you["commands"] if name in ANSWERS + ORGANISING]
        if self.frame["tournament"]["stage"] == "result":
            # The organiser can end this turn too, so a new one would not confirm a rebuy.
            choices = [name for name in choices if name != "rebuy"]
        if not choices:
            return None
        command = {"type": self.rng.choice(choices), "turn": you["turn"], "hand": hand}
        amount = min(self.rng.randint(10, 99), you["balance"])
        return command | ({"amount": amount} if "bet" in choices else {})

    def check_against(self, site):
        """All that was confirmed is stored, once and in order, and nothing else is."""
        hands = site.query(
            "SELECT code, number, bet, log FROM tournaments_playedhand h"
            " JOIN tournaments_entry e ON e.id = h.entry_id"
            " JOIN tournaments_tournament t ON t.id = h.tournament_id"
            f" WHERE player_id = {self.player_id} ORDER BY t.id, number"
        )
        entries = site.query(
            "SELECT code, rebuys_text FROM tournaments_entry e"
            " JOIN tournaments_tournament t ON t.id = e.tournament_id"
            f" WHERE player_id = {self.player_id}"
        )
        stored = [(code, int(hand), "rebuy") for code, text in entries for hand in text.split()]
        stored += [
            (code, number, what)
            for code, number, bet, log in hands
            for what in [bet, *(e.move for e in read_log(log) if isinstance(e, Decision))]
        ]
        stored.sort(key=lambda done: (self.room.codes.index(done[0]), done[1]))
        assert self.confirmed, "it never played"
        assert stored == self.confirmed, (len(stored), len(self.confirmed))


class Entrants:
    """A room that plays until the `with` block ends, and then checks that nothing was lost."""

    def __init__(self, site, servers, faults):
        opened = open_rooms(site.env, 2 + faults // 3, PLAYERS, **SETTINGS)
        self.site, self.servers, self.codes = site, servers, opened["codes"]
        self.gone, self.is_stopping = threading.Event(), False
        self.bots = [Entrant(*login, self) for login in opened["logins"]]
        self._threads = ThreadPoolExecutor(PLAYERS)

    def wait(self, condition):
        def is_met():
            for run in self._runs:
                assert not run.done(), run.result() or "the bots ran out of tournaments"
            return condition()

        wait_until(is_met, 90)

    def __enter__(self):
        self._runs = [self._threads.submit(bot.run) for bot in self.bots]
        return self

    def __exit__(self, error, *_):
        try:
            if not error:
                self._finish()
        finally:
            self.gone.set()
            self._threads.shutdown()

    def _finish(self):
        before = {bot: len(bot.confirmed) for bot in self.bots}
        self.wait(lambda: all(len(bot.confirmed) > before[bot] + 1 for bot in self.bots))
        self.is_stopping = True
        time.sleep(1)
        self.wait(lambda: not any(bot.unanswered for bot in self.bots))
        ungraded = "SELECT id FROM tournaments_playedhand WHERE net IS NOT NULL AND cost IS NULL"
        self.wait(lambda: not self.site.query(ungraded))
        for bot in self.bots:
            bot.check_against(self.site)
        [(hands,)] = self.site.query("SELECT sum(hands_done) FROM tournaments_tournament")
        counts = sum((bot.counts for bot in self.bots), Counter())
        print(f"\ntournaments: {hands} hands, commands {dict(counts)}, none lost")
