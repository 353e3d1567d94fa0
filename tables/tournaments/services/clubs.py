"""What a change to a club does to its tournaments."""

from contextlib import suppress

from tables.accounts.memberships import roll
from tables.accounts.models import Player
from tables.common.case_folding import name_key
from tables.tournaments.models import EndReason, Entry, Kind, Tournament, TournamentStage
from tables.tournaments.services import weak_spots
from tables.tournaments.services.change import changing
from tables.tournaments.services.organising import end_as_admin, set_removed


def withdraw(club_id: int, player_id: int) -> None:
    """Take a former member, and their bots, out of the club's running live tournaments."""
    for code in _running_live(club_id):
        with suppress(Tournament.DoesNotExist), changing(code) as change:
            tournament = change.tournament
            theirs = [] if tournament.has_ended else tournament.entries.answered_for_by(player_id)
            for entry_id in [entry.pk for entry in theirs]:
                # Taking one out can end a stage, which changes the others.
                entry = tournament.entries.get(pk=entry_id)
                set_removed(change, entry, removed=True)
                if tournament.stage == TournamentStage.OPEN:
                    entry.delete()


def rename(club_id: int, player_id: int, name: str) -> None:
    """Give a member's entries in the club their new name, and those of their bots."""
    _rename(club_id, player_id, name)
    for bot_id, username in Player.objects.filter(owner=player_id).values_list("pk", "username"):
        _rename(club_id, bot_id, roll().bot_name(name, username))


def _rename(club_id: int, player_id: int, name: str) -> None:
    """Name all of one player's entries in a club, and redraw what shows them."""
    entries = Entry.objects.filter(tournament__club=club_id, player=player_id)
    named = {"typed_name": name, "typed_key": name_key(name)}
    homework = entries.filter(tournament__kind=Kind.HOMEWORK, tournament__ended_at=None)
    # Under each lock, so that an entry which is being made with the old name is not missed.
    for code in [*_running_live(club_id), *homework.values_list("tournament__code", flat=True)]:
        with suppress(Tournament.DoesNotExist), changing(code) as change:
            change.is_for_everyone = bool(entries.filter(tournament__code=code).update(**named))
    entries.exclude(typed_name=name).update(**named)


def hand_over(club_id: int, guest_id: int, player: Player) -> None:
    """Give a locked guest's entries in a club to a locked player, except where they have one."""
    entries = Entry.objects.filter(tournament__club=club_id, player=guest_id)
    for code in list(
        entries.order_by("tournament__code").values_list("tournament__code", flat=True)
    ):
        with changing(code) as change:
            tournament = change.tournament
            entry = tournament.entry_of(guest_id)
            has_own = tournament.entry_of(player.pk) or tournament.is_spoiled_for(player.pk)
            if entry and not has_own:
                weak_spots.add([(player.pk, weak_spots.take_from_holder(entry))])
                change.hand_over(entry, player)


def end_live(club_id: int) -> None:
    """End the club's running live tournaments."""
    for code in _running_live(club_id):
        with suppress(Tournament.DoesNotExist):
            end_as_admin(code, EndReason.CLUB_ARCHIVED)


def _running_live(club_id: int) -> list[str]:
    """The codes of a club's live tournaments that have not ended."""
    live = Tournament.objects.filter(club=club_id, kind=Kind.LIVE)
    running = live.exclude(stage=TournamentStage.ENDED)
    return list(running.order_by("code").values_list("code", flat=True))
