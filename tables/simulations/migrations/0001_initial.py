"""Add the table of runs."""

from django.db import migrations, models

import tables.simulations.models


class Migration(migrations.Migration):
    """One new table."""

    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=tables.simulations.models.new_token, max_length=16, unique=True
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("order_json", models.JSONField()),
                ("query", models.TextField(help_text="Opens the form as it was filled in.")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("cancelled", "Cancelled"),
                            ("stopped", "Stopped"),
                        ],
                        default="queued",
                        max_length=9,
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                (
                    "heard_at",
                    models.DateTimeField(help_text="When its server last reported.", null=True),
                ),
                ("result_json", models.JSONField(null=True)),
                ("trips_json", models.JSONField(null=True)),
                ("problem", models.TextField(blank=True)),
            ],
            options={
                "indexes": [models.Index(fields=["status", "id"], name="runs_by_status")],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("status", "running")),
                        fields=("status",),
                        name="one_run_at_a_time",
                    )
                ],
            },
        ),
    ]
