"""Entering a tournament, and taking back a guest's entry from a browser that was lost."""

from contextlib import suppress
from datetime import datetime, timedelta
from functools import lru_cache

from django.core import signing
from django.utils import timezone

from tables.accounts.memberships import name_in
from tables.accounts.models import Player
from tables.accounts.names import latin_look_alike
from tables.common.case_folding import name_key
from tables.engine.errors import Cause, RefusalError
from tables.tournaments.limits import MOST_ENTRANTS
from tables.tournaments.models import (
    DELETED,
    Entry,
    EntryQuerySet,
    Kind,
    Tournament,
    TournamentStage,
)
from tables.tournaments.queries.bulk import values_at_once
from tables.tournaments.services import bots, dealer, play, weak_spots
from tables.tournaments.services.change import ENDED, changing
from tables.tournaments.services.organising import set_removed

TOKEN_LIFE = timedelta(days=3)
USED_UP = "This link has been used or has expired. Ask the organiser for a new one."


def check_open(tournament: Tournament, *, is_guest: bool, typed_name: str = "") -> None:
    """Raise `RefusalError` unless a newcomer may join. Ask before making a guest for them."""
    if tournament.has_ended:
        raise RefusalError(ENDED, Cause.CLOSED)
    if is_guest and tournament.needs_account:
        raise RefusalError(
            "The organiser asks everyone to join with an account.", Cause.ACCOUNT_NEEDED
        )
    if tournament.kind != Kind.DAILY and tournament.entrants >= MOST_ENTRANTS:
        raise RefusalError(
            f"This tournament is full: the limit is {MOST_ENTRANTS} players.", Cause.FULL
        )
    if tournament.is_live and tournament.first_open_hand > tournament.hands:
        raise RefusalError("The last hand has been dealt, so it is too late to join.", Cause.CLOSED)
    if typed_name:
        _check_name_is_free(tournament.entries.all(), typed_name)


def _check_bot(tournament: Tournament, bot: Player, closes_at: datetime | None) -> None:
    """Raise `RefusalError` unless a bot may enter. A club's homework needs its owner's due time."""
    bots.check_admitted(tournament)
    if tournament.is_club_homework and not (closes_at and closes_at > timezone.now()):
        raise RefusalError("This homework is past its due time for the bot's owner.", Cause.CLOSED)
    bots.check_owner(tournament, bot.person)


def _check_name_is_free(entries: EntryQuerySet, name: str, *, is_bot: bool = False) -> None:
    """Refuse a name that an entrant has, in any letter case or in letters that look the same."""
    key, looks = _keys_of(name)
    names = values_at_once(entries, "typed_name", "player__username", "player__is_guest")
    for typed_name, username, is_guest in names:
        other_key, other_looks = _keys_of(typed_name or username or DELETED)
        if other_key == key or other_looks == looks:
            way_back = (
                "open your private link from the device where you joined, "
                "or ask the organiser to hand your entry back"
                if is_guest
                else "log in"
            )
            advice = (
                "Enter a bot of another name."
                if is_bot
                else f"If that is you, {way_back}. If not, add an initial."
            )
            raise RefusalError(f"Someone here is already called {name}. {advice}", Cause.NAME_TAKEN)


@lru_cache(maxsize=4096)
def _keys_of(name: str) -> tuple[str, str]:
    """A name's key, and the key of how it looks."""
    return name_key(name), name_key(latin_look_alike(name))


def join(
    *,
    code: str,
    player: Player,
    typed_name: str = "",
    closes_at: datetime | None = None,
    comes_along: bool = False,
) -> None:
    """Enter a player. A self-paced tournament's organiser sees its hands, and so is not ranked.

    A club's takes only its members, under their club names. `closes_at` is a member's due time.
    One who `comes_along` from the last tournament keeps their name beside an account that has it.
    """
    with changing(code) as change:
        tournament = change.tournament
        if tournament.entries.filter(player=player).exists():
            return
        change.need_running()
        is_practice = not tournament.is_live and tournament.is_organised_by(player.pk)
        if player.is_bot:
            _check_bot(tournament, player, closes_at)
        elif not is_practice and tournament.is_spoiled_for(player.pk):
            raise RefusalError(bots.SPOILED, Cause.NOT_ALLOWED)
        if tournament.club_id:
            typed_name = name_in(tournament.club_id, player.pk)
            check_open(tournament, is_guest=False)
        elif comes_along and typed_name:
            check_open(tournament, is_guest=player.is_guest)
            _check_name_is_free(tournament.entries.exclude(typed_name=""), typed_name)
        else:
            check_open(tournament, is_guest=player.is_guest, typed_name=typed_name)
        if player.is_bot:
            _check_name_is_free(
                tournament.entries.all(), typed_name or player.username, is_bot=True
            )
        first = tournament.first_open_hand
        entry = Entry(
            tournament=tournament,
            player=player,
            is_bot=player.is_bot,
            owner_id=player.owner_id,
            typed_name=typed_name,
            typed_key=name_key(typed_name),
            is_practice=is_practice,
            closes_at=closes_at,
            first_hand=first,
            stack=tournament.stack_from(first),
        )
        is_betting = tournament.stage == TournamentStage.BETTING
        entry.owes_answer = is_betting and tournament.expects_bet(entry)
        change.concerns(entry)
        entry.save()
        tournament.entrants += not entry.is_practice
        change.changes_roster = True
        if tournament.is_live:
            dealer.rank(tournament)
        else:
            play.deal_next(tournament, entry)
            entry.save(update_fields=["hand"])


def practise(*, code: str, player: Player) -> None:
    """Begin an unranked attempt at a past daily deal, unless one is under way."""
    if player.is_bot:
        raise RefusalError(bots.NOT_IN_DAILY, Cause.NOT_ALLOWED)
    with changing(code) as change:
        tournament = change.tournament
        if not (tournament.day and tournament.is_past(timezone.localdate())):
            raise RefusalError(
                "Only a past daily deal can be played for practice.", Cause.NOT_ALLOWED
            )
        attempt = tournament.entries.filter(player=player, is_practice=False).first()
        if attempt and tournament.is_playing(attempt):
            raise RefusalError(
                "Finish your attempt at this deal before you practise it.", Cause.NOT_NOW
            )
        entry, _ = tournament.entries.get_or_create(
            player=player, is_practice=True, defaults={"stack": tournament.stack}
        )
        if not entry.hand or tournament.is_complete(entry):
            entry.played_hands.all().delete()
            entry.hand = entry.hands_played = entry.hands_right = entry.cost = 0
            entry.decisions = entry.mistakes = 0
            entry.stack, entry.finished_at = tournament.stack, None
            entry.answers += 1
            play.deal_next(tournament, entry)
            change.concerns(entry)
            entry.save()


def hand_back_token(entry: Entry) -> str:
    """What lets its holder take an entry. It stops working once the entry has changed hands."""
    return _signer(entry).sign("")


def check_hand_back(entry: Entry, token: str) -> None:
    """Raise `RefusalError` unless a token is good for an entry, loaded through `named`."""
    with suppress(signing.BadSignature):
        _signer(entry).unsign(token, max_age=TOKEN_LIFE)
        if entry.began_as_guest:
            return
    raise RefusalError(USED_UP, Cause.STALE)


def claim_entry(*, code: str, entry_id: int, token: str, player: Player) -> None:
    """Give an entry to a token's holder. A guest who had joined anew has that entry removed."""
    claimed = Entry.objects.filter(pk=entry_id)
    with weak_spots.changing_with_players(code, claimed, player.pk) as change:
        tournament = change.tournament
        entry = tournament.entries.named().filter(pk=entry_id).first()
        if entry is None:
            raise RefusalError(USED_UP, Cause.STALE)
        if entry.player_id == player.pk:
            return
        check_hand_back(entry, token)
        change.need_running()
        if player.is_bot or tournament.is_organised_by(player.pk):
            raise RefusalError(
                f"This link is for {entry.name} to open, on their own device.", Cause.NOT_ALLOWED
            )
        if tournament.is_spoiled_for(player.pk):
            raise RefusalError(bots.SPOILED, Cause.NOT_ALLOWED)
        newer = tournament.entries.filter(player=player).first()
        if newer and not player.is_guest:
            raise RefusalError(
                "This account has an attempt of its own here, and that one stands.",
                Cause.NOT_ALLOWED,
            )
        if newer:
            # It keeps a name, so that the organiser can let it back in and hand it back too.
            newer.typed_name = newer.typed_name or player.username
            newer.save(update_fields=["typed_name"])
            change.hand_over(newer, None)
        weak_spots.add([(player.pk, weak_spots.take_from_holder(entry))])
        change.hand_over(entry, player)
        if newer:
            set_removed(change, newer, removed=True)


def _signer(entry: Entry) -> signing.TimestampSigner:
    """The signer for one entry while one player holds it."""
    return signing.TimestampSigner(salt=f"hand-back:{entry.pk}:{entry.hand_overs}", sep=".")
