"""Tournaments, their entrants, and each entrant's play of each hand."""

import json
import re
import secrets
from datetime import date
from functools import cached_property, lru_cache

from django.db import models
from django.urls import reverse
from django.utils import timezone

from tables.accounts.memberships import roll
from tables.accounts.models import Player
from tables.coach.grade import Grade
from tables.common.models import HasRules
from tables.engine import shuffle
from tables.engine.cards import Card
from tables.engine.inputs import Bet, Decider, Decision
from tables.engine.log import read_log
from tables.engine.round import Round
from tables.engine.rules import Rules
from tables.engine.view import Phase
from tables.felt.facts import without_bot_mark
from tables.tournaments.dealing import SEAT, Deal, deal_of, kept_shoes
from tables.tournaments.ranking import in_bets


class Kind(models.TextChoices):
    """How a tournament is played."""

    LIVE = "live", "Live"
    HOMEWORK = "homework", "Homework"
    DAILY = "daily", "Daily deal"


class TournamentStage(models.TextChoices):
    """What a tournament is doing. A self-paced one is `OPEN` until it has `ENDED`."""

    OPEN = "open", "Open"
    BETTING = "betting", "Bets"
    SURRENDER = "surrender", "Early surrender"
    INSURANCE = "insurance", "Insurance"
    PLAYING = "playing", "Decisions"
    RESULT = "result", "Result"
    ENDED = "ended", "Ended"


class EndReason(models.TextChoices):
    """Why a live tournament ended early, where its players could not tell."""

    ORGANISER_DELETED = "organiser_deleted", "Its organiser deleted their account."
    CLUB_ARCHIVED = "club_archived", "Its club was archived or deleted."
    NO_REBUY = "no_rebuy", "Everyone was out of chips, and nobody took a rebuy."


MISSED_HANDS_ALLOWED = 2
DELETED = "Deleted player"
DELETED_BOT = "Deleted bot"


class EntryQuerySet(models.QuerySet["Entry"]):
    """Ways to choose entries."""

    def competing(self) -> "EntryQuerySet":
        """Those that belong in the standings."""
        return self.filter(is_practice=False, is_removed=False)

    def present(self) -> "EntryQuerySet":
        """Those that a live tournament waits for: the opposite of `Entry.is_away`."""
        return self.competing().filter(
            has_left=False, missed__lt=MISSED_HANDS_ALLOWED, player__isnull=False
        )

    def answered_for_by(self, *player_ids: int) -> "EntryQuerySet":
        """Those of some people, and of their bots."""
        return self.filter(models.Q(player__in=player_ids) | models.Q(owner__in=player_ids))

    def named(self) -> "EntryQuerySet":
        """With what `Entry.name` needs, and no more of the player's row."""
        of_player = {name: models.F(f"player__{name}") for name in ("username", "is_guest")}
        namesakes = Entry.objects.competing().filter(
            tournament=models.OuterRef("tournament"),
            typed_name="",
            player__name_key=models.OuterRef("typed_key"),
        )
        return self.annotate(
            **of_player, has_namesake=models.Exists(namesakes), club_id=models.F("tournament__club")
        )


class Entry(models.Model):
    """One player's part in a tournament. It outlives their account."""

    tournament = models.ForeignKey("Tournament", models.CASCADE, related_name="entries")
    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="tournament_entries"
    )
    is_bot = models.BooleanField(default=False)
    owner = models.ForeignKey(
        Player,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="bot_entries",
        help_text="A bot's owner, who still answers for the entry once the bot is deleted.",
    )
    typed_name = models.CharField(max_length=60, blank=True, help_text="A guest's, or a club name.")
    typed_key = models.CharField(max_length=240, blank=True, help_text="That name's `name_key`.")
    is_practice = models.BooleanField(default=False)
    first_hand = models.PositiveSmallIntegerField(default=1)
    hand = models.PositiveSmallIntegerField(default=0, help_text="The self-paced hand, from 1.")
    stack = models.PositiveIntegerField(help_text="Chips after the last hand settled.")
    rebought = models.PositiveIntegerField(default=0, help_text="The chips that rebuys gave.")
    rebuys_text = models.TextField(blank=True, help_text="The hands that they were taken for.")
    cost = models.PositiveBigIntegerField(default=0, help_text="In millionths of a bet.")
    hands_played = models.PositiveSmallIntegerField(default=0)
    hands_right = models.PositiveSmallIntegerField(default=0, help_text="Graded, at no cost.")
    decisions = models.PositiveSmallIntegerField(default=0, help_text="Graded, and their own.")
    mistakes = models.PositiveSmallIntegerField(default=0, help_text="Among those decisions.")
    last_bet = models.PositiveIntegerField(default=0)
    answers = models.PositiveIntegerField(default=0, help_text="How many commands were taken.")
    version = models.PositiveBigIntegerField(default=0, help_text="The last change to its frame.")
    owes_answer = models.BooleanField(default=False)
    missed = models.PositiveSmallIntegerField(default=0, help_text="Hands missed in a row.")
    has_left = models.BooleanField(default=False)
    is_removed = models.BooleanField(default=False)
    is_let_back = models.BooleanField(default=False, help_text="Until they next act.")
    hand_overs = models.PositiveSmallIntegerField(default=0, help_text="Changes of its player.")
    place = models.PositiveIntegerField(null=True, blank=True, help_text="In a live tournament.")
    last_place = models.PositiveIntegerField(null=True, blank=True, help_text="A hand earlier.")
    joined_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True, help_text="Of a self-paced attempt.")
    closes_at = models.DateTimeField(
        null=True, blank=True, help_text="The member's own due time, in a club's homework."
    )

    objects = EntryQuerySet.as_manager()

    username: str | None
    is_guest: bool | None
    has_namesake = False
    club_id: int | None = None

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "player", "is_practice"], name="one_attempt_a_player"
            )
        ]
        indexes = [
            models.Index(
                fields=["tournament", "hands_right"],
                condition=models.Q(finished_at__isnull=False, is_practice=False, is_removed=False),
                name="scores_of_finishers",
            )
        ]

    def __str__(self) -> str:
        """The entry by number."""
        return f"Entry {self.pk}"

    @property
    def name(self) -> str:
        """The name that is shown, for an entry loaded through `named`.

        An account can't be asked to change its name, so a typed one that matches it gives way.
        """
        if self.is_guest_namesake:
            return f"{self.typed_name} (guest)"
        deleted = DELETED_BOT if self.is_bot else DELETED
        return (not self.has_namesake and self.typed_name) or self.username or deleted

    @property
    def bare_name(self) -> str:
        """The name without a bot's or a guest's mark, for a place that shows the mark apart."""
        if self.is_bot:
            return without_bot_mark(self.name)
        return self.typed_name if self.is_guest_namesake else self.name

    @property
    def is_guest_namesake(self) -> bool:
        """Whether an entrant's account has the name typed here, and this one has no account."""
        return self.has_namesake and self.is_guest is not False

    @property
    def needs_guest_mark(self) -> bool:
        """Whether this is a guest whose name does not say so already. A club has no marks."""
        return bool(self.is_guest) and not (self.has_namesake or self.club_id)

    @property
    def account(self) -> str:
        """The name of the account that holds it, if any. A club knows only its own names."""
        return "" if self.is_guest or self.club_id else self.username or ""

    @property
    def began_as_guest(self) -> bool:
        """Whether it can be handed back. The wrong account may have brought it along."""
        return bool(self.is_guest or self.typed_name) and not self.club_id

    @property
    def rebuys(self) -> list[int]:
        """The number of each hand before which they took a rebuy."""
        return list(map(int, self.rebuys_text.split()))

    @property
    def chips(self) -> int:
        """What a live place goes by: the stack, less any rebuys."""
        return self.stack - self.rebought

    @property
    def comes_along(self) -> bool:
        """Whether their open page follows to the next tournament without being asked."""
        return not (self.has_left or self.is_removed)

    @property
    def cost_in_bets(self) -> float:
        """The cost of this player's mistakes so far."""
        return in_bets(self.cost)

    @property
    def is_away(self) -> bool:
        """Whether nobody waits for this player."""
        return self.has_left or self.missed >= MISSED_HANDS_ALLOWED or self.player_id is None


_STAGES = {
    Phase.DEALING: TournamentStage.BETTING,
    Phase.EARLY_SURRENDER: TournamentStage.SURRENDER,
    Phase.INSURANCE: TournamentStage.INSURANCE,
    Phase.PLAYING: TournamentStage.PLAYING,
    Phase.SETTLED: TournamentStage.RESULT,
}


# In a log, a decision's move and then the chips that its player had left.
_MOVE_AND_FUNDS = re.compile(r" \d+:([^:]+):\d+")


def line_of_play(log: str) -> str:
    """A log without the player's funds. Those who played a hand alike have the same."""
    return " ".join(_MOVE_AND_FUNDS.split(log))


def moves_in(log: str) -> str:
    """The moves in a log, which decide the cards that it holds."""
    return " ".join(_MOVE_AND_FUNDS.findall(log))


@lru_cache(maxsize=4096)
def _replayed(rules: Rules, bet: Bet, log: str) -> Round:
    """The round in a log. Everyone has the same cards, so the same few come up again and again."""
    return Round.replay(rules, [bet], read_log(log))


def read_grades(stored: str) -> list[Grade]:
    """The grades in a hand's `grades_json`."""
    return [Grade.from_stored(grade) for grade in json.loads(stored or "[]")]


class PlayedHand(models.Model):
    """One entrant's round on one hand. `log` is the engine's, so it holds hidden cards.

    `net` is set when the hand is over for everyone, and `cost` once it has been graded too.
    """

    tournament = models.ForeignKey(
        "Tournament", models.CASCADE, related_name="played_hands", db_index=False
    )
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="played_hands", db_index=False)
    number = models.PositiveSmallIntegerField()
    stack = models.PositiveIntegerField(help_text="Chips before the bet.")
    bet = models.PositiveIntegerField()
    bet_by = models.CharField(max_length=8, default=Decider.PLAYER.value)
    log = models.TextField(blank=True, editable=False)
    net = models.IntegerField(null=True, blank=True)
    cost = models.PositiveBigIntegerField(null=True, blank=True)
    opening = models.CharField(
        max_length=30, blank=True, help_text="Once graded, the answers that all faced alike."
    )
    grades_json = models.TextField(blank=True, editable=False)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["entry", "number"], name="one_play_a_hand"),
            models.CheckConstraint(
                condition=models.Q(bet__lte=models.F("stack")), name="bet_within_stack"
            ),
        ]
        indexes = [
            models.Index(fields=["tournament", "number"], name="plays_of_a_hand"),
            models.Index(
                fields=["tournament"],
                condition=models.Q(net__isnull=False, cost__isnull=True),
                name="hands_to_grade",
            ),
        ]

    def __str__(self) -> str:
        """The hand by number."""
        return f"Hand {self.number} of entry {self.entry_id}"

    @property
    def first_bet(self) -> Bet:
        """The bet as the engine takes it."""
        return Bet(SEAT, self.bet, self.stack - self.bet)

    @property
    def decisions(self) -> list[Decision]:
        """The decisions so far."""
        return [entry for entry in read_log(self.log) if isinstance(entry, Decision)]

    @property
    def was_missed(self) -> bool:
        """Whether the player did nothing at all in this hand."""
        return Decider.PLAYER not in [self.bet_by, *(decision.by for decision in self.decisions)]

    @property
    def timed_out(self) -> bool:
        """Whether the clock ran out on the bet or on a decision."""
        return Decider.CLOCK in [self.bet_by, *(decision.by for decision in self.decisions)]

    @property
    def grades(self) -> list[Grade]:
        """The coach's grade of each decision, once it has them."""
        return read_grades(self.grades_json)

    def game(self, rules: Rules) -> Round:
        """The round so far. It is shared between callers, so it must not be played on."""
        return _replayed(rules, self.first_bet, self.log)

    def stage(self, rules: Rules) -> TournamentStage:
        """The stage in which this hand next has something to answer."""
        return _STAGES[self.game(rules).phase]

    def funds(self, rules: Rules) -> int:
        """The chips that are not staked on this hand."""
        return self.stack - self.game(rules).view().seat(SEAT).staked


class MoveTally(models.Model):
    """The graded hands of one number that had the same moves, so that no page counts the hands.

    Practice is left out. A removed entrant's hands are not counted, but may be the sample.
    """

    tournament = models.ForeignKey(
        "Tournament", models.CASCADE, related_name="tallies", db_index=False
    )
    number = models.PositiveSmallIntegerField()
    moves = models.TextField(blank=True)
    opening = models.CharField(max_length=30, blank=True)
    players = models.PositiveIntegerField(default=0)
    slips = models.PositiveIntegerField(default=0, help_text="Those with a mistake.")
    cost = models.PositiveBigIntegerField(default=0, help_text="In millionths of a bet.")
    sample = models.PositiveBigIntegerField(default=0, help_text="The id of the latest such hand.")

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "number", "opening", "moves"], name="one_tally_a_line"
            )
        ]

    def __str__(self) -> str:
        """The hand and its moves."""
        return f"Hand {self.number}: {self.moves}"


CODE_LENGTH = 6
TV_KEY_LENGTH = 8
# No two of these are mistaken for each other from across a room, and no vowel spells a word.
CODE_LETTERS = "bcdfghjkmnpqrtvwxz23479"


def new_code(length: int = CODE_LENGTH) -> str:
    """A short code, for a link and for typing."""
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(length))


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
    club = models.ForeignKey(
        "clubs.Club",
        models.CASCADE,
        null=True,
        blank=True,
        related_name="tournaments",
        help_text="Only its members may see the tournament, and its leaders organise it.",
    )
    day = models.DateField(null=True, blank=True, unique=True, help_text="Of a daily deal.")
    needs_account = models.BooleanField(default=False)
    admits_bots = models.BooleanField(default=False)
    hands = models.PositiveSmallIntegerField()
    topic = models.TextField(blank=True, help_text="The squares that homework keeps to, if any.")
    shoes_text = models.TextField(
        blank=True, editable=False, help_text="The shoes kept for a topic, which are slow to find."
    )
    stack = models.PositiveIntegerField()
    allows_rebuys = models.BooleanField(default=False)
    bet_seconds = models.PositiveSmallIntegerField(default=20)
    decision_seconds = models.PositiveSmallIntegerField(default=30)
    result_seconds = models.PositiveSmallIntegerField(default=15, help_text="0 for no clock.")
    server_seed = models.CharField(max_length=64, default=new_seed, editable=False)
    commitment = models.CharField(max_length=64, editable=False)
    tv_key = models.CharField(
        max_length=TV_KEY_LENGTH,
        blank=True,
        db_index=True,
        editable=False,
        help_text="Opens a club's big screen with no login. Play again hands it on.",
    )
    next_code = models.CharField(
        max_length=CODE_LENGTH,
        blank=True,
        db_index=True,
        help_text="The newest tournament that Play again has led to from this one.",
    )

    stage = models.CharField(max_length=9, choices=TournamentStage, default=TournamentStage.OPEN)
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
    end_reason = models.CharField(max_length=20, choices=EndReason, blank=True)

    class Meta:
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
        return self.stage == TournamentStage.ENDED

    @property
    def is_paused(self) -> bool:
        """Whether the organiser has stopped the clock."""
        return self.paused_with is not None

    @property
    def stage_seconds(self) -> int:
        """The clock of the present stage of a live hand."""
        if self.stage == TournamentStage.BETTING:
            return self.bet_seconds
        return (
            self.result_seconds if self.stage == TournamentStage.RESULT else self.decision_seconds
        )

    @property
    def seconds_left(self) -> float | None:
        """What the clock of a live stage reads, if one is running."""
        if not (self.is_live and self.deadline):
            return None
        return round(max(0, (self.deadline - timezone.now()).total_seconds()), 1)

    @property
    def first_open_hand(self) -> int:
        """The first hand that someone who joins now can play."""
        return self.hand + (self.stage != TournamentStage.BETTING)

    def is_past(self, today: date) -> bool:
        """Whether it is too late to begin a daily deal, for someone whose date is `today`."""
        return self.has_ended or (self.day is not None and self.day < today)

    @cached_property
    def organiser_ids(self) -> frozenset[int]:
        """The player who made it, or for a club's whoever leads the club now."""
        if self.club_id:
            return roll().leaders(self.club_id)
        return frozenset([self.organiser_id] if self.organiser_id else [])

    @property
    def is_club_homework(self) -> bool:
        """Whether each member has a due time of their own, and sees no other's marks."""
        return self.club_id is not None and not self.is_live

    @property
    def has_private_screen(self) -> bool:
        """Whether its big screen has marks that others can't read: open homework's, or a club's."""
        return self.is_club_homework or not (self.is_live or self.has_ended)

    def is_organised_by(self, player_id: int | None) -> bool:
        """Whether this player is one of the organisers."""
        return player_id in self.organiser_ids

    def is_closed_to(self, entry: Entry) -> bool:
        """Whether the end, or their own due time, has come for an entrant."""
        is_overdue = entry.closes_at is not None and entry.closes_at <= timezone.now()
        return not entry.is_practice and (self.has_ended or is_overdue)

    def entry_of(self, player_id: int | None) -> Entry | None:
        """A player's entry, if any. Practice at a past deal goes before their ranked attempt."""
        own = self.entries.filter(player_id=player_id) if player_id else self.entries.none()
        return own.order_by("is_practice").last()

    def is_spoiled_for(self, player_id: int | None) -> bool:
        """Whether a person's bot has shown them this homework's cards, so they can't be ranked."""
        may_be = bool(player_id) and self.admits_bots and not self.is_live
        return may_be and self.entries.filter(owner=player_id).exists()

    def hand_of(self, entry: Entry) -> int:
        """The number of the hand that an entrant is at."""
        return self.hand if self.is_live else entry.hand

    def turn_of(self, entry: Entry) -> int:
        """The number that an entrant's command names. It rises whenever their question changes."""
        return self.stages + entry.answers

    def asks(self, play: PlayedHand) -> bool:
        """Whether a hand has a decision to make now."""
        stage = play.stage(self.rules)
        return stage not in (TournamentStage.BETTING, TournamentStage.RESULT) and (
            stage == self.stage or not self.is_live
        )

    def is_out(self, entry: Entry) -> bool:
        """Whether an entrant can't make the smallest bet."""
        return entry.stack < self.rules.min_bet

    def expects_bet(self, entry: Entry) -> bool:
        """Whether an entrant is asked when bets are taken: for one, or first for a rebuy."""
        return self.allows_rebuys or not self.is_out(entry)

    def offers_rebuy(self, entry: Entry) -> bool:
        """Whether an entrant is out, and may take a new stack now for a hand still to be dealt."""
        is_between_hands = self.stage in (TournamentStage.BETTING, TournamentStage.RESULT)
        is_in_time = is_between_hands and self.first_open_hand <= self.hands
        return self.allows_rebuys and is_in_time and self.is_out(entry)

    def rebought_by(self, entry: Entry, hand: int) -> int:
        """The chips that rebuys had given an entrant when a hand was dealt."""
        return self.stack * sum(number <= hand for number in entry.rebuys)

    def is_complete(self, entry: Entry) -> bool:
        """Whether a self-paced attempt has no hand left to play."""
        return entry.hands_played == self.hands or self.is_out(entry)

    def is_playing(self, entry: Entry) -> bool:
        """Whether an entrant belongs at the felt, and not yet at the results."""
        is_running = not (self.is_closed_to(entry) or entry.is_removed)
        return is_running and (self.is_live or not self.is_complete(entry))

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
        if self.shoes_text:
            return int(self.shoes_text.split()[hand - 1])
        return kept_shoes(bytes.fromhex(self.server_seed), self.rules.decks, self.hands)[hand - 1]

    def deal(self, hand: int) -> Deal:
        """The cards of a hand, hidden ones too."""
        return deal_of(bytes.fromhex(self.server_seed), self.rules.decks, self.shoe_number(hand))
