"""Guests' keys, the days on which the site ran, and zones that are learnt from the browser."""

import json
import zlib
from contextlib import suppress
from hashlib import sha256
from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.core.signing import b64_decode
from django.db import migrations, models


def player_in(session_data: str) -> str | None:
    """The id that a stored session is logged in as. A restored site lacks the key that signed it."""
    payload = session_data.partition(":")[0]
    with suppress(ValueError, zlib.error, KeyError):
        data = b64_decode(payload.removeprefix(".").encode())
        session = json.loads(zlib.decompress(data) if payload.startswith(".") else data)
        return str(session["_auth_user_id"])
    return None


def key_existing_guests(apps: Any, schema_editor: Any) -> None:
    """Make each guest's session key their first key, as it is all that their browser holds."""
    alias, key_model = schema_editor.connection.alias, apps.get_model("tables", "GuestKey")
    players = apps.get_model("tables", "Player").objects.using(alias).filter(is_guest=True)
    guests = {str(pk) for pk in players.values_list("pk", flat=True)}
    sessions = apps.get_model("sessions", "Session").objects.using(alias)
    key_model.objects.using(alias).bulk_create(
        key_model(player_id=player, digest=sha256(key.encode()).hexdigest())
        for key, data in sessions.values_list("session_key", "session_data")
        if (player := player_in(data)) in guests
    )


class Migration(migrations.Migration):
    """Adds two tables and a column, and gives the guests who are there a key."""

    dependencies = [
        ("tables", "0010_private_pupils_and_wider_names"),
        ("sessions", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="RunningDay",
            fields=[
                ("day", models.DateField(primary_key=True, serialize=False)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="GuestKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="guest_keys",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="player",
            name="is_zone_known",
            field=models.BooleanField(
                default=False,
                editable=False,
                help_text="Until then, UTC gives way to the browser's zone.",
            ),
        ),
        migrations.RunPython(key_existing_guests, migrations.RunPython.noop),
    ]
