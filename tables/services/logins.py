"""The records of failed logins, which django-axes keeps."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from axes.models import AccessAttempt, AccessFailureLog, AccessLog
from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone

from tables.models import Player
from tables.models.names import name_key


def throttled_name(request: HttpRequest, credentials: Mapping[str, Any] | None) -> str:
    """The name that a failure counts against: Ann and ANN share one count."""
    return _key(str((credentials or request.POST).get("username") or ""))


def unlocks_at(*, name: str, address: str | None) -> datetime:
    """When enough failures will have lapsed. Each browser's failures lapse together."""
    attempts = AccessAttempt.objects.filter(username=name, ip_address=address)
    failures = 0
    for attempt in attempts.order_by("-attempt_time"):
        failures += attempt.failures_since_start
        if failures >= settings.AXES_FAILURE_LIMIT:
            failed_at: datetime = attempt.attempt_time
            return failed_at + settings.AXES_COOLOFF_TIME
    return timezone.now()


def forget(name: str) -> None:
    """Drop every login record of a name, which also lifts its lock."""
    key = _key(name)
    for records in (AccessAttempt, AccessFailureLog, AccessLog):
        records.objects.filter(username=key).delete()


def _key(name: str) -> str:
    """The stored key of whoever has a name, so that no two accounts share a count."""
    stored = Player.objects.named(name).values_list("name_key", flat=True).first()
    return stored or name_key(name)[:255]
