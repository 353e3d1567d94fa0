"""A guest mark, the coach setting and My game."""

from django.db import migrations, models


class Migration(migrations.Migration):
    """Adds three fields to the player."""

    dependencies = [
        ("tables", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="coaching",
            field=models.CharField(
                choices=[("off", "Off"), ("after", "After the round"), ("warn", "Warn me first")],
                default="after",
                max_length=5,
                verbose_name="coach",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="is_guest",
            field=models.BooleanField(default=False, editable=False, verbose_name="guest"),
        ),
        migrations.AddField(
            model_name="player",
            name="my_game_json",
            field=models.TextField(blank=True, editable=False, help_text="The rules of My game."),
        ),
    ]
