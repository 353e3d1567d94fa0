"""Work that is set through its real form, and done through the real pages and services."""

from contextlib import contextmanager
from datetime import timedelta
from unittest.mock import patch

from django.utils import timezone

from tables.clubs.models.assignments import Assignment
from tables.clubs.work.queries import own_task
from tests.clubs.people import leader_of, member_of
from tests.helpers.forms import form_on
from tests.helpers.sockets import log_in
from tests.tournaments.playing import Event, sweep_clocks


def in_days(days):
    """A due time as the form takes it, for a leader in UTC."""
    return f"{timezone.now() + timedelta(days=days):%Y-%m-%dT%H:%M}"


def new_form(club, query=""):
    address = f"{club.get_absolute_url()}work/new/{query}"
    return form_on(log_in(leader_of(club).player), address, "Set the work")


def set_work(club, query="", **fields):
    response = new_form(club, query).send(**fields)
    assert response.status_code == 302, (
        response.context["form"].errors,
        response.context["rules_form"].errors,
    )
    return Assignment.objects.latest("pk")


def start(assignment, player):
    response = log_in(player).post(f"{assignment.get_absolute_url()}start/")
    assert response.url == assignment.tournament.get_absolute_url()
    return Event(assignment.tournament)


def more_time(assignment, player, days):
    club = assignment.club
    address = f"{assignment.get_absolute_url()}more-time/{member_of(club, player).pk}/"
    return log_in(leader_of(club).player).post(address, {"due": in_days(days)}, follow=True)


def mark_of(assignment, player):
    fresh = Assignment.objects.get(pk=assignment.pk)
    return own_task(fresh, member_of(fresh.club, player)).mark


@contextmanager
def days_later(days):
    real = timezone.now
    with patch("django.utils.timezone.now", lambda: real() + timedelta(days=days)):
        sweep_clocks()
        yield
