"""Let an organiser admit bots, whose entries outlast them."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    """Adds columns."""

    dependencies = [
        ("tournaments", "0006_clubs"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="is_bot",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="owner",
            field=models.ForeignKey(
                blank=True,
                help_text="A bot's owner, who still answers for the entry once the bot is deleted.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="bot_entries",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="admits_bots",
            field=models.BooleanField(default=False),
        ),
    ]
