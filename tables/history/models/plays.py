"""A box's part in a settled round: its hands, side bets, decisions and marks, and links to it."""

from collections.abc import Iterable
from enum import IntFlag
from functools import lru_cache
from typing import NamedTuple

from django.db import models
from django.urls import reverse

from tables.bank.models import CURRENCIES
from tables.coach.cells import Cell, Section
from tables.common.rows import unsaved
from tables.engine.cards import Card, Total, read_cards
from tables.engine.inputs import Decider, Decision, Input, Move
from tables.engine.outcomes import Outcome
from tables.engine.rules import CUSTOM, rules_name
from tables.engine.side_bets import SIDE_BETS
from tables.engine.view import HandView, RoundView, SeatView, SideView
from tables.play.models.rounds import RoundRecord


class SettledHand(NamedTuple):
    """A settled hand. Its stored form is `8S 3H KD:40:win:40:1`."""

    cards: str
    stake: int
    outcome: Outcome
    net: int
    doubled: bool

    def __str__(self) -> str:
        """The stored form."""
        return f"{self.cards}:{self.stake}:{self.outcome}:{self.net}:{self.doubled:d}"

    @staticmethod
    def of(hand: HandView) -> "SettledHand":
        """A hand of a settled round."""
        assert hand.outcome is not None
        return SettledHand(str(hand), hand.stake, hand.outcome, hand.net, hand.doubled)

    @staticmethod
    def read(text: str) -> "SettledHand":
        """Read back the stored form."""
        cards, stake, outcome, net, doubled = text.split(":")
        return SettledHand(cards, int(stake), Outcome(outcome), int(net), doubled == "1")

    @property
    def total(self) -> Total:
        """What the cards came to."""
        return Total.of(read_cards(self.cards))


class SettledSideBet(NamedTuple):
    """A side bet, and any line that it won by. Its stored form is `pairs:10:60:Mixed pair`."""

    key: str
    stake: int
    net: int
    line: str | None

    def __str__(self) -> str:
        """The stored form."""
        return f"{self.key}:{self.stake}:{self.net}:{self.line or ''}"

    @staticmethod
    def of(side: SideView) -> "SettledSideBet":
        """A side bet that has been decided."""
        return SettledSideBet(side.key, side.stake, side.net, side.line)

    @staticmethod
    def read(text: str) -> "SettledSideBet":
        """Read back the stored form. Anything else is a ValueError."""
        key, stake, net, line = text.split(":", 3)
        if key not in SIDE_BETS:
            raise ValueError(f"There is no side bet {key!r}.")
        return SettledSideBet(key, int(stake), int(net), line or None)

    @property
    def name(self) -> str:
        """What players call it."""
        return SIDE_BETS[self.key].name


class PlayedMove(NamedTuple):
    """A decision. Its stored form is `stand:clock:0`."""

    move: Move
    by: Decider
    hinted: bool

    def __str__(self) -> str:
        """The stored form."""
        return f"{self.move}:{self.by}:{self.hinted:d}"

    @staticmethod
    def read(text: str) -> "PlayedMove":
        """Read back the stored form."""
        move, by, hinted = text.split(":")
        return PlayedMove(Move(move), Decider(by), hinted == "1")


class Mark(IntFlag):
    """Something that happened in a play. The values are stored."""

    WIN = 1 << 0
    PUSH = 1 << 1
    LOSS = 1 << 2
    BLACKJACK = 1 << 3
    BUST = 1 << 4
    DEALER_BLACKJACK = 1 << 5
    HIT = 1 << 6
    STAND = 1 << 7
    DOUBLE = 1 << 8
    SPLIT = 1 << 9
    INSURE = 1 << 10
    DECLINE = 1 << 11
    SURRENDER = 1 << 12
    HINTED = 1 << 13
    CLOCK = 1 << 14
    PLAY_ON = 1 << 15
    SIDE_BET = 1 << 16


_OUTCOME_MARKS = {
    Outcome.BLACKJACK: Mark.WIN,
    Outcome.WIN: Mark.WIN,
    Outcome.PUSH: Mark.PUSH,
    Outcome.LOSS: Mark.LOSS,
    Outcome.BUST: Mark.LOSS | Mark.BUST,
    Outcome.SURRENDER: Mark.LOSS,
}


@lru_cache(maxsize=4096)
def marks_of(
    outcomes: Iterable[Outcome],
    moves: Iterable[PlayedMove],
    blackjack: bool,
    dealer_blackjack: bool,
) -> int:
    """Every mark that a play earns. Flags are slow to combine, and the same few plays recur."""
    marks = Mark.BLACKJACK * blackjack | Mark.DEALER_BLACKJACK * dealer_blackjack
    for outcome in outcomes:
        marks |= _OUTCOME_MARKS[outcome]
    for move, by, hinted in moves:
        marks |= Mark[move.name] | Mark.HINTED * hinted | Mark.CLOCK * (by is Decider.CLOCK)
    return int(marks)


def starting_cell(view: RoundView, seat: SeatView) -> Cell | None:
    """A seat's first two cards against the up card, unless the shoe ran out in the deal."""
    if view.up_card is None:
        return None
    first = seat.hands[0].face_up
    # A split parts the first two cards, but only cards of one value are split.
    cards: tuple[Card, ...] = first[:1] * 2 if seat.hands[0].from_split else first[:2]
    if cards[0].points == cards[1].points:
        return Cell(Section.PAIR, cards[0].points, view.up_card.points)
    points, soft = Total.of(cards)
    return Cell(Section.SOFT if soft else Section.HARD, points, view.up_card.points)


class Play(models.Model):
    """One box's result. It loses its player when their account is deleted.

    `staked` and `net` include its side bets. A player's boxes in a round share one `balance`.
    """

    round = models.ForeignKey("RoundRecord", models.PROTECT, related_name="plays", db_index=False)
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        "Player", models.SET_NULL, null=True, related_name="plays", db_index=False
    )
    rules_key = models.CharField("rules", max_length=10)
    currency = models.CharField(max_length=10, choices=CURRENCIES)
    bet = models.PositiveBigIntegerField("first bet")
    staked = models.PositiveBigIntegerField()
    net = models.BigIntegerField()
    balance = models.PositiveBigIntegerField("balance after")
    ended_at = models.DateTimeField()
    is_graded = models.BooleanField(default=False)
    number = models.PositiveBigIntegerField(
        default=0, help_text="Its place among the player's plays in this currency, from 0."
    )
    hands_text = models.TextField(default="", editable=False)
    moves_text = models.TextField(default="", editable=False)
    dealer_cards = models.TextField(default="")
    insurance = models.PositiveBigIntegerField(default=0)
    insurance_net = models.BigIntegerField(default=0)
    marks = models.PositiveIntegerField(default=0, editable=False)
    cell = models.CharField("starting hand", max_length=12, default="")
    box = models.PositiveSmallIntegerField(
        default=0, help_text="Its place among the player's boxes in the round, from 0 at the left."
    )
    boxes = models.PositiveSmallIntegerField("number of boxes", default=1)
    others_net = models.BigIntegerField("net of the other boxes", default=0)
    sides_text = models.TextField("list of side bets", default="", editable=False)
    side_staked = models.PositiveBigIntegerField("stake on side bets", default=0)
    side_net = models.BigIntegerField("net of side bets", default=0)
    side_cost = models.FloatField(
        "cost of side bets", default=0, help_text="On average, for the cards that were left."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "seat"], name="one_settlement"),
            models.UniqueConstraint(fields=["player", "currency", "number"], name="plays_in_order"),
        ]
        indexes = [
            models.Index(fields=["player", "id"], name="plays_by_player"),
            models.Index(
                fields=["player", "id"], condition=models.Q(is_graded=False), name="plays_to_grade"
            ),
            models.Index(fields=["player", "currency", "ended_at"], name="plays_by_time"),
            models.Index(fields=["player", "rules_key", "marks", "ended_at"], name="plays_by_kind"),
            models.Index(
                fields=["player", "cell", "ended_at", "rules_key", "marks"], name="plays_by_cell"
            ),
        ]

    def __str__(self) -> str:
        """The round and the seat."""
        return f"Round {self.round_id}, seat {self.seat + 1}"

    @staticmethod
    def of(record: RoundRecord, view: RoundView, log: Iterable[Input], seat_number: int) -> "Play":
        """All that a settled round says of one seat: not its player, number or balance."""
        assert record.ended_at is not None
        rules, seat = record.rules, view.seat(seat_number)
        hands = [SettledHand.of(hand) for hand in seat.hands]
        moves = tuple(
            PlayedMove(entry.move, entry.by, entry.hinted)
            for entry in log
            if type(entry) is Decision and entry.seat == seat_number
        )
        outcomes = tuple(hand.outcome for hand in hands)
        marks = marks_of(outcomes, moves, seat.hands[0].is_blackjack, view.dealer.is_blackjack)
        cell = starting_cell(view, seat)
        others = [box for box in view.boxes(seat.owner) if box.seat != seat_number]
        return unsaved(
            Play,
            round_id=record.pk,
            seat=seat_number,
            rules_key=rules.key,
            currency=rules.currency.value,
            bet=seat.bet,
            staked=seat.staked,
            net=seat.net,
            ended_at=record.ended_at,
            hands_text=",".join(map(str, hands)),
            moves_text=" ".join(map(str, moves)),
            dealer_cards=str(view.dealer),
            insurance=seat.insurance,
            insurance_net=seat.insurance_returned - seat.insurance,
            marks=marks | Mark.SIDE_BET.value if seat.sides else marks,
            cell=cell.key if cell else "",
            box=sum(box.seat < seat_number for box in others),
            boxes=len(others) + 1,
            others_net=sum(box.net for box in others),
            sides_text=",".join(str(SettledSideBet.of(side)) for side in seat.sides),
            side_staked=seat.side_staked,
            side_net=seat.side_net,
            side_cost=record.side_cost(view, seat_number),
        )

    @property
    def round_net(self) -> int:
        """The result of all its player's boxes in the round."""
        return self.net + self.others_net

    @property
    def rules_title(self) -> str:
        """The name of its game. An adjusted one is read from the round: see `with_titles`."""
        return self.round.rules.title if self.rules_key == CUSTOM else rules_name(self.rules_key)

    @property
    def box_name(self) -> str:
        """Which box it is, such as "box 2 of 3", if its player had several."""
        return f"box {self.box + 1} of {self.boxes}" if self.boxes > 1 else ""

    @property
    def cursor(self) -> str:
        """How an address names it among its player's plays: by round, and by box if need be."""
        return f"{self.round_id}-{self.box + 1}" if self.boxes > 1 else str(self.round_id)

    @property
    def side_bets(self) -> list[SettledSideBet]:
        """The box's side bets."""
        return [SettledSideBet.read(text) for text in self.sides_text.split(",") if text]

    @property
    def hands(self) -> list[SettledHand]:
        """The seat's hands, from the left."""
        return [SettledHand.read(text) for text in self.hands_text.split(",")]

    @property
    def moves(self) -> list[PlayedMove]:
        """The seat's decisions, in order."""
        return [PlayedMove.read(text) for text in self.moves_text.split()]

    @property
    def dealer_total(self) -> Total:
        """What the dealer's cards came to."""
        return Total.of(read_cards(self.dealer_cards))


class PlayKind(models.Model):
    """A rule set and marks that some of a player's plays have: where a search needs to look."""

    player = models.ForeignKey("Player", models.CASCADE, related_name="+", db_index=False)
    rules_key = models.CharField("rules", max_length=10)
    marks = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "rules_key", "marks"], name="one_play_kind")
        ]

    def __str__(self) -> str:
        """The rules and the marks."""
        return f"{self.rules_key} {self.marks:b}"


class ShareLink(models.Model):
    """A share link: its token lets anyone open this round."""

    round = models.ForeignKey(RoundRecord, models.PROTECT, related_name="share_links")
    player = models.ForeignKey("Player", models.CASCADE, related_name="share_links")
    token = models.CharField(max_length=32)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "player"], name="one_link_a_play")]

    def __str__(self) -> str:
        """The round, and never the token."""
        return f"Link to round {self.round_id}"

    def get_absolute_url(self) -> str:
        """The address to pass on."""
        return f"{reverse('round', args=[self.round_id])}?share={self.token}"
