"""Tournaments played through the real services, from seeds whose first hand is known."""

import json
import secrets
from dataclasses import replace
from datetime import timedelta

from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from tables.accounts.models import Player
from tables.engine.inputs import Move
from tables.engine.money import Currency
from tables.engine.rules import STRIP
from tables.tournaments.frames.player import read_frames
from tables.tournaments.models import Kind, Tournament, TournamentStage
from tables.tournaments.services import grading, joining, organising, play
from tables.tournaments.services.daily import self_paced
from tables.tournaments.services.dealer import TOURNAMENT_CLOCKS
from tests.helpers.sockets import session_of

# With six decks: the player's cards, the up card, the hole card, then each side's draws.
SIXTEEN = 885  # 6D 10D, KS, 9H. The player draws 5H. Hand 2 is 10D KC, 6D, 5H.
BUST = 5242  # 6S 10S, 6H, QH. The player draws JH, and the dealer 4S.
BLACKJACK = 508  # 10H 6H, AS, QC.
ACE = 5470  # KC 6D, AH, 2C. The player draws KS, and the dealer AD JC QH.
EIGHTS = 1666  # 8H 8S, 6S, 10S. The player draws 2D 7C 3H, and the dealer 4C.
ELEVEN = 446  # 5D 6S, 10H, QH.
EIGHTS_AGAINST_TEN = 438  # 8D 8C, QC, 6C.


def live(seed=SIXTEEN, rules=STRIP, **settings):
    tournament = Tournament(
        **{"name": "Quiz night", "hands": 3, "stack": 1000, **settings},
        kind=Kind.LIVE,
        server_seed=f"{seed:064x}",
    )
    tournament.rules = replace(rules, currency=Currency.CHIPS, min_bet=10, max_bet=500, bet_step=1)
    return tournament


def homework(seed=SIXTEEN, hands=2, rules=STRIP):
    closes = timezone.now() + timedelta(days=1)
    settings = {"name": "Homework", "kind": Kind.HOMEWORK, "server_seed": f"{seed:064x}"}
    return self_paced(rules, hands=hands, closes=closes, **settings)


SLOW = {"bet_seconds": 3000, "decision_seconds": 3000, "result_seconds": 0}


def sweep_clocks():
    for code in TOURNAMENT_CLOCKS.overdue():
        TOURNAMENT_CLOCKS.expire(code)


class Event:
    """A stored tournament, and the players who have joined it."""

    def __init__(self, tournament, organiser=None, *players):
        if organiser:
            organising.create(tournament, organiser)
        self.code, self.organiser, self.players = tournament.code, organiser, []
        self.url = tournament.get_absolute_url()
        self.join(*players)

    @property
    def tournament(self):
        return Tournament.objects.get(code=self.code)

    @property
    def stage(self):
        return self.tournament.stage

    def entry(self, player):
        return self.tournament.entry_of(player.pk)

    def each(self, field):
        return [getattr(self.entry(player), field) for player in self.players]

    def frame(self, player):
        return read_frames(self.code, [player.pk])[player.pk]

    def join(self, *players):
        for player in players:
            joining.join(code=self.code, player=player)
        self.players += players
        return self

    def organise(self, name, **arguments):
        getattr(organising, name)(code=self.code, player_id=self.organiser.pk, **arguments)
        return self

    def start(self):
        return self.organise("start")

    def next_hand(self):
        return self.organise("next_hand", hand=self.tournament.hand)

    def command(self, player):
        turn = self.tournament.turn_of(self.entry(player))
        return {"code": self.code, "player_id": player.pk, "turn": turn}

    def bet(self, *amounts):
        """Bet for the players in the order in which they joined. None places no bet."""
        for player, amount in zip(self.players, amounts, strict=False):
            if amount:
                play.place_bet(**self.command(player), amount=amount)
        return self

    def rebuy(self, *players):
        for player in players:
            play.rebuy(**self.command(player))
        return self

    def move(self, player, *moves):
        for move in moves:
            play.decide(**self.command(player), move=Move(move))
        return self

    def moves(self, *moves):
        for player, move in zip(self.players, moves, strict=False):
            self.move(player, *move.split())
        return self

    def run_out_the_clock(self):
        running = Tournament.objects.filter(code=self.code, deadline__isnull=False)
        assert running.update(deadline=timezone.now() - timedelta(seconds=1)), "no clock is running"
        sweep_clocks()
        return self

    def time_out_the_hand(self):
        while self.stage != TournamentStage.RESULT:
            self.run_out_the_clock()
        return self

    def grade(self):
        while grading.grade_batch(Tournament.objects.get(code=self.code)):
            pass
        return self

    def finish(self, player, choose=lambda moves: "stand"):
        """Play out a self-paced attempt, declining any insurance."""
        while commands := self.frame(player)["you"]["commands"]:
            if "next_hand" in commands:
                play.next_hand(**self.command(player))
            else:
                self.move(player, "decline" if "decline" in commands else choose(commands))
        return self.grade()


def print_rooms(count, players, **settings):
    """In a site's own process: open live tournaments, and print their codes and logins.

    The same players are in each, and the first of them is the organiser.
    """
    call_command("migrate", verbosity=0)
    with transaction.atomic():
        people = [Player.objects.create_user(f"p{secrets.token_hex(4)}") for _ in range(players)]
        rooms = [live(SIXTEEN + n, organiser=people[0], **settings) for n in range(count)]
        for room in rooms:
            organising.seal(room).save()
            Event(room, None, *people)
        logins = [(player.pk, session_of(player)) for player in people]
    print(json.dumps({"codes": [room.code for room in rooms], "logins": logins}))
