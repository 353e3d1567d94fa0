"""What clubs add to tournaments."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    """The change."""

    dependencies = [
        ("clubs", "0001_clubs"),
        ("tournaments", "0005_decisions_and_weak_spots"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="closes_at",
            field=models.DateTimeField(
                blank=True, help_text="The member's own due time, in a club's homework.", null=True
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="rebought",
            field=models.PositiveIntegerField(default=0, help_text="The chips that rebuys gave."),
        ),
        migrations.AddField(
            model_name="entry",
            name="rebuys_text",
            field=models.TextField(blank=True, help_text="The hands that they were taken for."),
        ),
        migrations.AddField(
            model_name="tournament",
            name="allows_rebuys",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="club",
            field=models.ForeignKey(
                blank=True,
                help_text="Only its members may see the tournament, and its leaders organise it.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="tournaments",
                to="clubs.club",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="end_reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("organiser_deleted", "Its organiser deleted their account."),
                    ("club_archived", "Its club was archived or deleted."),
                    ("no_rebuy", "Everyone was out of chips, and nobody took a rebuy."),
                ],
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="next_code",
            field=models.CharField(
                blank=True,
                db_index=True,
                help_text="The newest tournament that Play again has led to from this one.",
                max_length=6,
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="shoes_text",
            field=models.TextField(
                blank=True,
                editable=False,
                help_text="The shoes kept for a topic, which are slow to find.",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="topic",
            field=models.TextField(
                blank=True, help_text="The squares that homework keeps to, if any."
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="tv_key",
            field=models.CharField(
                blank=True,
                db_index=True,
                editable=False,
                help_text="Opens a club's big screen with no login. Play again hands it on.",
                max_length=8,
            ),
        ),
        migrations.AlterField(
            model_name="entry",
            name="typed_key",
            field=models.CharField(blank=True, help_text="That name's `name_key`.", max_length=240),
        ),
        migrations.AlterField(
            model_name="entry",
            name="typed_name",
            field=models.CharField(
                blank=True, help_text="A guest's, or a club name.", max_length=60
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="kind",
            field=models.CharField(
                choices=[("live", "Live"), ("homework", "Homework"), ("daily", "Daily deal")],
                max_length=8,
            ),
        ),
    ]
