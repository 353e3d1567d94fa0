"""A player's part in a settled round: the rows that history and statistics read."""

from collections.abc import Iterable

from django.db import models

from tables.engine.cards import Total, read_cards
from tables.engine.inputs import Decision, Input
from tables.engine.view import RoundView
from tables.models.bank import CURRENCIES
from tables.models.played import PlayedHand, PlayedMove, marks_of, starting_cell
from tables.models.rounds import RoundRecord


class Play(models.Model):
    """One seat's result. It loses its player when their account is deleted."""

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

    class Meta:
        """A seat is settled once, and no search of a history reads all of it."""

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
        hands = [PlayedHand.of(hand) for hand in seat.hands]
        moves = tuple(
            PlayedMove(entry.move, entry.by, entry.hinted)
            for entry in log
            if type(entry) is Decision and entry.seat == seat_number
        )
        outcomes = tuple(hand.outcome for hand in hands)
        cell = starting_cell(view, seat)
        return Play(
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
            marks=marks_of(outcomes, moves, seat.hands[0].is_blackjack, view.dealer.is_blackjack),
            cell=cell.key if cell else "",
        )

    @property
    def hands(self) -> list[PlayedHand]:
        """The seat's hands, from the left."""
        return [PlayedHand.read(text) for text in self.hands_text.split(",")]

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
        """Each kind is listed once."""

        constraints = [
            models.UniqueConstraint(fields=["player", "rules_key", "marks"], name="one_play_kind")
        ]

    def __str__(self) -> str:
        """The rules and the marks."""
        return f"{self.rules_key} {self.marks:b}"
