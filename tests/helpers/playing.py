"""Playing through the real services, with the cards that a test needs."""

from datetime import timedelta
from random import getrandbits

from django.utils import timezone

from tables.accounts.models import Player
from tables.engine.boxes import parse_boxes
from tables.engine.cards import DECK, write_cards
from tables.engine.inputs import Move
from tables.engine.parsing import parse_cards
from tables.engine.rules import STRIP
from tables.engine.shoe import Shoe
from tables.history.grading.grader import Grader
from tables.play.bookkeeping.services import catch_up
from tables.play.live_table import LiveTable
from tables.play.models.tables import Table, TableKind
from tables.play.services import moves as play
from tables.play.services import seating
from tables.play.services.timeouts import TABLE_CLOCKS
from tables.strategy.charts import CHARTS
from tests.solved import chart_for

PASSWORD = "green felt 21"


def new_player(name, **fields):
    return Player.objects.create_user(name, password=PASSWORD, **fields)


def forget_tables():
    """Have every process read its tables afresh, after a test has changed rows by hand."""
    Table.objects.filter(closed_at=None).update(stamp=getrandbits(63))


def last_play(player):
    """The player's latest play, without waiting for a server's bookkeeper."""
    catch_up(player.pk)
    return player.plays.latest("pk")


def stacked(order, dealt, cards):
    """The order of a shoe, with `cards` moved up to be dealt next."""
    shoe = Shoe(order, dealt)
    for choice in parse_cards(cards):
        shoe.take(choice)
    return write_cards(shoe.cards)


class Game:
    """A table. Its first player is the host, and acts unless another is named."""

    def __init__(self, host, *guests, rules=STRIP, kind=TableKind.LINK):
        self.host = host
        self.code = seating.open_table(host=host, rules=rules, kind=kind).code
        for guest in guests:
            seating.sit_down(code=self.code, player=guest)

    @classmethod
    def of(cls, host):
        """The one table at which a player already sits."""
        game = cls.__new__(cls)
        game.host, game.code = host, host.seats.get().table.code
        return game

    @property
    def live(self):
        return LiveTable.load(self.code)

    @property
    def table(self):
        return Table.objects.get(code=self.code)

    @property
    def view(self):
        return self.live.game.view()

    def balance(self, player=None):
        return (player or self.host).bankrolls.get(currency=self.table.rules.currency).balance

    def command(self, player=None):
        player = player or self.host
        return {
            "code": self.code,
            "player_id": player.pk,
            "turn": self.live.sitter(player.pk).seat.turn,
        }

    def stack(self, cards):
        """Rig the shoe. It then no longer matches its seeds, which the audit will notice."""
        record = self.live.shoe
        record.order = stacked(record.shoe().cards or DECK * record.decks, record.dealt, cards)
        record.save(update_fields=["order"])
        forget_tables()
        return self

    def bet(self, amount=10, player=None, seed="seed"):
        play.place_bet(**self.command(player), amount=amount, seed=seed)
        catch_up()
        return self

    def bet_boxes(self, typed, player=None):
        """Bet as the command box would: `50 pairs 10 / 20`."""
        play.place_bet(**self.command(player), boxes=parse_boxes(typed), seed="seed")
        catch_up()
        return self

    def move(self, move, player=None, amount=None):
        play.decide(**self.command(player), move=Move(move), amount=amount)
        catch_up()
        return self

    def round(self, cards, *moves, bet=10):
        """Play the host's round, and return its record."""
        self.stack(cards).bet(bet)
        for move in moves:
            self.move(move)
        return self.live.record

    def run_to_the_end(self):
        """Stand, or decline what is offered, for everyone until the round is settled."""
        while self.live.in_play:
            self.stand_or_decline()
        return self

    def stand_or_decline(self):
        live = self.live
        sitter = live.awaited()[0]
        moves = live.game.moves(live.box_asked(sitter), sitter.bankroll.balance)
        return self.move("stand" if "stand" in moves else moves[-1], sitter.seat.player)

    def random_round(self, rng, bet=10):
        """Play a round for everyone seated from the true shoe, and return its record."""
        players = {seat.player_id: seat.player for seat in self.table.seats.all()}
        for player in players.values():
            if self.live.sitter(player.pk).bankroll.is_spent:
                play.start_again(**self.command(player))
            self.bet(bet if self.balance(player) >= bet else self.table.rules.min_bet, player)
        while (live := self.live).in_play:
            sitter = live.awaited()[0]
            moves = live.game.moves(live.box_asked(sitter), sitter.bankroll.balance)
            self.move(rng.choice(moves), players[sitter.seat.player_id])
        return live.record

    def bring_the_deadline(self):
        """Make the table overdue, for a server to find."""
        due = Table.objects.filter(code=self.code, deadline__isnull=False)
        assert due.update(deadline=timezone.now() - timedelta(seconds=1)), "no clock is running"

    def run_out_the_clock(self):
        self.bring_the_deadline()
        TABLE_CLOCKS.expire(self.code)
        catch_up()
        return self


def with_chart(rules):
    """Store the chart of some rules and bring it into memory, as a running server would have."""
    CHARTS.store(chart_for(rules))
    return CHARTS.ready(rules)


def grade_waiting():
    """Grade until no play is waiting, and say how many this call stored."""
    catch_up()
    grader = Grader()
    while grader.work():
        pass
    return grader.stored
