"""Whole tournaments for a benchmark's site, dealt by the real dealer and graded by the coach.

Players vary their bets, and make one decision in five at random. Their hands are stored many at a
time, since a command for each would take minutes.
"""

import random
import secrets

from django.utils import timezone

from tables.accounts.models import Player
from tables.common.rows import Rows
from tables.engine.inputs import Move
from tables.engine.rules import STRIP
from tables.tournaments.dealing import SEAT
from tables.tournaments.models import Entry, PlayedHand, Tournament, TournamentStage
from tables.tournaments.services import dealer, organising
from tables.tournaments.services.change import changing
from tables.tournaments.services.daily import daily_deal, today
from tests.bench.load import BETS, ranked_moves
from tests.bench.tournament import WHIMS
from tests.helpers.playing import with_chart
from tests.helpers.sockets import session_of
from tests.tournaments.playing import SIXTEEN, Event, homework, live

DAILY_READERS = 20


def ended_events(players, hands):
    """A live tournament and homework that the same people have played to the end."""
    with_chart(STRIP)
    organiser, *people = _new_players(players + 1)
    night = Event(live(hands=hands, stack=5000), organiser, *people).start()
    while not night.tournament.has_ended:
        _play_live_hand(night.code)
    work = Event(homework(hands=hands), organiser)
    _play_self_paced(work.code, people)
    work.grade().organise("end")
    return {
        "live": night.grade().url,
        "homework": work.url,
        "organiser": session_of(organiser),
        "sessions": list(map(session_of, people)),
    }


def played_daily(players):
    """Today's deal, which so many have finished. Its cards are the same on every site."""
    with_chart(STRIP)
    deal, people = daily_deal(today()), _new_players(players + DAILY_READERS)
    deal.server_seed = f"{SIXTEEN:064x}"
    organising.seal(deal).save()
    _play_self_paced(deal.code, people[:players])
    Event(deal).grade()
    return {
        "code": deal.code,
        "sessions": list(map(session_of, people[:DAILY_READERS])),
        "newcomers": list(map(session_of, people[players:])),
    }


def close_daily():
    """Bring the closing time of every daily deal forward to now."""
    return Tournament.objects.exclude(day=None).update(deadline=timezone.now())


def _new_players(count):
    return Player.objects.bulk_create(Player(username=secrets.token_hex(6)) for _ in range(count))


def _decide(tournament, play):
    rules = tournament.rules
    while tournament.asks(play):
        game = play.game(rules)
        moves = list(game.moves(SEAT, play.funds(rules)))
        if random.random() < WHIMS:
            move = random.choice(moves)
        elif Move.DECLINE in moves:
            move = Move.DECLINE
        else:
            view = game.view()
            [hand] = (hand for hand in view.hands if hand.active)
            ranks = tuple(sorted(str(card)[:-1] for card in hand.cards))
            best = ranked_moves(ranks, str(view.up_card)[:-1])
            move = next((move for move in best if move in moves), moves[0])
        dealer.decide(tournament, play, move, None)


def _play_live_hand(code):
    with changing(code) as change:
        tournament = change.tournament
        betting = tournament.entries.filter(owes_answer=True)
        PlayedHand.objects.bulk_create(
            dealer.new_play(tournament, entry, tournament.hand, min(bet, entry.stack))
            for entry in betting
            for bet in [random.choice(BETS)]
        )
        betting.update(owes_answer=False)
        dealer.end_stage(change)
        while tournament.stage != TournamentStage.RESULT:
            plays = list(tournament.played_hands.filter(number=tournament.hand))
            for play in plays:
                _decide(tournament, play)
            Rows().save_all(plays, "log")
            dealer.end_stage(change)
        dealer.end_stage(change)


def _play_self_paced(code, people):
    with changing(code) as change:
        tournament, plays = change.tournament, []
        hands, rules = tournament.hands, tournament.rules
        done = {"tournament": tournament, "hand": hands, "hands_played": hands}
        entries = Entry.objects.bulk_create(
            Entry(player=player, stack=tournament.stack, **done) for player in people
        )
        for entry in entries:
            for number in range(1, hands + 1):
                plays.append(play := dealer.new_play(tournament, entry, number, rules.min_bet))
                dealer.deal(tournament, play)
                _decide(tournament, play)
                play.net = play.game(rules).view().seat(SEAT).net
                entry.stack += play.net
        PlayedHand.objects.bulk_create(plays)
        Rows().save_all(entries, "stack")
        tournament.entrants += len(entries)
