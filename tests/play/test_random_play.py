"""Random players through the real services and database, replayable from the seed."""

import random
from collections import Counter

import pytest

from tables.bank.models import LedgerEntry
from tables.engine.boxes import BoxBet
from tables.engine.errors import RefusalError
from tables.engine.inputs import Move
from tables.engine.rules import (
    CASINO,
    CLASSIC,
    EUROPEAN,
    STRIP,
    VEGAS,
    DoubleOn,
    EarlySurrender,
    ShufflePoint,
)
from tables.engine.side_bets import SIDE_BETS
from tables.history.models.plays import Play
from tables.management.commands.audit import audit
from tables.play.models.rounds import RoundRecord
from tables.play.models.tables import Seat
from tables.play.services import closing, host_controls, seating
from tables.play.services import moves as play
from tables.play.shoes import services as shoes
from tables.realtime.messages import StaleError
from tests.helpers.playing import Game, new_player, with_chart

RULES = [
    CLASSIC,
    CASINO,
    STRIP,
    CASINO.adjusted(double_on=DoubleOn.ANY_TWO, max_hands=None),
    EUROPEAN,
    VEGAS.adjusted(early_surrender=EarlySurrender.ANY, shuffle_point=ShufflePoint.EVERY_ROUND),
    STRIP.adjusted(decks=1, hole_card=False, shuffle_point=ShufflePoint.CUT_CARD, penetration=90),
    CASINO.adjusted(early_surrender=EarlySurrender.NOT_ACE, double_on=DoubleOn.TEN_TO_ELEVEN),
]


def choose_command(rng, game, players):
    """A call that is usually sensible."""
    live = game.live
    player = rng.choice(players)
    if live.awaited() and rng.random() < 0.85:
        player = rng.choice(live.awaited()).seat.player
    sitter = live.sitter(player.pk)
    if sitter is None:
        return seating.sit_down, {"code": game.code, "player": player}
    command, luck = game.command(player), rng.random()
    if luck < 0.03:
        return seating.leave, {"code": game.code, "player_id": player.pk}
    if luck < 0.08:
        return rng.choice([play.take_back, play.sit_out, play.shuffle]), command
    if luck < 0.12:
        return play.decide, {**command, "move": rng.choice(list(Move))}
    if live.in_play:
        moves = live.game.moves(live.box_asked(sitter), sitter.bankroll.balance) or [Move.HIT]
        return play.decide, {
            **command,
            "move": Move.SPLIT if "split" in moves else rng.choice(moves),
        }
    if sitter.bankroll.is_spent:
        return play.start_again, command
    amount = rng.choice([10, 15, 50, 200, sitter.bankroll.balance // 10 * 10])
    command["seed"] = f"s{rng.randrange(10**6)}"
    if rng.random() < 0.4 or not live.table.rules.side_bets:
        return play.place_bet, {**command, "amount": amount}
    boxes = [
        BoxBet.of(rng.choice([10, 50, 200]), **{key: rng.choice([0, 0, 10]) for key in SIDE_BETS})
        for _ in range(rng.randint(1, 3))
    ]
    return play.place_bet, {**command, "boxes": boxes if rng.random() < 0.8 else None}


@pytest.mark.parametrize("seed", range(2))
def test_random_play_ends_in_a_clean_audit(db, monkeypatch, seed):
    rng = random.Random(seed)
    monkeypatch.setattr(shoes.secrets, "token_bytes", rng.randbytes)
    players = [new_player(f"player{number}") for number in range(6)]
    games = [Game(rng.choice(players), rules=rules) for rules in RULES[seed::2]]
    for game in games[:2]:
        with_chart(game.table.rules)
        host_controls.add_computers(code=game.code, player_id=game.host.pk)
    done, events = [], Counter()

    for _ in range(1200):
        game, luck = rng.choice(games), rng.random()
        if luck < 0.08 and game.table.clock in ("betting", "decision"):
            game.run_out_the_clock()
            events["timeout"] += 1
        elif luck > 0.99 and game.live.in_play:
            closing.void_round(game.code)
        elif luck > 0.9 and done:
            service, arguments = rng.choice(done[-30:])
            with pytest.raises((StaleError, RefusalError)):
                service(**arguments)
            events["repeat"] += 1
        else:
            service, arguments = choose_command(rng, game, players)
            try:
                service(**arguments)
                events[service.__name__] += 1
                done += [(service, arguments)] if "turn" in arguments else []
            except RefusalError:
                events["refused"] += 1

    assert audit() == []
    for game in games:
        closing.close_table(game.code)
    assert audit() == []
    assert not Seat.objects.exists()
    assert not RoundRecord.objects.filter(ended_at=None)
    assert Play.objects.count() > 100
    assert RoundRecord.objects.filter(bets_text__contains="@").count() > 5
    assert LedgerEntry.objects.filter(kind="side_paid").exists()
    assert min(events[name] for name in ("timeout", "repeat", "leave", "refused")) > 5
