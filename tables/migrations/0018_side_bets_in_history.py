"""Adds a play's box and side bets, and side bets to the sums of grades."""

from django.db import migrations, models


class Migration(migrations.Migration):
    """Every earlier play was one box with no side bet, which is what the defaults say."""

    dependencies = [
        ("tables", "0017_boxes_and_side_bets"),
    ]

    operations = [
        migrations.AddField(
            model_name="gradesum",
            name="side_cost",
            field=models.FloatField(db_default=0),
        ),
        migrations.AddField(
            model_name="gradesum",
            name="side_net",
            field=models.BigIntegerField(db_default=0),
        ),
        migrations.AddField(
            model_name="gradesum",
            name="side_staked",
            field=models.PositiveBigIntegerField(db_default=0),
        ),
        migrations.AddField(
            model_name="play",
            name="box",
            field=models.PositiveSmallIntegerField(
                default=0,
                help_text="Its place among the player's boxes in the round, from 0 at the left.",
            ),
        ),
        migrations.AddField(
            model_name="play",
            name="boxes",
            field=models.PositiveSmallIntegerField(default=1, verbose_name="number of boxes"),
        ),
        migrations.AddField(
            model_name="play",
            name="others_net",
            field=models.BigIntegerField(default=0, verbose_name="net of the other boxes"),
        ),
        migrations.AddField(
            model_name="play",
            name="side_cost",
            field=models.FloatField(
                default=0,
                help_text="On average, for the cards that were left.",
                verbose_name="cost of side bets",
            ),
        ),
        migrations.AddField(
            model_name="play",
            name="side_net",
            field=models.BigIntegerField(default=0, verbose_name="net of side bets"),
        ),
        migrations.AddField(
            model_name="play",
            name="side_staked",
            field=models.PositiveBigIntegerField(default=0, verbose_name="stake on side bets"),
        ),
        migrations.AddField(
            model_name="play",
            name="sides_text",
            field=models.TextField(default="", editable=False, verbose_name="list of side bets"),
        ),
    ]
