"""Tables and the seats at them."""

import secrets
from collections.abc import Mapping

from django.db import models
from django.urls import reverse
from django.utils import timezone

from tables.accounts.models import Player
from tables.common.models import HasRules
from tables.engine.boxes import BoxBet, total_staked
from tables.engine.notices import Notice
from tables.engine.rules import MAX_SEATS
from tables.play.models.rounds import RoundStatus
from tables.play.modes import Mode, mode_of

_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"

# The seats that hold a bet, or a hand that is not settled.
STAKED = models.Q(bet__gt=0) | models.Q(round__status=RoundStatus.PLAYING)


def new_code() -> str:
    """A table code that is easy to read aloud and too long to guess."""
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(10))


class TableKind(models.TextChoices):
    """How a table came about, and so who finds it."""

    OWN = "own", "A player's own"
    LINK = "link", "By link only"
    PUBLIC = "public", "Public"
    DEMO = "demo", "Demo"
    CLUB = "club", "A club's"


class Clock(models.TextChoices):
    """What happens at a table's deadline."""

    STOPPED = "stopped"
    BETTING = "betting"
    DECISION = "decision"
    CLOSING = "closing"
    CHART = "chart", "Computer players wait for their chart"


class Table(HasRules):
    """A table. Its row is the lock for everything that happens at it."""

    code = models.CharField(max_length=16, unique=True, default=new_code)
    kind = models.CharField(max_length=10, choices=TableKind)
    allows_hints = models.BooleanField(default=True)
    allows_bots = models.BooleanField(default=False)
    host = models.ForeignKey("Player", models.SET_NULL, null=True, related_name="+")
    club = models.ForeignKey(
        "clubs.Club",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="tables",
        help_text="Only its members may see the table. Its rounds outlast the club.",
    )
    barred = models.ManyToManyField(Player, related_name="+", blank=True)
    version = models.PositiveBigIntegerField(default=0)
    stamp = models.PositiveBigIntegerField(
        default=0, editable=False, help_text="Drawn at random for each change."
    )
    chat_version = models.PositiveBigIntegerField(default=0)
    shoe = models.ForeignKey(
        "ShoeRecord", models.PROTECT, null=True, related_name="+", db_index=False
    )
    next_shoe = models.ForeignKey(
        "ShoeRecord", models.PROTECT, null=True, related_name="+", db_index=False
    )
    round = models.ForeignKey(
        "RoundRecord",
        models.PROTECT,
        null=True,
        related_name="+",
        db_index=False,
        help_text="The round on the felt: in play, or the last one played.",
    )
    next_round = models.ForeignKey(
        "RoundRecord",
        models.PROTECT,
        null=True,
        related_name="+",
        db_index=False,
        help_text="The round that is taking bets.",
    )
    clock = models.CharField(max_length=10, choices=Clock, default=Clock.STOPPED)
    deadline = models.DateTimeField(null=True, db_index=True)
    cards_land_at = models.DateTimeField(
        default=timezone.now, help_text="When browsers will have shown the last card dealt."
    )
    notice = models.TextField(blank=True, help_text="The code of what the dealer last announced.")
    notice_cards = models.TextField(blank=True, help_text="The typed cards that it is about.")
    cards_ahead = models.TextField(blank=True, help_text="Cards typed ahead at a demo table.")
    opened_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["kind"], condition=models.Q(closed_at=None), name="open_tables"),
            models.Index(
                fields=["closed_at"],
                condition=models.Q(next_shoe__isnull=False),
                name="tables_to_clear",
            ),
        ]

    def __str__(self) -> str:
        """The rules and the code."""
        return f"{self.rules.title} table {self.code}"

    def get_absolute_url(self) -> str:
        """The table's page."""
        return reverse("table", args=[self.code])

    @property
    def mode(self) -> Mode:
        """Where the cards come from, whose money is staked, and what is recorded and revealed."""
        return mode_of(self.kind)

    @property
    def is_for_club(self) -> bool:
        """Whether it is for a club's members. It stays so after the club is deleted."""
        return self.kind == TableKind.CLUB

    def announce(self, notice: Notice | None, cards: str = "") -> None:
        """Replace the dealer's announcement, or with None withdraw it."""
        self.notice, self.notice_cards = str(notice or ""), cards


class Departure(models.TextChoices):
    """Why a seat will be given up once its hands are settled."""

    LEFT = "left", "You left the table."
    TIMED_OUT = "timed_out", "You lost your seat: time ran out twice in a row."
    MISSED_BETS = "missed_bets", "You lost your seat: you missed three bets in a row."
    REMOVED = "removed", "The host removed you from this table."
    SUSPENDED = "suspended", "You lost your seat when your account was suspended."
    DELETING = "deleting", "You lost your seat when your account was about to be deleted."
    LOGGED_IN = "logged_in", "You gave up this guest's seat when you logged in to an account."
    LEFT_CLUB = "left_club", "You lost your seat: this table is only for members."
    NOT_PUBLIC = "not_public", "You lost your seat: your teacher has turned public tables off."
    NO_BOTS = "no_bots", "You lost your seat: no host at this table allows bots."

    def text(self, reason: str = "") -> str:
        """What the player is told, with any reason that the host gave."""
        return f"{self.label} The reason given: “{reason}”" if reason else self.label


class News(models.TextChoices):
    """What has happened to a seated player without their asking."""

    HOST_LEFT = "host_left", "You are now the host, because the last host left."
    HOST_SILENT = (
        "host_silent",
        "You are now the host, because the last host stopped answering and lost their seat.",
    )
    HOST_LEADS = "host_leads", "You are now the host, because leaders and teachers come first."
    HOST_BOT = "host_bot", "You are now the host, because people come before bots."
    SIDE_BETS_OFF = (
        "side_bets_off",
        "Your teacher has turned side bets off, so your bets were returned.",
    )
    REMOVED = "removed"


def _read_boxes(text: str, amount: int) -> list[BoxBet]:
    """Some stored bets. With no text, any amount is a plain bet on one box."""
    return [BoxBet.read(word) for word in text.split()] or [BoxBet(amount)] * bool(amount)


class Seat(models.Model):
    """A player's place at a table. The row goes when they do."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey("Player", models.PROTECT, related_name="seats")
    bankroll = models.ForeignKey("Bankroll", models.RESTRICT, related_name="seats")
    number = models.PositiveSmallIntegerField(help_text="From 0, at the left.")
    turn = models.PositiveBigIntegerField(help_text="What this seat's next command must name.")
    hinted_turn = models.PositiveBigIntegerField(default=0)
    bet = models.PositiveBigIntegerField(default=0, help_text="All placed on the next round.")
    extra_seats_text = models.CharField(
        max_length=2, blank=True, editable=False, help_text="Held for the next round."
    )
    boxes_text = models.TextField(blank=True, editable=False)
    last_bet = models.PositiveBigIntegerField()
    last_boxes_text = models.TextField(blank=True, editable=False)
    round = models.ForeignKey(
        "RoundRecord",
        models.PROTECT,
        null=True,
        related_name="+",
        db_index=False,
        help_text="The last round that this seat was dealt into.",
    )
    sits_out = models.BooleanField(default=False)
    departure = models.CharField(max_length=12, choices=Departure, blank=True)
    news = models.TextField(blank=True, help_text="The code of a `News`.")
    removal_reason = models.TextField(blank=True, help_text="In the host's own words.")
    timeouts = models.PositiveSmallIntegerField(default=0)
    missed_bets = models.PositiveSmallIntegerField(default=0)
    seed = models.CharField(max_length=64, blank=True)
    seed_shoe = models.PositiveBigIntegerField(
        default=0, help_text="The newest shoe whose commitment was shown before the seed came."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_player_a_seat"),
            models.UniqueConstraint(fields=["table", "player"], name="one_seat_a_player"),
            models.CheckConstraint(condition=models.Q(number__lt=MAX_SEATS), name="seven_seats"),
        ]

    def __str__(self) -> str:
        """The seat as players count it."""
        return f"Seat {self.number + 1}"

    @property
    def boxes(self) -> dict[int, BoxBet]:
        """The bets on the next round, by their seats: this one first, and then any extra boxes."""
        seats = [self.number, *map(int, self.extra_seats_text)]
        return dict(zip(seats, _read_boxes(self.boxes_text, self.bet), strict=False))

    @boxes.setter
    def boxes(self, boxes: Mapping[int, BoxBet]) -> None:
        """Store the bets on the next round."""
        self.extra_seats_text = "".join(map(str, list(boxes)[1:]))
        self.boxes_text, self.bet = " ".join(map(str, boxes.values())), total_staked(boxes.values())

    @property
    def last_boxes(self) -> list[BoxBet]:
        """The bets that were last dealt to, or else the default bet on one box."""
        return _read_boxes(self.last_boxes_text, self.last_bet)

    @last_boxes.setter
    def last_boxes(self, boxes: list[BoxBet]) -> None:
        """Store the bets to be repeated."""
        self.last_boxes_text, self.last_bet = " ".join(map(str, boxes)), boxes[0].amount

    @property
    def parting(self) -> Departure:
        """Why a departing player loses the seat. A removal counts even if they were leaving."""
        return Departure.REMOVED if self.news == News.REMOVED else Departure(self.departure)

    @property
    def is_absent(self) -> bool:
        """Whether the table stands for this seat. One whom the host removed still plays on."""
        return self.departure not in ("", Departure.REMOVED)
