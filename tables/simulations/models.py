"""The runs that visitors have asked for."""

import secrets
from functools import cached_property

from django.db import models
from django.urls import reverse

from tables.simulations.order import Order
from tables.simulator.forecast import Forecast
from tables.simulator.results import Result
from tables.simulator.trips import DealtTrips


class RunStatus(models.TextChoices):
    """Where a run is. One that the site `STOPPED` early has a `problem` that says why."""

    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    CANCELLED = "cancelled"
    STOPPED = "stopped"


class Problem(models.TextChoices):
    """Why a run was stopped. Its `problem_detail` fills the gap in the words."""

    SERVER_STOPPED = "server_stopped", "The server kept stopping during it."
    TIME_LIMIT = "time_limit", "It reached the limit of {} minutes."
    CRASHED = "crashed", "The simulator's process ended unexpectedly."
    NO_NUMBA = "no_numba", "The simulator needs the Python package numba, which is not installed."
    BROKEN_NUMBA = "broken_numba", "The simulator could not load numba: {}"
    OTHER = "other", "{}"


UNFINISHED = (RunStatus.QUEUED, RunStatus.RUNNING)


def new_token() -> str:
    """The part of a run's link that nobody can guess."""
    return secrets.token_hex(8)


class Run(models.Model):
    """One simulation and its latest estimate. It names no player, and anyone may open its link."""

    token = models.CharField(max_length=16, unique=True, default=new_token)
    created_at = models.DateTimeField(auto_now_add=True)
    order_json = models.JSONField()
    status = models.CharField(max_length=9, choices=RunStatus, default=RunStatus.QUEUED)
    attempts = models.PositiveSmallIntegerField(default=0)
    heard_at = models.DateTimeField(null=True, help_text="When its server last reported.")
    result_json = models.JSONField(null=True)
    trips_json = models.JSONField(null=True)
    problem = models.TextField(blank=True)
    problem_detail = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["status"], condition=models.Q(status="running"), name="one_run_at_a_time"
            )
        ]
        indexes = [models.Index(fields=["status", "id"], name="runs_by_status")]

    def __str__(self) -> str:
        """Its token and status."""
        return f"{self.token} ({self.status})"

    def get_absolute_url(self) -> str:
        """The address of its page."""
        return reverse("simulation", args=[self.token])

    @property
    def is_finished(self) -> bool:
        """Whether it will change no more."""
        return self.status not in UNFINISHED

    @cached_property
    def order(self) -> Order:
        """What was asked for."""
        return Order.from_json(self.order_json)

    @cached_property
    def forecast(self) -> Forecast | None:
        """What has been found so far, if any rounds have been dealt."""
        if not (self.result_json and self.trips_json):
            return None
        result = Result.from_json(self.order.plan, self.result_json)
        trips = dict(self.trips_json)
        suggested = (stored := trips.pop("suggested", None)) and DealtTrips.from_json(stored)
        return Forecast(result, self.order.trip, DealtTrips.from_json(trips), suggested)
