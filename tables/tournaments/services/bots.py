"""What must hold for a bot to enter, and the organiser's switch that admits bots."""

from tables.accounts.memberships import roll
from tables.accounts.models import Player, SiteSettings
from tables.engine.errors import Cause, RefusalError
from tables.tournaments.limits import MOST_BOTS_AN_OWNER, MOST_ENTRANTS
from tables.tournaments.models import Entry, Tournament
from tables.tournaments.queries.bulk import values_at_once
from tables.tournaments.services.change import organising

NOT_IN_DAILY = "The daily deal is for people. No bot can play it."
NOT_ADMITTED = "The organiser has not admitted bots. They can do so on their page of it."
SPOILED = (
    "Your bot has begun this homework, which shows you its cards and answers. So you can't make "
    "an attempt of your own."
)


def admit(*, code: str, player_id: int, admits: bool) -> None:
    """Admit bots, or take that back while none has entered."""
    with organising(code, player_id) as change:
        tournament = change.tournament
        change.need_running()
        if not admits and tournament.entries.filter(is_bot=True).exists():
            raise RefusalError("A bot has entered already, so bots stay admitted.", Cause.NOT_NOW)
        tournament.admits_bots, change.is_for_everyone = admits, True
        if tournament.club_id:
            roll().tell(tournament.club_id)


def check_admitted(tournament: Tournament) -> None:
    """Raise `RefusalError` unless this is a tournament that bots may play."""
    if tournament.day:
        raise RefusalError(NOT_IN_DAILY, Cause.NOT_ALLOWED)
    if not tournament.admits_bots:
        raise RefusalError(NOT_ADMITTED, Cause.NOT_ALLOWED)


def check_owner(tournament: Tournament, owner: Player) -> None:
    """Raise `RefusalError` unless a person may enter one more bot in a locked tournament."""
    theirs = list(tournament.entries.answered_for_by(owner.pk).order_by("pk"))
    if any(entry.is_removed and not entry.is_bot for entry in theirs):
        raise RefusalError("The organiser has removed this bot's owner.", Cause.REMOVED)
    if sum(entry.is_bot for entry in theirs) >= MOST_BOTS_AN_OWNER:
        raise RefusalError(
            f"This bot's owner has entered {MOST_BOTS_AN_OWNER} bots here, the limit. "
            "Deleted ones count.",
            Cause.TOO_MANY_OPEN,
        )
    if theirs and not (tournament.is_live or tournament.is_organised_by(owner.pk)):
        _check_is_finished(tournament, theirs[0])
    if tournament.club_id and (theirs or tournament.is_live):
        _check_room_for_members(tournament, tournament.club_id)


def check_may_delete(bot: Player) -> None:
    """Refuse to delete a bot whose homework is its owner's mark, while it can still finish."""
    if not (bot.is_active and SiteSettings.current().bots_allowed):
        return
    entries = bot.tournament_entries.filter(tournament__club__isnull=False, finished_at=None)
    for entry in entries.select_related("tournament"):
        homework, owner_id = entry.tournament, bot.person.pk
        first = homework.entries.answered_for_by(owner_id).order_by("pk").first()
        is_mark = homework.is_club_homework and not homework.is_organised_by(owner_id)
        if is_mark and first == entry and homework.is_playing(entry):
            raise RefusalError(
                f"{bot} has not finished “{homework.name}”, and its score is your mark. Run it "
                "again, with a new token if need be, and it carries on. Then you can delete it.",
                Cause.NOT_NOW,
            )


def _check_is_finished(tournament: Tournament, first: Entry) -> None:
    """Keep a bot from scouting the cards for its owner's attempt, or for the bot that is marked."""
    if first.is_practice or tournament.is_complete(first):
        return
    if not first.is_bot:
        raise RefusalError(
            "This bot's owner must first finish their own attempt, since a bot would show them "
            "the cards.",
            Cause.NOT_NOW,
        )
    if tournament.club_id and first.player_id:
        raise RefusalError(
            "The first bot of this bot's owner must finish first, since its score is their mark. "
            "Run that one again, and it carries on.",
            Cause.NOT_NOW,
        )


def _check_room_for_members(tournament: Tournament, club_id: int) -> None:
    """Keep a place for each member of a club. In homework, their first bot may take it."""
    rows = values_at_once(tournament.entries.competing(), "player", "owner")
    placed = {player if tournament.is_live else owner or player for player, owner in rows}
    if len(rows) + len(roll().everyone(club_id) - placed) >= MOST_ENTRANTS:
        raise RefusalError(
            f"There is no room for another bot: the limit is {MOST_ENTRANTS} players, and a place "
            "is kept for each member.",
            Cause.FULL,
        )
