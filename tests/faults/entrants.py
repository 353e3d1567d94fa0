"""Players in tournaments, who remember what was confirmed to them."""

import time

from tables.engine.inputs import Decision, Move
from tables.engine.log import read_log
from tests.faults.clients import Client, Group
from tests.tournaments.sockets import open_rooms

PLAYERS = 5
SETTINGS = {
    "hands": 50,
    # So small that everyone is soon out of chips.
    "stack": 60,
    "allows_rebuys": True,
    "bet_seconds": 30_000,
    "decision_seconds": 30_000,
    "result_seconds": 0,
}
ANSWERS = ["bet", "rebuy", *Move]
GOING_ON = ["start", "next_hand"]


class Entrant(Client):
    """Plays one tournament after another."""

    def __init__(self, player_id, login, group):
        super().__init__(login, group, player_id)
        self.player_id, self.codes = player_id, list(group.codes)
        self.confirmed, self.endings = [], []

    def path(self, server):
        return f"/ws/tournaments/{self.codes[0]}/"

    def pause(self):
        return self.rng.uniform(0.06, 0.25)

    def is_over(self):
        return self.frame["tournament"]["stage"] == "ended"

    def moves_on(self):
        if not (self.frame and self.is_over()):
            return False
        self.endings.append(self.frame["tournament"])
        self.codes, self.frame = self.codes[1:], None
        assert self.codes, "it ran out of tournaments"
        return True

    def remember(self, command):
        self.counts["rebuys"] += command["type"] == "rebuy"
        if command["type"] in ANSWERS:
            what = command["amount"] if command["type"] == "bet" else command["type"]
            self.confirmed.append((self.codes[0], command["hand"], what))

    def bets_in(self, bet):
        """What it must have sent, for a hand that is stored with this bet."""
        return [bet]

    def choose(self):
        if self.group.is_stopping:
            return None
        you, hand = self.frame["you"], self.frame["tournament"]["hand"]
        choices = [name for name in you["commands"] if name in ANSWERS + GOING_ON]
        if self.frame["tournament"]["stage"] == "result":
            # The organiser can end this turn too, so a new one would not confirm a rebuy.
            choices = [name for name in choices if name != "rebuy"]
        if not choices:
            return None
        command = {"type": self.rng.choice(choices), "turn": you["turn"], "hand": hand}
        if "bet" in choices:
            command["amount"] = min(self.rng.randint(10, 99), you["balance"])
        return command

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
            for what in [
                *self.bets_in(bet),
                *(e.move for e in read_log(log) if isinstance(e, Decision)),
            ]
        ]
        stored.sort(key=lambda done: (self.group.codes.index(done[0]), done[1]))
        assert self.confirmed, "it never played"
        assert stored == self.confirmed, (len(stored), len(self.confirmed))


class Entrants(Group):
    """Players who go through some tournaments in order, and then check that nothing was lost."""

    def __init__(self, site, servers, codes):
        super().__init__(servers)
        self.site, self.codes, self.is_stopping = site, codes, False

    def finish(self):
        self.wait_for_everyone(moves=3)
        self.is_stopping = True
        time.sleep(1)
        self.wait(lambda: not any(entrant.unanswered for entrant in self.clients))
        ungraded = (
            "SELECT h.id FROM tournaments_playedhand h"
            " JOIN tournaments_tournament t ON t.id = h.tournament_id"
            f" WHERE net IS NOT NULL AND cost IS NULL AND code IN {tuple(self.codes)}"
        )
        self.wait(lambda: not self.site.query(ungraded))
        for entrant in self.clients:
            entrant.check_against(self.site)
        self.report()


class Room(Entrants):
    """The players of live tournaments. The first is also their organiser."""

    def __init__(self, site, servers, faults):
        opened = open_rooms(site.env, 2 + faults // 3, PLAYERS, **SETTINGS)
        super().__init__(site, servers, opened["codes"])
        self.clients = [Entrant(*login, self) for login in opened["logins"]]

    def report(self):
        [(hands,)] = self.site.query("SELECT sum(hands_done) FROM tournaments_tournament")
        print(f"\nlive tournaments: {hands} hands, {dict(self.counts)}")
