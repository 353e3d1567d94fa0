"""Each entry's count of decisions and mistakes, and those mistakes among the weak spots."""

import json
from collections import Counter
from typing import Any

from django.db import migrations, models

ENTRIES_AT_ONCE = 500


def _own_decisions(grades_json: str) -> list[str]:
    """For each graded decision that the player made, the cell if it was a mistake, or else ""."""
    try:
        # A grade that is only a few words is the player's own right move.
        return [
            grade["cell"] if isinstance(grade, dict) and grade["verdict"] == "mistake" else ""
            for grade in json.loads(grades_json or "[]")
            if isinstance(grade, str)
            or (grade["by"] == "player" and grade["verdict"] != "approximate")
        ]
    except (KeyError, TypeError, ValueError):
        # Damaged grades are the audit's to report, and must not stop an upgrade.
        return []


def count_graded_hands(apps: Any, schema_editor: Any) -> None:
    """Count the hands that have been graded so far. The grader counts the rest as it goes."""
    alias = schema_editor.connection.alias
    entries = apps.get_model("tournaments", "Entry").objects.using(alias)
    hands = apps.get_model("tournaments", "PlayedHand").objects.using(alias)
    spots = apps.get_model("tables", "WeakSpot").objects.using(alias)
    misses: Counter[tuple[int, str]] = Counter()
    ids = list(entries.values_list("pk", flat=True))
    for start in range(0, len(ids), ENTRIES_AT_ONCE):
        batch = entries.in_bulk(ids[start : start + ENTRIES_AT_ONCE])
        graded = hands.filter(entry__in=list(batch), cost__isnull=False)
        for entry_id, grades_json in graded.values_list("entry", "grades_json"):
            entry, own = batch[entry_id], _own_decisions(grades_json)
            entry.decisions += len(own)
            entry.mistakes += sum(map(bool, own))
            misses.update((entry.player_id, cell) for cell in own if cell and entry.player_id)
        entries.bulk_update(batch.values(), ["decisions", "mistakes"])
    for (player_id, cell), times in misses.items():
        spot = spots.filter(player_id=player_id, cell=cell)
        if not spot.update(misses=models.F("misses") + times):
            spots.create(player_id=player_id, cell=cell, misses=times)


class Migration(migrations.Migration):
    """Adds two columns, and fills them."""

    dependencies = [("tables", "0019_mistakes_in_bets"), ("tournaments", "0004_tallies")]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="decisions",
            field=models.PositiveSmallIntegerField(default=0, help_text="Graded, and their own."),
        ),
        migrations.AddField(
            model_name="entry",
            name="mistakes",
            field=models.PositiveSmallIntegerField(default=0, help_text="Among those decisions."),
        ),
        migrations.RunPython(count_graded_hands, migrations.RunPython.noop),
    ]
