"""Sittings, computer players, and what a seat is told."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    """Adds only new tables, and columns with defaults."""

    dependencies = [
        ("tables", "0007_stored_indices"),
    ]

    operations = [
        migrations.CreateModel(
            name="Sitting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "revision",
                    models.PositiveBigIntegerField(default=0, help_text="Rises with each change."),
                ),
                (
                    "version",
                    models.PositiveBigIntegerField(
                        default=0, help_text="The table's, at its last round."
                    ),
                ),
                ("played_at", models.DateTimeField(null=True)),
                ("figures_json", models.TextField(blank=True, editable=False)),
                (
                    "ending",
                    models.CharField(
                        blank=True, help_text="A departure, or let_back.", max_length=12
                    ),
                ),
                (
                    "farewell",
                    models.TextField(blank=True, help_text="Why it ended, as the player is told."),
                ),
            ],
        ),
        migrations.AddField(
            model_name="roundrecord",
            name="computers_text",
            field=models.CharField(
                blank=True,
                editable=False,
                help_text="A digit for each computer's seat.",
                max_length=7,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="follows_chart",
            field=models.BooleanField(
                default=False, help_text="Whether each move so far in this round was the chart's."
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="news",
            field=models.TextField(blank=True, help_text="Why they are the host, or were removed."),
        ),
        migrations.AddField(
            model_name="table",
            name="computers_text",
            field=models.CharField(
                blank=True,
                editable=False,
                help_text="A digit for each computer's seat.",
                max_length=7,
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="clock",
            field=models.CharField(
                choices=[
                    ("stopped", "Stopped"),
                    ("betting", "Betting"),
                    ("decision", "Decision"),
                    ("closing", "Closing"),
                    ("chart", "Computer players wait for their chart"),
                ],
                default="stopped",
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("next_shoe__isnull", False)),
                fields=["closed_at"],
                name="tables_to_clear",
            ),
        ),
        migrations.AddField(
            model_name="sitting",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="sitting",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="sittings",
                to="tables.table",
            ),
        ),
        migrations.AddConstraint(
            model_name="sitting",
            constraint=models.UniqueConstraint(fields=("table", "player"), name="one_sitting"),
        ),
    ]
