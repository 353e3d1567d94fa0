"""Notices from staff, the history of deleted administrators, and encrypted answers to forms."""

from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


def overwrite_what_is_dropped(apps: Any, schema_editor: Any) -> None:
    """SQLite may leave dropped text in the file, from where a backup would copy it."""
    if schema_editor.connection.vendor == "sqlite":
        schema_editor.execute("PRAGMA secure_delete = ON")


class Migration(migrations.Migration):
    """The readable answers go. Their keys stay, so no form that was sent can act again."""

    dependencies = [
        ("contenttypes", "0002_remove_content_type_name"),
        ("tables", "0008_sittings_and_computers"),
    ]

    operations = [
        migrations.RunPython(overwrite_what_is_dropped, migrations.RunPython.noop),
        migrations.RemoveField(
            model_name="submission",
            name="browsers",
        ),
        migrations.RemoveField(
            model_name="submission",
            name="cookies",
        ),
        migrations.RemoveField(
            model_name="submission",
            name="location",
        ),
        migrations.AddField(
            model_name="submission",
            name="answer",
            field=models.TextField(
                blank=True, help_text="Encrypted. Empty if the view failed part-way."
            ),
        ),
        migrations.CreateModel(
            name="FormerStaffAction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("author", models.CharField(help_text="The name that they had.", max_length=150)),
                ("action_time", models.DateTimeField()),
                ("object_id", models.TextField()),
                ("change_message", models.TextField()),
                (
                    "content_type",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        to="contenttypes.contenttype",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="StaffNotice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        choices=[
                            ("password", "Password"),
                            ("email", "Email"),
                            ("time_zone", "Time Zone"),
                            ("privacy", "Privacy"),
                            ("permissions", "Permissions"),
                            ("pupil_made_private", "Pupil Made Private"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "values",
                    models.JSONField(default=dict, help_text="A setting's old and new value."),
                ),
                (
                    "administrator",
                    models.CharField(blank=True, help_text="Their name.", max_length=150),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("seen_at", models.DateTimeField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="staff_notices",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
