"""A class whose pupils, and one pupil's bot, begin and play homework through any fault."""

import csv
import io
from secrets import token_hex

from tests.faults.clients import inside
from tests.faults.entrants import Entrant, Entrants
from tests.helpers.sockets import bearer
from tests.hosting.sites import fetch, post

UNAVAILABLE = 503


class Pupil(Entrant):
    """Plays one assignment after another. It begins each by its page, or as a bot by its route."""

    def __init__(self, player_id, login, group):
        super().__init__(player_id, login, group)
        self.begun, self.once = set(), token_hex()

    def path(self, server):
        if self.codes[0] not in self.begun:
            self.begin(server, self.codes[0])
        return super().path(server)

    def begin(self, server, code):
        """Ask to begin. After a fault the very same request is sent again."""
        if self.is_bot:
            reply = fetch(
                server, f"/api/tournaments/{code}/join/", method="POST", **bearer(self.login)
            )
        else:
            reply = post(server, f"{self.group.pages[code]}start/", {"once": self.once}, self.login)
        if reply.status == UNAVAILABLE:
            raise ConnectionError
        assert code in (reply.text if self.is_bot else reply.headers["Location"]), reply.text
        self.begun.add(code)
        self.once = token_hex()

    def is_over(self):
        return self.frame["tournament"]["over"]

    def bets_in(self, bet):
        """Homework places each bet itself."""
        return []


class Homework(Entrants):
    """Also checks that the teacher's grid says what each pupil was last told."""

    def __init__(self, site, servers, faults):
        made = inside(site, "set_homework", 4 + faults // 2)
        self.pages, self.club, self.teacher = made["pages"], made["club"], made["teacher"]
        super().__init__(site, servers, list(self.pages))
        self.clients = [Pupil(*login, self) for login in made["logins"]]

    def finish(self):
        self.wait(lambda: all(pupil.endings for pupil in self.clients))
        super().finish()

    def report(self):
        cookie = f"sessionid={self.teacher}"
        grid = fetch(self.servers[0], f"{self.club}progress.csv", Cookie=cookie).text
        rows = [row for row in csv.DictReader(io.StringIO(grid)) if row["role"] == "member"]
        for row, pupil in zip(rows, self.clients, strict=True):
            scores = [int(score) for title, score in row.items() if "right of" in title and score]
            told = [ending["hands_right"] for ending in pupil.endings]
            # The last assignment may have been finished since the pupil stopped looking.
            assert scores[: len(told)] == told
            assert len(scores) - len(told) in (0, 1)
        done = sum(len(pupil.endings) for pupil in self.clients)
        print(f"\nhomework: {self.hands_played()} hands, {done} marks, {dict(self.counts)}")

    def hands_played(self):
        [(hands,)] = self.site.query(
            "SELECT sum(hands_played) FROM tournaments_entry e"
            " JOIN clubs_assignment a ON a.tournament_id = e.tournament_id"
        )
        return hands
