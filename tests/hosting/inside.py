"""What `Site.call` runs inside a site's own process."""

import io
import json
import random
from operator import itemgetter

from django.apps import apps
from django.contrib import admin
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from tables.accounts.models import Player, SiteSettings
from tables.engine.rules import NAMED_RULES
from tables.engine.view import CardNeed
from tables.management.commands.audit import audit
from tables.play.models.rounds import RoundRecord
from tables.play.services import demo
from tables.simulations.models import Run
from tables.tournaments.models import Tournament
from tests.helpers.playing import Game, grade_waiting, new_player, with_chart
from tests.helpers.sockets import bearer, log_in, session_of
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


def go_on():
    """Open the pages of a restored site, let the clocks end its play, and audit it."""
    report = {"pages_that_fail": pages_that_fail(), "rounds": finish_rounds()}
    report |= {"tournaments": finish_tournaments(), "findings": audit()}
    grade_waiting()
    return report | {"findings": report["findings"] + audit()}


def finish_rounds():
    """Play out each round, by its clock if it has one, and return what became of them."""
    records = list(RoundRecord.objects.filter(status="playing"))
    for record in records:
        game = Game.of(record.table.host)
        while game.live.in_play:
            if isinstance(game.live.game.need, CardNeed):
                demo.draw_any(**game.command())
            elif game.table.deadline:
                game.run_out_the_clock()
            else:
                game.stand_or_decline()
        record.refresh_from_db()
    return [record.status for record in records]


def finish_tournaments():
    """Let the clocks play each live tournament to its end, and return their stages."""
    events = [Event(each) for each in Tournament.objects.filter(kind="live", ended_at=None)]
    for event in events:
        while not event.grade().tournament.has_ended:
            event.run_out_the_clock()
    return [event.stage for event in events]


def pages_that_fail():
    """Open the pages that show each kind of stored data, as each person."""
    shared = ["/", "/learn/", "/counting/", "/my-game/", reverse("drill"), "/accounts/data.json"]
    shared += ["/my-system/", "/bots/", "/clubs/"]
    public = [*Tournament.objects.filter(club=None), *Run.objects.all()]
    failed = []
    for player in Player.objects.filter(owner=None):
        own = [reverse(page, args=[player.username]) for page in ("player", "history")]
        own += [seat.table.get_absolute_url() for seat in player.seats.all()]
        own += [reverse("round", args=[play.round_id]) for play in player.plays.all()[:2]]
        own += [row.get_absolute_url() for row in public]
        own += club_pages(player) + admin_pages() * player.is_superuser
        client = log_in(player)
        for page in shared + own:
            response = client.get(page, follow=True, headers={"Host": "localhost"})
            # An export's faults show only once it is read.
            if response.status_code != 200 or not b"".join(response):
                failed.append(f"{player}: {page}")
    return failed


def club_pages(player):
    pages = []
    for member in player.memberships.belonging():
        club, home = member.club, member.club.get_absolute_url()
        ends = ["", "season/", *["members/", "progress/", "progress.csv"] * member.is_leader]
        pages += [home + end for end in ends]
        pages += [f"{home}season/{season.number}/" for season in club.seasons.all()]
        live = Tournament.objects.filter(club=club, kind="live")
        pages += [row.get_absolute_url() for row in [*club.assignments.all(), *live]]
    return pages


def admin_pages():
    lists = [model._meta for model in admin.site._registry]
    return [reverse(f"admin:{each.app_label}_{each.model_name}_changelist") for each in lists]


def status_for_token(token):
    SiteSettings.objects.update(bots_allowed=True)
    return Client().get("/api/history/", headers={"Host": "localhost", **bearer(token)}).status_code
