"""One entrant's hand, moved along by the engine. The caller holds the lock, and saves it."""

from tables.engine.inputs import Decider, Decision, Move
from tables.engine.legal import most_insurance
from tables.engine.log import write_log
from tables.tournaments.dealing import SEAT
from tables.tournaments.models import Entry, PlayedHand, Tournament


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
