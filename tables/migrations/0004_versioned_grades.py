"""Give grades and their sums a version and more figures, and keep progress in drills."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    """Existing grades become version 1, which the grader brings up to date."""

    dependencies = [
        ("tables", "0003_submissions"),
    ]

    operations = [
        migrations.CreateModel(
            name="DrillProgress",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "runs",
                    models.JSONField(
                        default=dict, help_text="Right answers in a row, by cell and move."
                    ),
                ),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="standing",
            name="one_standing",
        ),
        migrations.AddField(
            model_name="gradedplay",
            name="decisions",
            field=models.PositiveSmallIntegerField(db_default=0),
        ),
        migrations.AddField(
            model_name="gradedplay",
            name="expected",
            field=models.FloatField(
                db_default=0, help_text="What the house edge gives on its bet."
            ),
        ),
        migrations.AddField(
            model_name="gradedplay",
            name="is_damaged",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name="gradedplay",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                help_text="Only on a play with mistakes, so that the worst are found by an index.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="gradedplay",
            name="version",
            field=models.PositiveSmallIntegerField(db_default=1, default=2),
        ),
        migrations.AddField(
            model_name="gradedplay",
            name="worst",
            field=models.FloatField(db_default=0, help_text="The cost of its costliest mistake."),
        ),
        migrations.AddField(
            model_name="gradesum",
            name="unmarked",
            field=models.PositiveBigIntegerField(
                db_default=0, help_text="Too approximate to grade."
            ),
        ),
        migrations.AddField(
            model_name="gradesum",
            name="version",
            field=models.PositiveSmallIntegerField(db_default=1, default=2),
        ),
        migrations.AddIndex(
            model_name="gradedplay",
            index=models.Index(
                condition=models.Q(("player__isnull", False)),
                fields=["player", "cost", "play"],
                name="plays_by_cost",
            ),
        ),
        migrations.AddIndex(
            model_name="gradedplay",
            index=models.Index(
                condition=models.Q(("player__isnull", False)),
                fields=["player", "worst", "play"],
                name="plays_by_worst_mistake",
            ),
        ),
        migrations.AddConstraint(
            model_name="standing",
            constraint=models.UniqueConstraint(
                fields=("player", "rules_key", "week", "currency"), name="one_standing"
            ),
        ),
    ]
