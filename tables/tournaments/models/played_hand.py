"""One entrant's play of one hand."""

import json
from functools import lru_cache

from django.db import models

from tables.coach.grade import Grade
from tables.engine.inputs import Bet, Decider, Decision
from tables.engine.log import read_log
from tables.engine.round import Round
from tables.engine.rules import Rules
from tables.engine.view import Phase
from tables.tournaments.dealing import SEAT
from tables.tournaments.models.entry import Entry
from tables.tournaments.models.stages import Stage

_STAGES = {
    Phase.DEALING: Stage.BETTING,
    Phase.EARLY_SURRENDER: Stage.SURRENDER,
    Phase.INSURANCE: Stage.INSURANCE,
    Phase.PLAYING: Stage.PLAYING,
    Phase.SETTLED: Stage.RESULT,
}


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
        """An entrant plays each hand once, within their stack."""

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

    def stage(self, rules: Rules) -> Stage:
        """The stage in which this hand next has something to answer."""
        return _STAGES[self.game(rules).phase]

    def funds(self, rules: Rules) -> int:
        """The chips that are not staked on this hand."""
        return self.stack - self.game(rules).view().seat(SEAT).staked
