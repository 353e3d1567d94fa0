"""Players at tables, who remember what was confirmed to them."""

import time

from tables.coach.sitting import SittingFigures
from tables.engine.inputs import Decision, Move
from tables.engine.log import read_bets, read_log
from tables.engine.side_bets import SIDE_BETS
from tests.faults.clients import Client, Group


class Sitter(Client):
    """Keeps one seat, and bets on several boxes and side bets where it may."""

    def __init__(self, player, crowd):
        super().__init__(player.session, crowd, player.name)
        self.player = player
        self.bets, self.decisions = [], []

    def path(self, server):
        return f"/ws/tables/{self.player.code}/"

    def pause(self):
        """Just under the limit on messages."""
        return 0.11 if self.is_bot else 0.06

    def refused(self, message):
        if message["code"] == "full":
            # A neighbour's bet took the free seat first.
            self.unanswered = None
        else:
            super().refused(message)

    def remember(self, command):
        if command["type"] == "bet":
            self.bets.append(command.get("boxes") or [{"amount": command["amount"]}])
        elif command["type"] in list(Move):
            self.decisions.append((command["round"], command["type"]))

    def choose(self):
        you = self.frame["you"]
        betting = ["take_back"] if self.group.last_round else ["bet", "start_again"]
        choices = [name for name in you["commands"] if name in [*Move, *betting]]
        if not choices:
            return None
        command = {"type": self.rng.choice(choices), "turn": you["turn"]}
        if command["type"] == "bet":
            return {**command, **self.choose_bets(you), "seed": f"{self.rng.getrandbits(32):x}"}
        return {**command, "round": self.frame["round"]}

    def choose_bets(self, you):
        step = self.frame["rules"]["bet_step"]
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
        assert self.frame["you"]["balance"] == balance == sum(entry[1] for entry in ledger)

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


class Crowd(Group):
    """Everyone at the tables."""

    def __init__(self, players, servers):
        super().__init__(servers)
        self.last_round = False
        self.clients = [Sitter(player, self) for player in players]

    def wait_for_moves(self, count):
        wanted = self.counts["confirmed"] + count
        self.wait(lambda: self.counts["confirmed"] >= wanted)

    def finish_rounds(self, site):
        """Stop betting, and play until no stake is left on any table."""
        self.last_round = True
        time.sleep(1)

        def is_over():
            versions = dict(site.query("SELECT code, version FROM tables_table"))
            return all(
                not sitter.unanswered
                and sitter.frame["version"] == versions[sitter.player.code]
                and sitter.frame["phase"] == "betting"
                and "take_back" not in sitter.frame["you"]["commands"]
                for sitter in self.clients
            )

        self.wait(is_over)
