"""Asking for a time by which something is to be done, in the reader's zone."""

from datetime import datetime, timedelta

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone

TIME_PICKER = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")


def end_of_day(days: int, after: datetime | None = None) -> datetime:
    """The last minute of a later day, by the reader's own calendar and clock."""
    day = timezone.localtime(after) + timedelta(days=days)
    return day.replace(hour=23, minute=59, second=0, microsecond=0)


def zone_help() -> str:
    """The help of a field, which says in which zone its time is."""
    zone = timezone.get_current_timezone_name().replace("_", " ")
    return f"In {zone} time, where it is <time>{timezone.localtime():%H:%M}</time>."


def check_is_coming(time: datetime, within_days: int) -> None:
    """Refuse a time that has passed, or is too far off."""
    if time <= timezone.now():
        raise ValidationError("That time has passed. Choose a later one.")
    if time > timezone.now() + timedelta(days=within_days):
        raise ValidationError(f"Choose a time within {within_days} days.")
