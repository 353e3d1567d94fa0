"""Keep each player's rating in the drill."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    """Nobody has one until they answer a rated question."""

    dependencies = [
        ("learning", "0003_later_hands"),
        ("tables", "0018_side_bets_in_history"),
    ]

    operations = [
        migrations.CreateModel(
            name="DrillRating",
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
                ("rating", models.FloatField(db_index=True)),
                ("deviation", models.FloatField()),
                ("volatility", models.FloatField()),
                ("answered", models.PositiveIntegerField()),
                ("right", models.PositiveIntegerField()),
                (
                    "history",
                    models.JSONField(
                        help_text="The rating after recent answers, and each earlier day."
                    ),
                ),
                ("best_run", models.PositiveSmallIntegerField()),
                (
                    "dealt",
                    models.JSONField(default=dict, help_text="The questions in play, and any run."),
                ),
            ],
        ),
    ]
