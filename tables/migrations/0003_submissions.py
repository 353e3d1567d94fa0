"""The forms that were sent lately."""

import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    """Adds the table of idempotency keys."""

    dependencies = [
        ("tables", "0002_player_choices"),
    ]

    operations = [
        migrations.CreateModel(
            name="Submission",
            fields=[
                (
                    "key",
                    models.CharField(
                        help_text="A digest of what was sent.",
                        max_length=64,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("sent_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("is_finished", models.BooleanField(default=False)),
                (
                    "location",
                    models.TextField(blank=True, help_text="Empty if the view failed part-way."),
                ),
                (
                    "cookies",
                    models.TextField(blank=True, help_text="The redirect's Set-Cookie lines."),
                ),
                (
                    "browsers",
                    models.TextField(blank=True, help_text="Digests of the sender's CSRF cookies."),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
