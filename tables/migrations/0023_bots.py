"""Bot accounts, their tokens, and the switches that allow them."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    """Adds a table, some columns and a reason for losing a seat."""

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("clubs", "0001_clubs"),
        ("tables", "0022_own_system"),
    ]

    operations = [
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
            ],
            options={
                "default_permissions": (),
            },
        ),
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
        migrations.AlterField(
            model_name="seat",
            name="departure",
            field=models.CharField(
                blank=True,
                choices=[
                    ("left", "You left the table."),
                    ("timed_out", "You lost your seat: time ran out twice in a row."),
                    ("missed_bets", "You lost your seat: you missed three bets in a row."),
                    ("removed", "The host removed you from this table."),
                    ("suspended", "You lost your seat when your account was suspended."),
                    ("deleting", "You lost your seat when your account was about to be deleted."),
                    (
                        "logged_in",
                        "You gave up this guest's seat when you logged in to an account.",
                    ),
                    ("left_club", "You lost your seat: this table is only for members."),
                    (
                        "not_public",
                        "You lost your seat: your teacher has turned public tables off.",
                    ),
                    ("no_bots", "You lost your seat: no host at this table allows bots."),
                ],
                max_length=12,
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("owner", None),
                    models.Q(
                        ("is_staff", False), ("is_superuser", False), ("password__startswith", "!")
                    ),
                    _connector="OR",
                ),
                name="bots_have_no_login",
            ),
        ),
        migrations.AddField(
            model_name="bottoken",
            name="bot",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="token",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
