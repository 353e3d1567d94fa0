"""What `Site.call` runs inside a site's own process."""

import io
import json
import random
from operator import itemgetter

from django.apps import apps
from django.core.management import call_command

from tables.engine.rules import CASINO, CLASSIC, STRIP
from tables.models import Player, RoundRecord
from tests.playing import Game, new_player
from tests.sockets import session_of

RULES = {"classic": CLASSIC, "casino": CASINO, "strip": STRIP}


def answer(function, *arguments):
    print(json.dumps(globals()[function](*arguments), default=repr))


def seat(tables, rounds):
    call_command("migrate", verbosity=0)
    guests, rng = [], random.Random(21)
    for rules, count in tables:
        players = [new_player(f"player{Player.objects.count()}") for _ in range(count)]
        game = Game(*players, rules=RULES[rules])
        for _ in range(rounds):
            game.random_round(rng)
        guests += [(player.username, session_of(player), game.code) for player in players]
    return guests


def grade_and_waste_an_id():
    """Fill the coach's tables too, and return the id of a player who no longer exists."""
    call_command("grade", verbosity=0, stdout=io.StringIO())
    player = Player.objects.create_user("gone")
    wasted = player.pk
    player.delete()
    return wasted


def add_player():
    return new_player("newcomer").pk


def every_row():
    """All that is stored, to the microsecond."""
    return {
        # The databases sort text keys differently.
        model._meta.label: sorted(model._base_manager.values_list(), key=itemgetter(0))
        for model in apps.get_models(include_auto_created=True)
    }


def finish_rounds():
    """Let the clock play out each round in play, and return what became of them."""
    records = list(RoundRecord.objects.filter(status="playing"))
    for record in records:
        game = Game.of(record.table.host)
        while game.live.in_play:
            game.run_out_the_clock()
        record.refresh_from_db()
    return [record.status for record in records]
