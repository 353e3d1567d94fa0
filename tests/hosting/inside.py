"""What `Site.call` runs inside a site's own process."""

import io
import json
import random
from operator import itemgetter

from django.apps import apps
from django.core.management import call_command
from django.urls import reverse

from tables.accounts.models import Player
from tables.engine.rules import NAMED_RULES
from tables.play.models.rounds import RoundRecord
from tables.simulations.models import Run
from tables.tournaments.models import Tournament
from tests.helpers.playing import Game, new_player, with_chart
from tests.helpers.sockets import log_in, session_of
from tests.tournaments.playing import Event


def answer(function, *arguments):
    print(json.dumps(globals()[function](*arguments), default=repr))


def prepare():
    call_command("migrate", verbosity=0)
    with_chart(NAMED_RULES["strip"])


def seat(tables, rounds):
    guests, rng = [], random.Random(21)
    for rules, count in tables:
        players = [new_player(f"player{Player.objects.count()}") for _ in range(count)]
        game = Game(*players, rules=NAMED_RULES[rules])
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


def finish_tournament_hands():
    """Let the clock play out the open hand of each live tournament, and return the stages."""
    running = Tournament.objects.filter(kind="live", ended_at=None)
    return [Event(tournament).time_out_the_hand().stage for tournament in running]


def pages_that_fail():
    """Open the pages that show each kind of stored data, as each player."""
    shared = ["/", "/learn/", "/counting/", "/my-game/", reverse("drill"), "/accounts/data.json"]
    shared += [row.get_absolute_url() for row in [*Tournament.objects.all(), *Run.objects.all()]]
    failed = []
    for player in Player.objects.all():
        own = [reverse(page, args=[player.username]) for page in ("player", "history")]
        own += [seat.table.get_absolute_url() for seat in player.seats.all()]
        own += [reverse("round", args=[play.round_id]) for play in player.plays.all()[:2]]
        client = log_in(player)
        for page in shared + own:
            if client.get(page, follow=True, headers={"Host": "localhost"}).status_code != 200:
                failed.append(page)
    return failed
