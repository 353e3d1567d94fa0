"""Keep a counter's own system with their account."""

from django.db import migrations, models


class Migration(migrations.Migration):
    """Adds two columns."""

    dependencies = [
        ("tables", "0021_clubs"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="count_system",
            field=models.CharField(
                blank=True, default="", editable=False, help_text="The count in use.", max_length=80
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="my_systems_json",
            field=models.TextField(
                blank=True,
                default="",
                editable=False,
                help_text="Each count's ramp and edited indices.",
            ),
        ),
        migrations.AlterField(
            model_name="player",
            name="shows_count",
            field=models.BooleanField(default=False, verbose_name="shows the count"),
        ),
    ]
