"""Let an organiser admit bots, whose entries outlast them."""

from django.db import migrations, models


class Migration(migrations.Migration):
    """Adds columns."""

    dependencies = [
        ("tournaments", "0006_clubs"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="admits_bots",
            field=models.BooleanField(default=False),
        ),
    ]
