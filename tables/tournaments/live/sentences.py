"""The sentences that tell an entrant how things stand."""

from functools import lru_cache

from django.contrib.humanize.templatetags import humanize

from tables.felt.status import PLACE_YOUR_BET, Status, StatusCode, question
from tables.tournaments.dealing import SEAT
from tables.tournaments.models import Entry, PlayedHand, Stage, Tournament
from tables.tournaments.reports.standings import live_placing
from tables.tournaments.services.change import ENDED, LET_BACK, PAUSED, REMOVED

WATCHING = Status(StatusCode.WATCHING, "You are watching.")


@lru_cache(maxsize=1024)
def ordinal(place: int) -> str:
    """A place as it is said, such as 2nd."""
    return str(humanize.ordinal(place))


def status_of(tournament: Tournament, entry: Entry, play: PlayedHand | None) -> Status:
    """What an entrant is asked for, or why they are asked for nothing."""
    rules = tournament.rules
    if entry.is_removed:
        return Status(StatusCode.CLOSED, REMOVED)
    if tournament.has_ended and not entry.is_practice:
        place = entry.place and f" You finished {ordinal(entry.place)} of {tournament.entrants}."
        return Status(StatusCode.CLOSED, ENDED + (place or ""))
    if tournament.is_paused:
        return Status(StatusCode.STOPPED, PAUSED)
    if play and tournament.asks(play) and (asked := question(play.game(rules).view(), SEAT)):
        return asked
    if tournament.is_live:
        return _live_status(tournament, entry, play)
    last = "That was the last hand." if tournament.is_complete(entry) else ""
    return Status(StatusCode.ROUND_OVER, last)


def warning_for(tournament: Tournament, entry: Entry, play: PlayedHand | None) -> str:
    """That a player is back in, or what the dealer does for one who does not answer."""
    is_overtaken = entry.is_away or (play is not None and play.timed_out)
    if entry.is_let_back and tournament.is_playing(entry) and not is_overtaken:
        return LET_BACK
    if not tournament.is_live or not tournament.is_playing(entry) or tournament.is_out(entry):
        return ""
    if entry.is_away:
        return "Nobody is waiting for you. Until you act, you bet the smallest and stand."
    if play and play.timed_out:
        return "Time ran out, so the dealer answered for you."
    return ""


def _live_status(tournament: Tournament, entry: Entry, play: PlayedHand | None) -> Status:
    """The status of a live entrant who has no decision to make."""
    if tournament.stage == Stage.OPEN:
        return Status(StatusCode.WAITING, f"You're in, {entry.name}. Waiting for the start.")
    if play is None and tournament.is_out(entry):
        return Status(StatusCode.OUT_OF_MONEY, "You are out of chips. Stay and watch!")
    if tournament.stage == Stage.BETTING:
        placed = Status(StatusCode.BET_PLACED, "Your bet is placed, and secret until the deal.")
        return placed if play else PLACE_YOUR_BET
    if play is None:
        return Status(StatusCode.NEXT_ROUND, "You join the next hand.")
    if tournament.stage == Stage.RESULT:
        return Status(StatusCode.ROUND_OVER, _place_sentence(tournament, entry))
    return Status(StatusCode.WAITING, "Waiting for the others.")


def _place_sentence(tournament: Tournament, entry: Entry) -> str:
    """Where a hand has left an entrant."""
    _, place, moved = live_placing(entry)
    moves = "You are {} of {}, up {}." if moved > 0 else "You are {} of {}, down {}."
    words = moves if moved else "You are {} of {}."
    return words.format(ordinal(place), tournament.entrants, abs(moved)) if place else ""
