"""The audit of tournaments. Findings name rows, and never a card or a seed."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from tables.common.auditing import Advance, unwatched
from tables.common.reading import in_batches
from tables.engine import shuffle
from tables.engine.cards import write_cards
from tables.engine.errors import RefusalError
from tables.engine.inputs import Decision
from tables.engine.log import write_log
from tables.engine.round import Round
from tables.tournaments.dealing import SEAT
from tables.tournaments.models import Entry, PlayedHand, Tournament, TournamentStage, moves_in
from tables.tournaments.ranking import cost_of
from tables.tournaments.services.dealer import live_places
from tables.tournaments.topics import ShoeSearch, read_topic, write_shoes

DAMAGE = (RefusalError, IndexError, KeyError, TypeError, ValueError)


def audit_tournaments(advance: Advance = unwatched) -> Iterator[str]:
    """Replay every hand from its seed, and recompute every stack, cost and place."""
    for batch in in_batches(Tournament.objects.all()):
        for tournament in batch:
            try:
                findings = list(_audit(tournament, advance))
            except DAMAGE:
                findings = ["its settings are damaged."]
            yield from (f"Tournament {tournament.pk}: {finding}" for finding in findings)


def _audit(tournament: Tournament, advance: Advance) -> Iterator[str]:
    """What is wrong with one tournament."""
    if shuffle.commitment(bytes.fromhex(tournament.server_seed)) != tournament.commitment:
        yield "its seed does not match its commitment."
    if tournament.shoes_text != _shoes_of_topic(tournament):
        yield "its shoes are not those that its seed and its topic give."
    entries = list(tournament.entries.all())
    stored = tournament.played_hands.order_by("entry_id", "number")
    plays = {entry: list(group) for entry, group in groupby(stored, attrgetter("entry_id"))}
    sound = True
    for entry in entries:
        own = plays.get(entry.pk, [])
        broken = {play.number: fault for play in own if (fault := _hand_fault(tournament, play))}
        sound &= not broken
        yield from (f"hand {hand} of entry {entry.pk} {fault}." for hand, fault in broken.items())
        faults = [] if broken else _entry_faults(tournament, entry, own)
        yield from (f"entry {entry.pk} {fault}." for fault in faults)
        advance(len(own))
    if tournament.entrants != sum(not (e.is_removed or e.is_practice) for e in entries):
        yield "its count of entrants is wrong."
    if not tournament.admits_bots and any(entry.is_bot for entry in entries):
        yield "it has a bot, though it admits none."
    if last := tournament.hands_done:
        places = live_places(entries)
        if any(entry.place != places.get(entry.pk) for entry in entries):
            yield "its places do not follow from its stacks and costs."
        if sound and tournament.dealer_cards != write_cards(tournament.dealer_cards_of(last)):
            yield "the dealer's last hand is not the one that was played against."
    counted = [entry for entry in entries if not (entry.is_removed or entry.is_practice)]
    if sound and not _tallies_agree(tournament, [p for e in counted for p in plays.get(e.pk, [])]):
        yield "its tallies do not add up to its graded hands."


def _shoes_of_topic(tournament: Tournament) -> str:
    """What a tournament's `shoes_text` should be."""
    if not tournament.topic:
        return ""
    seed, squares = bytes.fromhex(tournament.server_seed), read_topic(tournament.topic)
    search = ShoeSearch(seed, tournament.rules.decks, tournament.hands, squares)
    search.check_size()
    return write_shoes(search.shoes())


def _tallies_agree(tournament: Tournament, plays: list[PlayedHand]) -> bool:
    """Whether the tallies count the graded ones among these hands, and no others."""
    costs = defaultdict(list)
    for play in plays:
        if play.cost is not None:
            costs[play.number, play.opening, moves_in(play.log)].append(play.cost)
    return {line: (len(own), sum(map(bool, own)), sum(own)) for line, own in costs.items()} == {
        (tally.number, tally.opening, tally.moves): (tally.players, tally.slips, tally.cost)
        for tally in tournament.tallies.filter(players__gt=0)
    }


def _hand_fault(tournament: Tournament, play: PlayedHand) -> str:
    """How a stored hand differs from its replay, if it does."""
    is_current = tournament.is_live and play.number > tournament.hands_done
    try:
        decisions = play.decisions
        game = tournament.deal(play.number).play(tournament.rules, play.first_bet, decisions)
        grades = play.grades
    except DAMAGE:
        return "does not replay"
    is_undealt = is_current and tournament.stage == TournamentStage.BETTING
    if play.log != ("" if is_undealt else write_log(game.log)):
        return "does not hold the cards that the seed gives"
    if not _funds_agree(game, play.stack - play.bet):
        return "staked chips that it did not have"
    view = game.view()
    is_paid = not is_current if tournament.is_live else view.is_settled
    if play.net != (view.seat(SEAT).net if is_paid else None) or is_paid > view.is_settled:
        return "was not paid what its replay wins"
    graded = [grade.move for grade in grades] == [decision.move for decision in decisions]
    if play.cost is not None and not (graded and play.cost == cost_of(grades, play.bet)):
        return "has a cost that its grades do not give"
    return ""


def _funds_agree(game: Round, funds: int) -> bool:
    """Whether each decision was made with the chips that the earlier ones left."""
    for decision in (entry for entry in game.log if isinstance(entry, Decision)):
        if decision.funds != funds:
            return False
        funds -= game.cost(decision)
    return True


def _entry_faults(tournament: Tournament, entry: Entry, plays: list[PlayedHand]) -> Iterator[str]:
    """How an entry's totals differ from its hands."""
    by_number = {play.number: play for play in plays}
    stack, follows = tournament.stack_from(entry.first_hand), True
    rebuys, was_offered = entry.rebuys, tournament.allows_rebuys or not entry.rebuys
    # A rebuy at a result is for the hand after it.
    last = tournament.hand_of(entry) + (tournament.stage == TournamentStage.RESULT)
    for number in range(entry.first_hand, last + 1):
        if number in rebuys:
            rebuys.remove(number)
            was_offered &= stack < tournament.rules.min_bet
            stack += tournament.stack
        if number <= tournament.hand_of(entry) and (play := by_number.pop(number, None)):
            follows &= play.stack == stack
            stack += play.net or 0
        elif number <= tournament.hands_done:
            stack = tournament.stack_after_missing(stack)
    if by_number:
        yield "has a hand that was never dealt to it"
    if rebuys or not was_offered:
        yield "has a rebuy that it could not have taken"
    if entry.rebought != tournament.stack * len(entry.rebuys):
        yield "has a wrong sum of rebuys"
    if not follows or stack != entry.stack:
        yield "has a stack that its hands do not add up to"
    if entry.cost != sum(play.cost or 0 for play in plays):
        yield "has a cost of mistakes that its hands do not add up to"
    if entry.hands_played != sum(play.net is not None and not play.was_missed for play in plays):
        yield "has a wrong count of hands played"
    if entry.hands_right != sum(play.cost == 0 for play in plays):
        yield "has a wrong count of hands played right"
    own = [grade for play in plays for grade in play.grades if grade.counts]
    if (entry.decisions, entry.mistakes) != (len(own), sum(grade.is_charged for grade in own)):
        yield "has a count of decisions or mistakes that its grades do not give"
