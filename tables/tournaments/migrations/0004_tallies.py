"""Tallies of graded hands, and each entry's count of hands played right."""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def count_graded_hands(apps: Any, schema_editor: Any) -> None:
    """Count the hands that have been graded so far, a tournament at a time."""
    alias = schema_editor.connection.alias
    tournaments, entries, hands, tallies = (
        apps.get_model("tournaments", name).objects.using(alias)
        for name in ("Tournament", "Entry", "PlayedHand", "MoveTally")
    )
    right = hands.filter(entry=models.OuterRef("pk"), cost=0).values("entry")
    counts = right.annotate(count=models.Count("pk")).values("count")
    entries.filter(models.Exists(right)).update(hands_right=models.Subquery(counts))
    columns = ("pk", "number", "opening", "log", "cost", "entry__is_removed")
    for tournament in list(tournaments.values_list("pk", flat=True)):
        graded = hands.filter(tournament=tournament, cost__isnull=False, entry__is_practice=False)
        found: dict[tuple[int, str, str], Any] = {}
        for pk, number, opening, log, cost, is_removed in graded.values_list(*columns):
            moves = " ".join(word.split(":")[1] for word in log.split() if ":" in word)
            if (key := (number, opening, moves)) not in found:
                found[key] = tallies.model(
                    tournament_id=tournament, number=number, opening=opening, moves=moves
                )
            tally = found[key]
            tally.sample = max(tally.sample, pk)
            if not is_removed:
                tally.players += 1
                tally.slips += cost > 0
                tally.cost += cost
        tallies.bulk_create(found.values())


class Migration(migrations.Migration):
    """Adds a table and a column, and fills them."""

    dependencies = [("tournaments", "0003_codes_for_reasons")]

    operations = [
        migrations.CreateModel(
            name="MoveTally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("moves", models.TextField(blank=True)),
                ("opening", models.CharField(blank=True, max_length=30)),
                ("players", models.PositiveIntegerField(default=0)),
                (
                    "slips",
                    models.PositiveIntegerField(default=0, help_text="Those with a mistake."),
                ),
                (
                    "cost",
                    models.PositiveBigIntegerField(default=0, help_text="In millionths of a bet."),
                ),
                (
                    "sample",
                    models.PositiveBigIntegerField(
                        default=0, help_text="The id of the latest such hand."
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="entry",
            name="hands_right",
            field=models.PositiveSmallIntegerField(default=0, help_text="Graded, at no cost."),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(
                    ("finished_at__isnull", False), ("is_practice", False), ("is_removed", False)
                ),
                fields=["tournament", "hands_right"],
                name="scores_of_finishers",
            ),
        ),
        migrations.AddField(
            model_name="movetally",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="tallies",
                to="tournaments.tournament",
            ),
        ),
        migrations.AddConstraint(
            model_name="movetally",
            constraint=models.UniqueConstraint(
                fields=("tournament", "number", "opening", "moves"), name="one_tally_a_line"
            ),
        ),
        migrations.RunPython(count_graded_hands, migrations.RunPython.noop),
    ]
