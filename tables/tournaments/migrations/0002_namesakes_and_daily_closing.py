"""Keys of typed names, entries that are let back or handed over, and daily deals by local date."""

from datetime import UTC, datetime, time, timedelta
from typing import Any

from django.db import migrations, models

from tables.common.case_folding import name_key


def key_typed_names(apps: Any, schema_editor: Any) -> None:
    """Give each typed name its key."""
    entries = apps.get_model("tournaments", "Entry").objects.using(schema_editor.connection.alias)
    named = list(entries.exclude(typed_name="").only("typed_name"))
    for entry in named:
        entry.typed_key = name_key(entry.typed_name)
    entries.bulk_update(named, ["typed_key"], batch_size=500)


def extend_open_deals(apps: Any, schema_editor: Any) -> None:
    """Keep each open daily deal open until a day after its date has ended everywhere."""
    stored = apps.get_model("tournaments", "Tournament").objects
    for deal in stored.using(schema_editor.connection.alias).filter(kind="daily", stage="open"):
        deal.deadline = datetime.combine(deal.day, time(), UTC) + timedelta(hours=60)
        deal.save(update_fields=["deadline"])


class Migration(migrations.Migration):
    """Adds three columns to entries, and brings the rows up to date."""

    dependencies = [
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="is_let_back",
            field=models.BooleanField(default=False, help_text="Until they next act."),
        ),
        migrations.AddField(
            model_name="entry",
            name="typed_key",
            field=models.CharField(blank=True, help_text="That name's `name_key`.", max_length=120),
        ),
        migrations.AddField(
            model_name="entry",
            name="hand_overs",
            field=models.PositiveSmallIntegerField(default=0, help_text="Changes of its player."),
        ),
        migrations.RunPython(key_typed_names, migrations.RunPython.noop),
        migrations.RunPython(extend_open_deals, migrations.RunPython.noop),
    ]
