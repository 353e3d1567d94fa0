"""Clearing what nobody can use again. The sweeper calls these, so each does a little at a time."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from tables.models import ShoeRecord, Table
from tables.models.sittings import Sitting

LOGINS_AT_ONCE = 100
TABLES_AT_ONCE = 50
CLOSED_TABLES_WAIT = timedelta(hours=1)


def clear_expired_logins() -> None:
    """Delete some of the sessions that have expired."""
    expired = Session.objects.filter(expire_date__lt=timezone.now())
    if keys := list(expired.values_list("pk", flat=True)[:LOGINS_AT_ONCE]):
        expired.filter(pk__in=keys).delete()


def clear_closed_tables() -> None:
    """Delete the shoes that some closed tables never dealt from, and their sittings."""
    due = Table.objects.filter(
        closed_at__lt=timezone.now() - CLOSED_TABLES_WAIT, next_shoe__isnull=False
    )
    if ids := list(due.values_list("pk", flat=True)[:TABLES_AT_ONCE]):
        with transaction.atomic():
            tables = Table.objects.filter(pk__in=ids)
            tables.update(next_shoe=None, version=F("version") + 1)
            tables.filter(shoe__order="").update(shoe=None)
            # `delete` would search every table for each shoe, through columns with no index.
            ShoeRecord.objects.filter(table_id__in=ids, order="")._raw_delete(tables.db)
            Sitting.objects.filter(table_id__in=ids).delete()
