"""Guests, made and aged as the site would."""

from datetime import timedelta

from django.contrib.auth import get_user
from django.utils import timezone

from tables.accounts.models import Player, RunningDay
from tests.helpers.forms import form_on
from tests.helpers.playing import PASSWORD


def arrive(client):
    form_on(client, "/", "Play now").send()
    return get_user(client)


def join(client, event, name):
    client.post(event.url, {"name": name})
    return get_user(client)


def log_in_as(client, player, **fields):
    form = form_on(client, "/accounts/login/", "Log in")
    return form.send(username=player.username, password=PASSWORD, follow=True, **fields)


def stay_away(days, *, running=None):
    """Everyone was last seen `days` ago, and the site ran on the last `running` of those days."""
    now = timezone.now()
    Player.objects.update(last_login=now - timedelta(days=days))
    ran = range(1, 1 + (days if running is None else running))
    RunningDay.objects.all().delete()
    RunningDay.objects.bulk_create(RunningDay(now.date() - timedelta(days=back)) for back in ran)
