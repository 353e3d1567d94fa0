from datetime import timedelta
from random import Random

import pytest
from django.test import Client
from django.utils import timezone

from tables.accounts.idle_guests import remove_idle
from tables.accounts.models import Player, RunningDay
from tables.management.commands.audit import audit
from tables.play.models.tables import TableKind
from tests.helpers.guests import arrive, join, stay_away
from tests.helpers.playing import Game
from tests.tournaments.playing import Event, homework

pytestmark = pytest.mark.django_db


def test_only_guests_idle_for_30_days_are_removed_and_each_removal_is_logged(ann, caplog):
    returning = Client()
    idle, back, recent = arrive(Client()), arrive(returning), arrive(Client())
    game = Game(idle, kind=TableKind.PUBLIC)
    game.random_round(Random(1))
    game.bet()
    stay_away(31)
    Player.objects.filter(pk=recent.pk).update(last_login=timezone.now() - timedelta(days=30))
    returning.get("/")
    remove_idle()
    assert set(Player.objects.all()) == {ann, back, recent}
    assert audit() == []
    assert caplog.text.count("Removed") == 1
    assert f"Removed {idle}, an idle guest" in caplog.text


@pytest.mark.parametrize(("running", "guests"), [(0, 1), (29, 1), (30, 0)])
def test_days_with_the_server_off_do_not_count(running, guests, client):
    arrive(client)
    stay_away(200, running=running)
    remove_idle()
    assert Player.objects.count() == guests


def test_the_sweeper_notes_each_day_and_keeps_only_those_that_matter():
    stay_away(100)
    remove_idle()
    days = sorted(RunningDay.objects.values_list("day", flat=True))
    assert (len(days), days[-1]) == (31, timezone.now().date())


def test_a_guest_is_kept_while_their_tournament_is_open(ann, client):
    event = Event(homework(), ann)
    guest = join(client, event, "Mia")
    stay_away(80)
    remove_idle()
    assert set(Player.objects.all()) == {ann, guest}
    event.organise("end")
    remove_idle()
    assert Player.objects.get() == ann
