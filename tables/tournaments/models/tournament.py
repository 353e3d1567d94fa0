"""A tournament: its settings, its seed, and how far it has come."""

import secrets
from datetime import date

from django.db import models
from django.urls import reverse
from django.utils import timezone

from tables.accounts.models import Player
from tables.common.models import HasRules
from tables.engine import shuffle
from tables.engine.cards import Card
from tables.tournaments.dealing import Deal, deal_of, kept_shoes
from tables.tournaments.models.entry import Entry
from tables.tournaments.models.played_hand import PlayedHand
from tables.tournaments.models.stages import Kind, Stage

CODE_LENGTH = 6
# No two of these are mistaken for each other from across a room, and no vowel spells a word.
CODE_LETTERS = "bcdfghjkmnpqrtvwxz23479"


def new_code() -> str:
    """A short code, for a link and for typing."""
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def new_seed() -> str:
    """A server seed, in hex."""
    return secrets.token_hex(shuffle.SEED_BYTES)


class Tournament(HasRules):
    """An event in which everyone gets the same cards. Its row is the lock for every change."""

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    name = models.CharField(max_length=60)
    kind = models.CharField(max_length=8, choices=Kind)
    organiser = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="tournaments"
    )
    day = models.DateField(null=True, blank=True, unique=True, help_text="Of a daily deal.")
    needs_account = models.BooleanField(default=False)
    hands = models.PositiveSmallIntegerField()
    stack = models.PositiveIntegerField()
    bet_seconds = models.PositiveSmallIntegerField(default=20)
    decision_seconds = models.PositiveSmallIntegerField(default=30)
    result_seconds = models.PositiveSmallIntegerField(default=15, help_text="0 for no clock.")
    server_seed = models.CharField(max_length=64, default=new_seed, editable=False)
    commitment = models.CharField(max_length=64, editable=False)

    stage = models.CharField(max_length=9, choices=Stage, default=Stage.OPEN)
    stages = models.PositiveIntegerField(default=0, help_text="How many stages have begun.")
    hand = models.PositiveSmallIntegerField(default=0, help_text="The live hand, from 1.")
    hands_done = models.PositiveSmallIntegerField(default=0, help_text="Live hands settled.")
    dealer_cards = models.TextField(blank=True, help_text="Of the last live hand settled.")
    entrants = models.PositiveIntegerField(default=0)
    version = models.PositiveBigIntegerField(default=0, help_text="How many changes there were.")
    shared_version = models.PositiveBigIntegerField(default=0, help_text="The last for everyone.")
    deadline = models.DateTimeField(
        null=True, blank=True, db_index=True, help_text="The stage's end, or the closing time."
    )
    paused_with = models.FloatField(null=True, blank=True, help_text="Seconds left when paused.")
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        """Only the permissions that lead to a page or a button."""

        default_permissions = ()
        permissions = [
            ("view_tournament", "Can see the tournaments"),
            ("change_tournament", "Can end a tournament"),
        ]

    def __str__(self) -> str:
        """The name."""
        return self.name

    def get_absolute_url(self) -> str:
        """The tournament's page."""
        if self.day:
            return reverse("past_daily", args=[self.day])
        return reverse("tournament", args=[self.code])

    @property
    def spoken_code(self) -> str:
        """The code as it is shown and read out, such as BCD 234."""
        half = CODE_LENGTH // 2
        return f"{self.code[:half]} {self.code[half:]}".upper()

    @property
    def is_live(self) -> bool:
        """Whether all play each hand together."""
        return self.kind == Kind.LIVE

    @property
    def has_ended(self) -> bool:
        """Whether play is over, and so the seed is public."""
        return self.stage == Stage.ENDED

    @property
    def is_paused(self) -> bool:
        """Whether the organiser has stopped the clock."""
        return self.paused_with is not None

    @property
    def stage_seconds(self) -> int:
        """The clock of the present stage of a live hand."""
        if self.stage == Stage.BETTING:
            return self.bet_seconds
        return self.result_seconds if self.stage == Stage.RESULT else self.decision_seconds

    @property
    def seconds_left(self) -> float | None:
        """What the clock of a live stage reads, if one is running."""
        if not (self.is_live and self.deadline):
            return None
        return round(max(0, (self.deadline - timezone.now()).total_seconds()), 1)

    @property
    def first_open_hand(self) -> int:
        """The first hand that someone who joins now can play."""
        return self.hand + (self.stage != Stage.BETTING)

    def is_past(self, today: date) -> bool:
        """Whether it is too late to begin a daily deal, for someone whose date is `today`."""
        return self.has_ended or (self.day is not None and self.day < today)

    def is_organised_by(self, player_id: int | None) -> bool:
        """Whether this player made the tournament."""
        return player_id is not None and player_id == self.organiser_id

    def entry_of(self, player_id: int | None) -> Entry | None:
        """A player's entry, if any. Practice at a past deal goes before their ranked attempt."""
        own = self.entries.filter(player_id=player_id) if player_id else self.entries.none()
        return own.order_by("is_practice").last()

    def hand_of(self, entry: Entry) -> int:
        """The number of the hand that an entrant is at."""
        return self.hand if self.is_live else entry.hand

    def turn_of(self, entry: Entry) -> int:
        """The number that an entrant's command names. It rises whenever their question changes."""
        return self.stages + entry.answers

    def asks(self, play: PlayedHand) -> bool:
        """Whether a hand has a decision to make now."""
        stage = play.stage(self.rules)
        return stage not in (Stage.BETTING, Stage.RESULT) and (
            stage == self.stage or not self.is_live
        )

    def is_out(self, entry: Entry) -> bool:
        """Whether an entrant can't make the smallest bet."""
        return entry.stack < self.rules.min_bet

    def is_complete(self, entry: Entry) -> bool:
        """Whether a self-paced attempt has no hand left to play."""
        return entry.hands_played == self.hands or self.is_out(entry)

    def is_playing(self, entry: Entry) -> bool:
        """Whether an entrant belongs at the felt, and not yet at the results."""
        is_running = entry.is_practice or not self.has_ended
        return is_running and not entry.is_removed and (self.is_live or not self.is_complete(entry))

    def default_bet(self, entry: Entry) -> int:
        """The bet that an entrant is offered: their last, as far as they can afford it."""
        return max(self.rules.min_bet, min(entry.last_bet, entry.stack))

    def stack_from(self, first_hand: int) -> int:
        """The stack of someone whose first hand is this one."""
        return max(0, self.stack - self.rules.min_bet * (first_hand - 1))

    def stack_after_missing(self, stack: int) -> int:
        """A stack after a hand that it had no bet on: less the smallest bet, unless it is out."""
        return stack - self.rules.min_bet if stack >= self.rules.min_bet else stack

    def dealer_cards_of(self, hand: int) -> tuple[Card, ...]:
        """The dealer's whole hand in a settled live hand. A bust player's log stops short of it."""
        longest: tuple[Card, ...] = ()
        for play in self.played_hands.filter(number=hand):
            longest = max(longest, play.game(self.rules).view().dealer.face_up, key=len)
            # A dealer who draws at all draws to the end.
            if len(longest) > 2:
                return longest
        return longest

    def shoe_number(self, hand: int) -> int:
        """The number of the shoe that a hand is dealt from."""
        if self.is_live:
            return hand
        return kept_shoes(bytes.fromhex(self.server_seed), self.rules.decks, self.hands)[hand - 1]

    def deal(self, hand: int) -> Deal:
        """The cards of a hand, hidden ones too."""
        return deal_of(bytes.fromhex(self.server_seed), self.rules.decks, self.shoe_number(hand))
