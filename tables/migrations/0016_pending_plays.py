"""Adds the bookkeeper's queue and each table's stamp, and gives every seat a sitting."""

from typing import Any

from django.conf import settings
from django.db import migrations, models


def begin_sittings(apps: Any, schema_editor: Any) -> None:
    """Begin a sitting for each seat that was taken before there were any."""
    seat, sitting = apps.get_model("tables", "Seat"), apps.get_model("tables", "Sitting")
    alias = schema_editor.connection.alias
    owners = seat.objects.using(alias).values("table_id", "player_id")
    sitting.objects.using(alias).bulk_create(
        [sitting(**owner) for owner in owners], ignore_conflicts=True
    )


class Migration(migrations.Migration):
    """Earlier releases wrote a play as its round settled, so the queue begins empty."""

    dependencies = [("tables", "0015_no_follows_chart")]

    operations = [
        migrations.AddField(
            model_name="table",
            name="stamp",
            field=models.PositiveBigIntegerField(
                default=0, editable=False, help_text="Drawn at random for each change."
            ),
        ),
        migrations.AlterField(
            model_name="sitting",
            name="version",
            field=models.PositiveBigIntegerField(
                default=0, help_text="The table's, at its last round or else at its beginning."
            ),
        ),
        migrations.CreateModel(
            name="PendingPlay",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                (
                    "bankroll_id",
                    models.PositiveBigIntegerField(help_text="A pretend one may be gone."),
                ),
                ("balance", models.PositiveBigIntegerField(help_text="After the payout.")),
                (
                    "version",
                    models.PositiveBigIntegerField(help_text="The table's, at the payout."),
                ),
                (
                    "player",
                    models.ForeignKey(
                        settings.AUTH_USER_MODEL, models.PROTECT, db_index=False, related_name="+"
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        "tables.roundrecord", models.PROTECT, db_index=False, related_name="+"
                    ),
                ),
            ],
            options={"default_permissions": ()},
        ),
        migrations.RunPython(begin_sittings, migrations.RunPython.noop),
    ]
