"""What an entrant does: bet, rebuy, decide, go on to a self-paced hand, leave and come back."""

from contextlib import suppress

from tables.engine.errors import Cause, RefusalError
from tables.engine.inputs import Move
from tables.tournaments.dealing import SEAT
from tables.tournaments.models import (
    MISSED_HANDS_ALLOWED,
    Entry,
    PlayedHand,
    Tournament,
    TournamentStage,
)
from tables.tournaments.queries.loading import load_plays
from tables.tournaments.services import dealer
from tables.tournaments.services.change import PAUSED, Change, answering

NOTHING_TO_DECIDE = "You have no decision to make now."


def place_bet(*, code: str, player_id: int, turn: int, amount: int | None) -> None:
    """Bet on the live hand, by default as before."""
    with answering(code, player_id, turn) as (change, entry):
        tournament = change.tournament
        if tournament.stage != TournamentStage.BETTING:
            raise RefusalError("No bets are being taken now.", Cause.NOT_NOW)
        if tournament.is_out(entry):
            way_on = "take a rebuy first" if tournament.allows_rebuys else "you can only watch"
            raise RefusalError(f"You are out of chips, so {way_on}.", Cause.NOT_ENOUGH_MONEY)
        if not entry.owes_answer:
            raise RefusalError("Your bet is placed. Take it back to change it.", Cause.ALREADY_BET)
        bet = tournament.default_bet(entry) if amount is None else amount
        tournament.rules.check_bet(bet, entry.stack)
        change.rows.add(dealer.new_play(tournament, entry, tournament.hand, bet))
        entry.last_bet = bet
        _answered(change, entry, owes_more=False)


def take_back(*, code: str, player_id: int, turn: int) -> None:
    """Take a bet back before the deal."""
    with answering(code, player_id, turn) as (change, entry):
        tournament = change.tournament
        bets = entry.played_hands.filter(number=tournament.hand)
        if tournament.stage != TournamentStage.BETTING or not bets.delete()[0]:
            raise RefusalError("You have no bet to take back.", Cause.NO_BET)
        _answered(change, entry, owes_more=True)


def rebuy(*, code: str, player_id: int, turn: int) -> None:
    """Add a new stack to what is left. It is subtracted again for places, so nobody's moves."""
    with answering(code, player_id, turn) as (change, entry):
        tournament = change.tournament
        _need_offer_of_rebuy(tournament, entry)
        entry.stack += tournament.stack
        entry.rebought += tournament.stack
        entry.rebuys_text = f"{entry.rebuys_text} {tournament.first_open_hand}".strip()
        # The bet that lost the last stack should not be one tap away.
        entry.last_bet = 0
        change.changes_roster = True
        _answered(change, entry, owes_more=tournament.stage == TournamentStage.BETTING)


def sit_out(*, code: str, player_id: int, turn: int) -> None:
    """Turn a rebuy down, so that nobody waits. The offer stays open for later hands."""
    with answering(code, player_id, turn) as (change, entry):
        _need_offer_of_rebuy(change.tournament, entry)
        change.changes_roster = True
        _answered(change, entry, owes_more=False, missed=MISSED_HANDS_ALLOWED)


def _need_offer_of_rebuy(tournament: Tournament, entry: Entry) -> None:
    """Raise `RefusalError`, with the reason, unless an entrant may rebuy now."""
    if not tournament.allows_rebuys:
        raise RefusalError("This tournament has no rebuys.", Cause.NOT_ALLOWED)
    if not tournament.is_out(entry):
        raise RefusalError("A rebuy is for when you can't make the smallest bet.", Cause.NOT_NOW)
    if not tournament.offers_rebuy(entry):
        raise RefusalError(
            "A rebuy is taken between hands, until the last is dealt.", Cause.NOT_NOW
        )


def decide(*, code: str, player_id: int, turn: int, move: Move, amount: int | None = None) -> None:
    """Make a move on the present hand."""
    with answering(code, player_id, turn) as (change, entry):
        tournament, rules = change.tournament, change.tournament.rules
        play = load_plays(change.rows, tournament, [entry]).get(entry.pk)
        # The engine's own refusal could tell a player who waits what the dealer's check found.
        if play is None or not tournament.asks(play):
            raise RefusalError(NOTHING_TO_DECIDE, Cause.NOT_YOUR_TURN)
        dealer.decide(tournament, play, move, amount)
        if not tournament.is_live:
            _settle_if_over(tournament, entry, play)
            change.needs_grades = play.net is not None
        _answered(change, entry, owes_more=play.stage(rules) == tournament.stage)


def next_hand(*, code: str, player_id: int, turn: int) -> None:
    """Go on to the next hand of a self-paced attempt."""
    with answering(code, player_id, turn) as (change, entry):
        tournament = change.tournament
        if tournament.is_live:
            raise RefusalError("Only the organiser may do that.", Cause.NOT_HOST)
        if entry.hands_played < entry.hand:
            raise RefusalError("Finish this hand first.", Cause.NOT_NOW)
        if tournament.is_complete(entry):
            raise RefusalError("You have played every hand.", Cause.CLOSED)
        deal_next(tournament, entry)
        _answered(change, entry, owes_more=False)


def deal_next(tournament: Tournament, entry: Entry) -> None:
    """Deal a self-paced entrant their next hand, which always holds a decision."""
    entry.hand += 1
    play = dealer.new_play(tournament, entry, entry.hand, tournament.rules.min_bet)
    dealer.deal(tournament, play)
    play.save()


def leave(*, code: str, player_id: int) -> None:
    """Withdraw before the start. After it, nobody waits, and the stack plays the smallest bets."""
    with answering(code, player_id, None) as (change, entry):
        tournament = change.tournament
        if not tournament.is_live:
            raise RefusalError(
                "There is no need to leave: your attempt waits for you.", Cause.NOT_ALLOWED
            )
        change.changes_roster = True
        if tournament.stage == TournamentStage.OPEN:
            entry.delete()
            tournament.entrants -= 1
        else:
            entry.has_left = True
            dealer.go_on(change)


def come_back(*, code: str, player_id: int) -> None:
    """Have the room wait for a player again."""
    with answering(code, player_id, None) as (change, entry):
        change.changes_roster = entry.is_away
        entry.has_left, entry.missed = False, 0


def note_late_answer(*, code: str, player_id: int) -> None:
    """Wait again for a bot that was only late, or quicker bots would end each stage before it."""
    away = Entry.objects.filter(
        tournament__code=code, player=player_id, has_left=False, missed__gte=MISSED_HANDS_ALLOWED
    )
    entry = away.select_related("tournament").first()
    if entry and not entry.tournament.is_out(entry):
        with suppress(RefusalError):
            come_back(code=code, player_id=player_id)


def _answered(change: Change, entry: Entry, *, owes_more: bool, missed: int = 0) -> None:
    """Count a command as taken, which changes the entrant's turn, and let the dealer go on."""
    if change.tournament.is_paused:
        raise RefusalError(PAUSED, Cause.PAUSED)
    entry.answers += 1
    entry.owes_answer, entry.has_left, entry.missed = owes_more, False, missed
    entry.is_let_back = False
    if not owes_more:
        dealer.go_on(change)


def _settle_if_over(tournament: Tournament, entry: Entry, play: PlayedHand) -> None:
    """Pay a self-paced hand that has ended."""
    view = play.game(tournament.rules).view()
    if view.is_settled:
        play.net = view.seat(SEAT).net
        entry.stack += play.net
        entry.hands_played += 1
