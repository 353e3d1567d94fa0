"""One command, one transaction: the frame around every change to a tournament."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone

from tables.accounts.memberships import roll
from tables.accounts.models import Player
from tables.common.rows import Rows
from tables.engine.errors import Cause, RefusalError
from tables.realtime.hub import Message, announce
from tables.realtime.messages import StaleError
from tables.tournaments.models import Entry, Tournament, TournamentStage
from tables.tournaments.queries.loading import load_entries, load_tournament

ENDED = "This tournament has ended."
PAUSED = "The organiser has paused the tournament."
REMOVED = "The organiser has removed you from this tournament."
TIME_IS_UP = "Your time for this homework is up. The hands that you finished are kept."
LET_BACK = "The organiser has let you back in."


@dataclass(slots=True)
class Change:
    """A locked tournament, and who is to be sent a new frame once it is saved.

    `rows` writes the tournament, and the entry and hand of a player who is answering.
    """

    tournament: Tournament
    rows: Rows
    now: datetime = field(default_factory=timezone.now)
    players: set[int] = field(default_factory=set)
    owners: set[int] = field(default_factory=set)
    is_for_everyone: bool = False
    changes_roster: bool = False
    needs_grades: bool = False
    brings_grades: bool = False

    def concerns(self, entry: Entry) -> None:
        """Note that an entrant's own frame has changed."""
        entry.version = self.tournament.version
        if entry.player_id:
            self.players.add(entry.player_id)
        if entry.owner_id:
            self.owners.add(entry.owner_id)

    def hand_over(self, entry: Entry, player: Player | None) -> None:
        """Make an entry another player's, and tell both."""
        self.concerns(entry)
        entry.player = player
        entry.hand_overs += 1
        self.concerns(entry)
        entry.save(update_fields=["player", "hand_overs", "version"])
        self.changes_roster = True

    def need_running(self) -> None:
        """Raise `RefusalError` if the tournament has ended, or its closing time has come."""
        tournament, closes = self.tournament, self.tournament.deadline
        if tournament.has_ended or (not tournament.is_live and closes and closes <= self.now):
            raise RefusalError(ENDED, Cause.CLOSED)

    def message(self) -> Message:
        """What every process is told. It names who must be sent a frame, and holds no card."""
        return {
            "everyone": self.is_for_everyone,
            "players": list(self.players),
            "roster": self.changes_roster or (self.brings_grades and not self.tournament.is_live),
            "grade": self.needs_grades,
        }


def room_of(code: str) -> str:
    """The room of every socket on a tournament."""
    return f"tournament.{code}"


@contextmanager
def changing(code: str) -> Iterator[Change]:
    """Lock a tournament for a change; then save it and announce it. An exception undoes it all."""
    with transaction.atomic():
        rows = Rows()
        change = Change(tournament := load_tournament(rows, code, lock=True), rows)
        tournament.version += 1
        stage = tournament.stage
        yield change
        if change.is_for_everyone:
            tournament.shared_version = tournament.version
        rows.flush()
        announce(room_of(code), "tournament", change.message)
        if tournament.club_id:
            _tell_club(change, tournament.club_id, stage)


def _tell_club(change: Change, club_id: int, stage_before: str) -> None:
    """Tell members that a live event began or ended, and leaders and owners how homework goes."""
    tournament = change.tournament
    if not tournament.is_live:
        if change.changes_roster or change.brings_grades or tournament.has_ended:
            roll().tell(club_id, leaders_only=True)
            roll().tell_players(change.owners)
    elif stage_before != tournament.stage and (
        tournament.has_ended or stage_before == TournamentStage.OPEN
    ):
        roll().tell(club_id)


@contextmanager
def organising(code: str, player_id: int) -> Iterator[Change]:
    """A change that only the organiser may make."""
    with changing(code) as change:
        if not change.tournament.is_organised_by(player_id):
            raise RefusalError("Only the organiser may do that.", Cause.NOT_HOST)
        yield change


@contextmanager
def answering(code: str, player_id: int, turn: int | None) -> Iterator[tuple[Change, Entry]]:
    """A change by an entrant. One that names their turn can happen only once."""
    with changing(code) as change:
        tournament = change.tournament
        entry = load_entries(change.rows, tournament, [player_id]).get(player_id)
        if entry is None:
            raise RefusalError("You are not in this tournament. Join it first.", Cause.NOT_SEATED)
        if turn not in (None, tournament.turn_of(entry)):
            raise StaleError
        if entry.is_removed:
            raise RefusalError(REMOVED, Cause.REMOVED)
        if entry.closes_at and tournament.is_closed_to(entry):
            raise RefusalError(TIME_IS_UP, Cause.CLOSED)
        if not entry.is_practice:
            change.need_running()
        change.concerns(entry)
        yield change, entry


@receiver(post_delete, sender=Tournament)
def _close_sockets(instance: Tournament, **signal: Any) -> None:
    """Have the sockets of a deleted tournament look for it, and so close."""
    gone = Change(instance, Rows(), is_for_everyone=True)
    announce(room_of(instance.code), "tournament", gone.message)
