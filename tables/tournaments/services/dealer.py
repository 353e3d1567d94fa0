"""The dealer, who moves each hand along and takes a live room through its stages, by the clock."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial

from django.db.models import Q

from tables.common.rows import Rows
from tables.engine.cards import write_cards
from tables.engine.inputs import Decider, Decision, Move
from tables.engine.legal import most_insurance
from tables.engine.log import write_log
from tables.realtime.clocks import Clocks, LockedClock
from tables.tournaments import ranking
from tables.tournaments.dealing import SEAT
from tables.tournaments.models import (
    MISSED_HANDS_ALLOWED,
    EndReason,
    Entry,
    Kind,
    PlayedHand,
    Tournament,
    TournamentStage,
)
from tables.tournaments.queries.bulk import load_at_once
from tables.tournaments.queries.loading import is_anyone_awaited
from tables.tournaments.services.change import Change, changing

ASKING_STAGES = (
    TournamentStage.BETTING,
    TournamentStage.SURRENDER,
    TournamentStage.INSURANCE,
    TournamentStage.PLAYING,
)


def go_on(change: Change) -> None:
    """End each stage in which nobody is waited for. With everyone away, the clock ends it."""
    tournament = change.tournament
    change.rows.flush()
    while (
        tournament.stage in ASKING_STAGES
        and not tournament.is_paused
        and not is_anyone_awaited(change.rows, tournament)
        and tournament.entries.present().filter(stack__gte=tournament.rules.min_bet).exists()
    ):
        end_stage(change)


def end_stage(change: Change) -> None:
    """Answer for all who have not, and begin the next stage."""
    tournament = change.tournament
    if tournament.stage not in ASKING_STAGES:
        _next_hand(change)
        return
    entries = {entry.pk: entry for entry in load_at_once(tournament.entries.all())}
    if tournament.stage == TournamentStage.BETTING:
        _bet_for_the_rest(tournament, list(entries.values()))
    plays = load_at_once(tournament.played_hands.filter(number=tournament.hand))
    if tournament.allows_rebuys and not plays:
        end(change, EndReason.NO_REBUY if tournament.entrants else "")
        return
    logs = [play.log for play in plays]
    for play in plays:
        if tournament.stage == TournamentStage.BETTING:
            deal(tournament, play)
        else:
            answer_for(tournament, play, _decider(entries[play.entry_id]))
    _give_up_on_silent_bots(entries)
    asked = {play.entry_id: play.stage(tournament.rules) for play in plays}
    stage = next(
        (stage for stage in ASKING_STAGES if stage in asked.values()), TournamentStage.RESULT
    )
    if stage == TournamentStage.RESULT:
        _settle(tournament, entries, plays)
        change.needs_grades = True
    else:
        changed = [play for play, log in zip(plays, logs, strict=True) if play.log != log]
        Rows().save_all(changed, "log")
    owing = [
        entry for entry, its_stage in asked.items() if its_stage == stage != TournamentStage.RESULT
    ]
    tournament.entries.filter(owes_answer=True).update(owes_answer=False)
    tournament.entries.filter(pk__in=owing).update(owes_answer=True)
    _begin(change, stage)


def end(change: Change, reason: str = "") -> None:
    """End any tournament. A hand that is not over for everyone does not count."""
    tournament = change.tournament
    tournament.played_hands.filter(net=None, entry__is_practice=False).delete()
    tournament.entries.filter(owes_answer=True).update(owes_answer=False)
    if tournament.is_live:
        _cancel_unused_rebuys(tournament)
        # Those who came during the cancelled hand have not missed it after all.
        first = tournament.hands_done + 1
        early = tournament.entries.filter(first_hand__gt=first)
        early.update(first_hand=first, stack=tournament.stack_from(first))
        rank(tournament)
    tournament.stage, tournament.ended_at = TournamentStage.ENDED, change.now
    tournament.deadline = tournament.paused_with = None
    tournament.end_reason = reason
    change.is_for_everyone = True


def _cancel_unused_rebuys(tournament: Tournament) -> None:
    """Undo the rebuys that were taken for a hand which will not count."""
    rebuyers = load_at_once(tournament.entries.filter(rebought__gt=0))
    unused = [entry for entry in rebuyers if entry.rebuys[-1] > tournament.hands_done]
    for entry in unused:
        entry.stack -= tournament.stack
        entry.rebought -= tournament.stack
        entry.rebuys_text = entry.rebuys_text.rpartition(" ")[0]
    Rows().save_all(unused, "stack", "rebought", "rebuys_text")


def rank(tournament: Tournament) -> None:
    """Bring the stored places of a live tournament up to date, once a hand has been played."""
    entries = load_at_once(tournament.entries.all()) if tournament.hands_done else []
    due = live_places(entries)
    moved = [entry for entry in entries if entry.place != due.get(entry.pk)]
    for entry in moved:
        entry.place = due.get(entry.pk)
    Rows().save_all(moved, "place")


def live_places(entries: list[Entry]) -> dict[int, int]:
    """The place of each entry that has not been removed, by its id."""
    return ranking.places(
        {e.pk: ranking.RankKey(e.chips, e.cost) for e in entries if not e.is_removed}
    )


def _next_hand(change: Change) -> None:
    """Take bets on the next hand, or end if there is none or nobody could bet on it."""
    tournament = change.tournament
    least = 0 if tournament.allows_rebuys else tournament.rules.min_bet
    able = tournament.entries.competing().filter(stack__gte=least)
    if tournament.hand == tournament.hands or not able.update(owes_answer=True):
        end(change)
    else:
        tournament.hand += 1
        _begin(change, TournamentStage.BETTING)


def _begin(change: Change, stage: TournamentStage) -> None:
    """Begin a stage, with a full clock."""
    tournament = change.tournament
    tournament.stage, tournament.paused_with = stage, None
    tournament.stages += 1
    seconds = tournament.stage_seconds
    tournament.deadline = change.now + timedelta(seconds=seconds) if seconds else None
    change.is_for_everyone = True


def _decider(entry: Entry) -> Decider:
    """Why the dealer answers for an entrant."""
    return Decider.ABSENCE if entry.is_away or entry.is_removed else Decider.CLOCK


def _give_up_on_silent_bots(entries: dict[int, Entry]) -> None:
    """Stop waiting for each bot that let this clock run out. It has most likely crashed."""
    silent = [e for e in entries.values() if e.is_bot and e.owes_answer and not e.is_away]
    for entry in silent:
        entry.missed = MISSED_HANDS_ALLOWED
    Rows().save_all(silent, "missed")


def _bet_for_the_rest(tournament: Tournament, entries: list[Entry]) -> None:
    """Place the smallest bet for each player who has placed none. Nobody is given a rebuy."""
    smallest = tournament.rules.min_bet
    PlayedHand.objects.bulk_create(
        new_play(tournament, entry, tournament.hand, smallest, _decider(entry))
        for entry in entries
        if entry.owes_answer and not tournament.is_out(entry)
    )


def _settle(tournament: Tournament, entries: dict[int, Entry], plays: list[PlayedHand]) -> None:
    """Pay every player, charge the removed for the hand that they missed, and rank the room."""
    rules = tournament.rules
    views = [play.game(rules).view() for play in plays]
    for play, view in zip(plays, views, strict=True):
        entry = entries[play.entry_id]
        play.net = view.seat(SEAT).net
        entry.stack += play.net
        if not entry.is_bot:
            entry.missed = entry.missed + 1 if play.was_missed else 0
        entry.hands_played += not play.was_missed
    playing = {play.entry_id for play in plays}
    for entry in entries.values():
        if entry.pk not in playing and entry.first_hand <= tournament.hand:
            # Whoever lets a rebuy go by has missed the hand, and is soon not waited for.
            entry.missed += tournament.allows_rebuys and tournament.is_out(entry)
            entry.stack = tournament.stack_after_missing(entry.stack)
    due = live_places(list(entries.values()))
    for entry in entries.values():
        entry.last_place, entry.place = entry.place, due.get(entry.pk)
    Rows().save_all(plays, "log", "net")
    fields = ("stack", "missed", "hands_played", "place", "last_place")
    Rows().save_all(list(entries.values()), *fields)
    tournament.hands_done = tournament.hand
    dealer = max((view.dealer.face_up for view in views), key=len, default=())
    tournament.dealer_cards = write_cards(dealer)


def new_play(
    tournament: Tournament, entry: Entry, number: int, bet: int, by: Decider = Decider.PLAYER
) -> PlayedHand:
    """A bet on a hand, with no cards yet."""
    return PlayedHand(
        tournament=tournament, entry=entry, number=number, stack=entry.stack, bet=bet, bet_by=by
    )


def deal(tournament: Tournament, play: PlayedHand, *decisions: Decision) -> None:
    """Deal the hand as far as it goes after any further decisions, or raise `RefusalError`."""
    made = [*play.decisions, *decisions]
    game = tournament.deal(play.number).play(tournament.rules, play.first_bet, made)
    play.log = write_log(game.log)


def decide(tournament: Tournament, play: PlayedHand, move: Move, amount: int | None) -> None:
    """Make the player's own move. Insurance is for the most unless an amount is given."""
    funds = play.funds(tournament.rules)
    insured = most_insurance(play.bet, funds) if amount is None else amount
    deal(tournament, play, Decision(SEAT, move, funds, insured if move is Move.INSURE else 0))


def answer_for(tournament: Tournament, play: PlayedHand, by: Decider) -> None:
    """Decline or stand for a player until they have nothing left to answer in the present stage."""
    rules = tournament.rules
    while play.stage(rules) == tournament.stage:
        move = play.game(rules).phase.default_move
        deal(tournament, play, Decision(SEAT, move, play.funds(rules), by=by))


@contextmanager
def _lock(code: str) -> Iterator[LockedClock]:
    """A tournament's clock, in a change that everyone is sent."""
    with changing(code) as change:
        tournament, change.is_for_everyone = change.tournament, True
        allowed = timedelta(seconds=tournament.stage_seconds) if tournament.is_live else None
        yield LockedClock(tournament, change.now, allowed, partial(_run_out, change))


def _run_out(change: Change) -> None:
    """End a live stage, or close a self-paced tournament."""
    if change.tournament.is_live:
        end_stage(change)
        go_on(change)
    else:
        end(change)


TOURNAMENT_CLOCKS = Clocks(Tournament, Q(kind=Kind.LIVE), _lock)
