"""What clubs add to players and tables."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    """The change."""

    dependencies = [
        ("clubs", "0001_clubs"),
        ("tables", "0020_last_adjusted_game"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="managed_by",
            field=models.ForeignKey(
                blank=True,
                editable=False,
                help_text="The class whose teachers made this account, until they release it.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="pupils",
                to="clubs.club",
            ),
        ),
    ]
