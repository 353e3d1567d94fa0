"""Bot accounts, their tokens, and the switches that allow them."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    """Adds a table and three columns."""

    dependencies = [
        ("tables", "0022_own_system"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="owner",
            field=models.ForeignKey(
                blank=True,
                editable=False,
                help_text="The player whose bot this is.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="bots",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="sitesettings",
            name="bots_allowed",
            field=models.BooleanField(
                default=True,
                help_text="Turned off, no bot can be made and no token works. Bots keep their history.",
                verbose_name="players may run bots",
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="allows_bots",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="BotToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "bot",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="token",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
