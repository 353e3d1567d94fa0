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
        migrations.AddField(
            model_name="table",
            name="club",
            field=models.ForeignKey(
                blank=True,
                help_text="Only its members may see the table. Its rounds outlast the club.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="tables",
                to="clubs.club",
            ),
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
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="staffnotice",
            name="code",
            field=models.CharField(
                choices=[
                    ("password", "Password"),
                    ("email", "Email"),
                    ("time_zone", "Time Zone"),
                    ("privacy", "Privacy"),
                    ("permissions", "Permissions"),
                    ("pupil_made_private", "Pupil Made Private"),
                    ("put_in_class", "Put In Class"),
                    ("moved", "Moved"),
                    ("released", "Released"),
                    ("made_leader", "Made Leader"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="kind",
            field=models.CharField(
                choices=[
                    ("own", "A player's own"),
                    ("link", "By link only"),
                    ("public", "Public"),
                    ("demo", "Demo"),
                    ("club", "A club's"),
                ],
                max_length=10,
            ),
        ),
    ]
