"""What an organiser does. A repeat of any of it changes nothing."""

from datetime import timedelta

from django.apps import apps
from django.db import transaction
from django.db.models import Q

from tables.accounts.memberships import is_shut_out, roll
from tables.accounts.models import Player
from tables.common import hourly_limits
from tables.engine import shuffle
from tables.engine.errors import Cause, RefusalError
from tables.realtime.messages import StaleError
from tables.tournaments.limits import MOST_AN_HOUR, MOST_ENTRANTS, MOST_OPEN
from tables.tournaments.models import (
    TV_KEY_LENGTH,
    Entry,
    Kind,
    Tournament,
    TournamentStage,
    new_code,
)
from tables.tournaments.services import dealer, tallies
from tables.tournaments.services.change import Change, changing, organising

NEW_TOURNAMENTS = hourly_limits.Limit(MOST_AN_HOUR, "new tournaments from one organiser")
ARCHIVED = "An archived club or class can't hold a tournament. Reopen it first."


@transaction.atomic
def create(tournament: Tournament, organiser: Player) -> Tournament:
    """Store a new tournament, within its organiser's limits. A club limits its own homework."""
    if organiser.is_bot:
        raise RefusalError("A bot can't organise a tournament.", Cause.NOT_ALLOWED)
    if organiser.is_guest:
        raise RefusalError(
            "Sign up to organise a tournament. Your play so far is kept.", Cause.ACCOUNT_NEEDED
        )
    if tournament.club_id and tournament.is_live:
        lock_open_club(tournament.club_id)
        if not tournament.is_organised_by(organiser.pk):
            raise RefusalError("Only a club's leaders hold its tournaments.", Cause.NOT_HOST)
        tournament.needs_account = False
        tournament.tv_key = tournament.tv_key or new_code(TV_KEY_LENGTH)
    if not tournament.is_club_homework:
        _count_against_limits(organiser)
    tournament.organiser = organiser
    seal(tournament).save()
    if tournament.club_id:
        roll().tell(tournament.club_id)
    return tournament


def lock_open_club(club_id: int) -> None:
    """Keep a club from being archived until this transaction is over, or refuse if it has been."""
    clubs = apps.get_model("clubs", "Club").objects.select_for_update(no_key=True)
    if not clubs.filter(pk=club_id, archived_at=None).first():
        raise RefusalError(ARCHIVED, Cause.CLOSED)


def _count_against_limits(organiser: Player) -> None:
    """Count one more tournament, or refuse it."""
    # This locks the organiser's count, so two requests can't both take the last place.
    hourly_limits.spend(NEW_TOURNAMENTS, str(organiser.pk))
    running = organiser.tournaments.exclude(stage=TournamentStage.ENDED)
    if running.filter(Q(club=None) | Q(kind=Kind.LIVE)).count() >= MOST_OPEN:
        raise RefusalError(
            f"You have {MOST_OPEN} tournaments that have not ended, the limit. End one first.",
            Cause.TOO_MANY_OPEN,
        )


def seal(tournament: Tournament) -> Tournament:
    """Give a new tournament an unused code, and the commitment to its seed."""
    while Tournament.objects.filter(code=tournament.code).exists():
        tournament.code = new_code()
    tournament.commitment = shuffle.commitment(bytes.fromhex(tournament.server_seed))
    return tournament


def start(*, code: str, player_id: int) -> None:
    """Take bets on the first hand."""
    with organising(code, player_id) as change:
        tournament = change.tournament
        if not tournament.is_live or tournament.stage != TournamentStage.OPEN:
            raise StaleError
        if not tournament.entrants:
            raise RefusalError("Nobody has joined yet.", Cause.NOT_NOW)
        dealer.end_stage(change)


def next_hand(*, code: str, player_id: int, hand: int) -> None:
    """Leave the result of this hand for the next hand, or after the last for the podium."""
    with organising(code, player_id) as change:
        tournament = change.tournament
        if tournament.hand != hand or tournament.has_ended:
            raise StaleError
        if tournament.stage != TournamentStage.RESULT:
            raise RefusalError("This hand is still being played.", Cause.NOT_NOW)
        dealer.end_stage(change)


def pause(*, code: str, player_id: int) -> None:
    """Stop the clock and the play."""
    with organising(code, player_id) as change:
        tournament = change.tournament
        if not (tournament.is_live and tournament.deadline):
            raise StaleError
        tournament.paused_with = max(0, (tournament.deadline - change.now).total_seconds())
        tournament.deadline = None
        change.is_for_everyone = True


def resume(*, code: str, player_id: int) -> None:
    """Start the clock again, with at least half of its time so that players can look up."""
    with organising(code, player_id) as change:
        tournament = change.tournament
        if tournament.paused_with is None:
            raise StaleError
        seconds = max(tournament.paused_with, tournament.stage_seconds / 2)
        tournament.deadline, tournament.paused_with = change.now + timedelta(seconds=seconds), None
        # A program answers each turn once, and the pause may have refused that answer.
        tournament.stages += 1
        change.is_for_everyone = True
        dealer.go_on(change)


def end(*, code: str, player_id: int) -> None:
    """End the tournament, as its organiser."""
    with organising(code, player_id) as change:
        if not change.tournament.has_ended:
            dealer.end(change)


def end_as_admin(code: str, reason: str = "") -> None:
    """End any tournament. Its players are told the `EndReason`, if there is one."""
    with changing(code) as change:
        if not change.tournament.has_ended:
            dealer.end(change, reason)


def remove(*, code: str, player_id: int, entry_id: int, removed: bool = True) -> None:
    """Take an entrant out of the standings, or let them back in.

    A hand that has been dealt stands and is paid, or removal could cancel a lost bet.
    """
    with organising(code, player_id) as change:
        tournament = change.tournament
        change.need_running()
        entry = tournament.entries.filter(pk=entry_id, is_practice=False).first()
        if entry is None:
            raise RefusalError("That player is not in this tournament.", Cause.NO_SUCH_PLAYER)
        if not removed and is_shut_out(tournament.club_id, entry.player_id):
            raise RefusalError("That player is no longer a member.", Cause.NO_SUCH_PLAYER)
        set_removed(change, entry, removed)


def set_removed(change: Change, entry: Entry, removed: bool) -> None:
    """Do the work of `remove`, in a tournament that is locked and running."""
    tournament = change.tournament
    if entry.is_removed == removed:
        return
    if not removed and tournament.entrants >= MOST_ENTRANTS:
        raise RefusalError(
            f"This tournament is full: the limit is {MOST_ENTRANTS} players.", Cause.FULL
        )
    if tournament.stage == TournamentStage.BETTING:
        entry.played_hands.filter(net=None).delete()
        entry.owes_answer = not removed and tournament.expects_bet(entry)
    # The hands that they missed meanwhile were not their doing.
    entry.missed = entry.missed if removed else 0
    entry.is_removed, entry.is_let_back = removed, not removed
    entry.save(update_fields=["is_removed", "is_let_back", "missed", "owes_answer"])
    step = -1 if removed else 1
    tournament.entrants += step
    if not entry.is_practice:
        tallies.add(tournament, list(entry.played_hands.filter(cost__isnull=False)), each=step)
    change.is_for_everyone = True
    if tournament.is_live:
        dealer.rank(tournament)
        dealer.go_on(change)
