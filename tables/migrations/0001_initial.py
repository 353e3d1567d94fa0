"""The first schema."""

import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import tables.accounts.models
import tables.play.models.tables


class Migration(migrations.Migration):
    """Create every table."""

    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Allowance",
            fields=[
                (
                    "key",
                    models.CharField(
                        help_text="A digest of who and what.",
                        max_length=64,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("used", models.PositiveIntegerField(default=0)),
                ("renews_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Play",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("rules_key", models.CharField(max_length=10, verbose_name="rules")),
                (
                    "currency",
                    models.CharField(
                        choices=[
                            ("credits", "Credits"),
                            ("dollars", "Dollars"),
                            ("chips", "Chips"),
                        ],
                        max_length=10,
                    ),
                ),
                ("bet", models.PositiveBigIntegerField(verbose_name="first bet")),
                ("staked", models.PositiveBigIntegerField()),
                ("net", models.BigIntegerField()),
                ("balance", models.PositiveBigIntegerField(verbose_name="balance after")),
                ("ended_at", models.DateTimeField()),
                ("is_graded", models.BooleanField(default=False)),
                (
                    "number",
                    models.PositiveBigIntegerField(
                        default=0,
                        help_text="Its place among the player's plays in this currency, from 0.",
                    ),
                ),
                ("hands_text", models.TextField(default="", editable=False)),
                ("moves_text", models.TextField(default="", editable=False)),
                ("dealer_cards", models.TextField(default="")),
                ("insurance", models.PositiveBigIntegerField(default=0)),
                ("insurance_net", models.BigIntegerField(default=0)),
                ("marks", models.PositiveIntegerField(default=0, editable=False)),
                ("cell", models.CharField(default="", max_length=12, verbose_name="starting hand")),
            ],
        ),
        migrations.CreateModel(
            name="RoundRecord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rules_key", models.CharField(max_length=10, verbose_name="rules")),
                ("rules_json", models.TextField(editable=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("betting", "Betting"),
                            ("playing", "Playing"),
                            ("settled", "Settled"),
                            ("void", "Void"),
                        ],
                        default="betting",
                        max_length=10,
                    ),
                ),
                (
                    "bets_text",
                    models.TextField(
                        blank=True, editable=False, help_text="seat:amount:funds, each."
                    ),
                ),
                ("log", models.TextField(blank=True, editable=False)),
                (
                    "first_card",
                    models.PositiveIntegerField(
                        default=0, help_text="Its place in the shoe, from 0."
                    ),
                ),
                ("counts_text", models.CharField(blank=True, editable=False, max_length=60)),
                ("dealt_at", models.DateTimeField(null=True)),
                ("ended_at", models.DateTimeField(db_index=True, null=True)),
            ],
            options={
                "verbose_name": "round",
            },
        ),
        migrations.CreateModel(
            name="StoredChart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=120, unique=True)),
                ("house_edge", models.FloatField()),
                ("chart", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="date joined"
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={
                            "unique": "That name is taken. Names that differ only in letter case count as the same."
                        },
                        help_text="Up to 30 letters, digits and _ . -",
                        max_length=30,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A[A-Za-z0-9][A-Za-z0-9_.-]*\\Z",
                                "Use only the letters A to Z, digits and _ . -, and begin with a letter or digit.",
                            )
                        ],
                        verbose_name="username",
                    ),
                ),
                ("time_zone", models.CharField(default="UTC", max_length=64)),
                ("is_private", models.BooleanField(default=False, verbose_name="private page")),
                (
                    "shows_count",
                    models.BooleanField(default=False, verbose_name="shows the Hi-Lo count"),
                ),
                (
                    "online_until",
                    models.DateTimeField(
                        blank=True,
                        editable=False,
                        help_text="Kept in the future by an open socket.",
                        null=True,
                    ),
                ),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            managers=[
                ("objects", tables.accounts.models.PlayerManager()),
            ],
        ),
        migrations.CreateModel(
            name="AccuracySum",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rules_key", models.CharField(max_length=10)),
                ("week", models.DateField()),
                ("decisions", models.PositiveBigIntegerField()),
                ("mistakes", models.PositiveBigIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Bankroll",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "currency",
                    models.CharField(
                        choices=[
                            ("credits", "Credits"),
                            ("dollars", "Dollars"),
                            ("chips", "Chips"),
                        ],
                        max_length=10,
                    ),
                ),
                ("balance", models.BigIntegerField(default=0)),
                ("hands_played", models.PositiveIntegerField(default=0)),
                ("hands_won", models.PositiveIntegerField(default=0)),
                ("hands_pushed", models.PositiveIntegerField(default=0)),
                ("hands_lost", models.PositiveIntegerField(default=0)),
                ("player_blackjacks", models.PositiveIntegerField(default=0)),
                ("dealer_blackjacks", models.PositiveIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bankrolls",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Block",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "currency",
                    models.CharField(
                        choices=[
                            ("credits", "Credits"),
                            ("dollars", "Dollars"),
                            ("chips", "Chips"),
                        ],
                        max_length=10,
                    ),
                ),
                ("size", models.PositiveIntegerField()),
                ("first", models.PositiveBigIntegerField(help_text="A multiple of the size.")),
                (
                    "text",
                    models.TextField(
                        help_text="JSON: a summary for each rule set and, if there are several, one for them all."
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="GradedPlay",
            fields=[
                (
                    "play",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="graded",
                        serialize=False,
                        to="tables.play",
                    ),
                ),
                ("mistakes", models.PositiveSmallIntegerField()),
                ("cost", models.FloatField()),
                (
                    "unmarked",
                    models.PositiveSmallIntegerField(default=0, help_text="Too near a shoe's end."),
                ),
                ("grades_json", models.TextField()),
            ],
        ),
        migrations.AddField(
            model_name="play",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="plays",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.CreateModel(
            name="GradeSum",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("currency", models.CharField(max_length=10)),
                ("period", models.PositiveIntegerField()),
                ("rules_key", models.CharField(max_length=10)),
                ("rounds", models.PositiveBigIntegerField()),
                ("damaged", models.PositiveBigIntegerField()),
                ("decisions", models.PositiveBigIntegerField()),
                ("hinted", models.PositiveBigIntegerField()),
                ("mistakes", models.PositiveBigIntegerField()),
                ("net", models.BigIntegerField()),
                ("expected", models.FloatField()),
                ("cost", models.FloatField()),
                (
                    "last_second",
                    models.BigIntegerField(help_text="When the last round ended, in Unix time."),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="MistakeSum",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("currency", models.CharField(max_length=10)),
                ("period", models.PositiveIntegerField()),
                ("rules_key", models.CharField(max_length=10)),
                ("cell", models.CharField(max_length=16)),
                ("move", models.CharField(max_length=10)),
                ("chart_move", models.CharField(max_length=10)),
                ("times", models.PositiveBigIntegerField()),
                ("cost", models.FloatField()),
                ("last_round", models.BigIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PlayKind",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rules_key", models.CharField(max_length=10, verbose_name="rules")),
                ("marks", models.PositiveIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="play",
            name="round",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="plays",
                to="tables.roundrecord",
            ),
        ),
        migrations.CreateModel(
            name="LedgerEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("opening", "Opening"),
                            ("bet", "Bet"),
                            ("double", "Double"),
                            ("split", "Split"),
                            ("insurance", "Insurance"),
                            ("payout", "Payout"),
                            ("refund", "Refund"),
                            ("restart", "Restart"),
                            ("adjustment", "Adjustment"),
                        ],
                        max_length=10,
                    ),
                ),
                ("amount", models.BigIntegerField()),
                ("balance", models.BigIntegerField(verbose_name="balance after")),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("administrator", models.CharField(blank=True, max_length=30)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="time"),
                ),
                (
                    "bankroll",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="tables.bankroll",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="tables.roundrecord",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "ledger entries",
            },
        ),
        migrations.CreateModel(
            name="ShareLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token", models.CharField(max_length=32)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="share_links",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="share_links",
                        to="tables.roundrecord",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ShoeRecord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("commitment", models.CharField(max_length=64)),
                ("server_seed", models.CharField(editable=False, max_length=64)),
                (
                    "player_seeds",
                    models.TextField(blank=True, help_text="Joined by commas, in seat order."),
                ),
                ("decks", models.PositiveSmallIntegerField()),
                (
                    "order",
                    models.TextField(
                        blank=True, editable=False, help_text="Empty until the first card."
                    ),
                ),
                ("dealt", models.PositiveIntegerField(default=0)),
                ("committed_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("retired_at", models.DateTimeField(null=True)),
                ("revealed_at", models.DateTimeField(null=True)),
                (
                    "first_round",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.roundrecord",
                    ),
                ),
            ],
            options={
                "verbose_name": "shoe",
            },
        ),
        migrations.AddField(
            model_name="roundrecord",
            name="shoe",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="rounds",
                to="tables.shoerecord",
            ),
        ),
        migrations.CreateModel(
            name="SiteSettings",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "signups_open",
                    models.BooleanField(
                        default=True,
                        help_text="Turn this off for a private site. Administrators can still create accounts.",
                        verbose_name="anyone may sign up",
                    ),
                ),
            ],
            options={
                "verbose_name": "site settings",
                "verbose_name_plural": "site settings",
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_site")
                ],
            },
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rules_key", models.CharField(max_length=10, verbose_name="rules")),
                (
                    "currency",
                    models.CharField(
                        choices=[
                            ("credits", "Credits"),
                            ("dollars", "Dollars"),
                            ("chips", "Chips"),
                        ],
                        max_length=10,
                    ),
                ),
                ("week", models.DateField()),
                ("rounds", models.PositiveBigIntegerField()),
                ("staked", models.PositiveBigIntegerField()),
                ("net", models.BigIntegerField()),
                ("bets", models.BigIntegerField(help_text="Bets won, in millionths.")),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rules_key", models.CharField(max_length=10, verbose_name="rules")),
                ("rules_json", models.TextField(editable=False)),
                (
                    "code",
                    models.CharField(
                        default=tables.play.models.tables.new_code, max_length=16, unique=True
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("own", "A player's own"),
                            ("link", "By link only"),
                            ("public", "Public"),
                            ("demo", "Demo"),
                        ],
                        max_length=10,
                    ),
                ),
                ("allows_hints", models.BooleanField(default=True)),
                ("version", models.PositiveBigIntegerField(default=0)),
                ("chat_version", models.PositiveBigIntegerField(default=0)),
                (
                    "clock",
                    models.CharField(
                        choices=[
                            ("stopped", "Stopped"),
                            ("betting", "Betting"),
                            ("decision", "Decision"),
                            ("closing", "Closing"),
                        ],
                        default="stopped",
                        max_length=10,
                    ),
                ),
                ("deadline", models.DateTimeField(db_index=True, null=True)),
                (
                    "cards_land_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now,
                        help_text="When browsers will have shown the last card dealt.",
                    ),
                ),
                (
                    "notice",
                    models.TextField(blank=True, help_text="What the dealer last announced."),
                ),
                (
                    "cards_ahead",
                    models.TextField(blank=True, help_text="Cards typed ahead at a demo table."),
                ),
                ("opened_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closed_at", models.DateTimeField(null=True)),
                (
                    "barred",
                    models.ManyToManyField(
                        blank=True, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "host",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "next_round",
                    models.ForeignKey(
                        db_index=False,
                        help_text="The round that is taking bets.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.roundrecord",
                    ),
                ),
                (
                    "next_shoe",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.shoerecord",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        help_text="The round on the felt: in play, or the last one played.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.roundrecord",
                    ),
                ),
                (
                    "shoe",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.shoerecord",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="shoerecord",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="shoes", to="tables.table"
            ),
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(help_text="From 0, at the left.")),
                (
                    "turn",
                    models.PositiveBigIntegerField(
                        help_text="What this seat's next command must name."
                    ),
                ),
                ("hinted_turn", models.PositiveBigIntegerField(default=0)),
                (
                    "bet",
                    models.PositiveBigIntegerField(
                        default=0, help_text="Placed on the next round."
                    ),
                ),
                ("last_bet", models.PositiveBigIntegerField()),
                ("sits_out", models.BooleanField(default=False)),
                (
                    "departure",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("left", "You left the table."),
                            ("timed_out", "You lost your seat: time ran out twice in a row."),
                            ("missed_bets", "You lost your seat: you missed three bets in a row."),
                            ("removed", "The host removed you from this table."),
                        ],
                        max_length=12,
                    ),
                ),
                ("timeouts", models.PositiveSmallIntegerField(default=0)),
                ("missed_bets", models.PositiveSmallIntegerField(default=0)),
                ("seed", models.CharField(blank=True, max_length=64)),
                (
                    "seed_shoe",
                    models.PositiveBigIntegerField(
                        default=0,
                        help_text="The newest shoe whose commitment was shown before the seed came.",
                    ),
                ),
                (
                    "bankroll",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="seats",
                        to="tables.bankroll",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        help_text="The last round that this seat was dealt into.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.roundrecord",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="roundrecord",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="rounds",
                to="tables.table",
            ),
        ),
        migrations.CreateModel(
            name="ChatLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=200)),
                ("said_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chat_lines",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chat_lines",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="WeakSpot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("cell", models.CharField(max_length=16)),
                ("misses", models.PositiveBigIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Lower("username"),
                name="one_player_a_name",
                violation_error_message="That name is taken. Names that differ only in letter case count as the same.",
            ),
        ),
        migrations.AddIndex(
            model_name="accuracysum",
            index=models.Index(fields=["rules_key", "week"], name="accuracy_board"),
        ),
        migrations.AddConstraint(
            model_name="accuracysum",
            constraint=models.UniqueConstraint(
                fields=("player", "rules_key", "week"), name="one_accuracy_sum"
            ),
        ),
        migrations.AddConstraint(
            model_name="bankroll",
            constraint=models.UniqueConstraint(
                fields=("player", "currency"), name="one_bankroll_a_currency"
            ),
        ),
        migrations.AddConstraint(
            model_name="bankroll",
            constraint=models.CheckConstraint(
                condition=models.Q(("balance__gte", 0)), name="no_negative_balance"
            ),
        ),
        migrations.AddConstraint(
            model_name="block",
            constraint=models.UniqueConstraint(
                fields=("player", "currency", "size", "first"), name="one_block_a_place"
            ),
        ),
        migrations.AddConstraint(
            model_name="gradesum",
            constraint=models.UniqueConstraint(
                fields=("player", "currency", "period", "rules_key"), name="one_grade_sum"
            ),
        ),
        migrations.AddConstraint(
            model_name="mistakesum",
            constraint=models.UniqueConstraint(
                fields=("player", "currency", "period", "rules_key", "cell", "move", "chart_move"),
                name="one_mistake_sum",
            ),
        ),
        migrations.AddConstraint(
            model_name="playkind",
            constraint=models.UniqueConstraint(
                fields=("player", "rules_key", "marks"), name="one_play_kind"
            ),
        ),
        migrations.AddIndex(
            model_name="play",
            index=models.Index(fields=["player", "id"], name="plays_by_player"),
        ),
        migrations.AddIndex(
            model_name="play",
            index=models.Index(
                condition=models.Q(("is_graded", False)),
                fields=["player", "id"],
                name="plays_to_grade",
            ),
        ),
        migrations.AddIndex(
            model_name="play",
            index=models.Index(fields=["player", "currency", "ended_at"], name="plays_by_time"),
        ),
        migrations.AddIndex(
            model_name="play",
            index=models.Index(
                fields=["player", "rules_key", "marks", "ended_at"], name="plays_by_kind"
            ),
        ),
        migrations.AddIndex(
            model_name="play",
            index=models.Index(
                fields=["player", "cell", "ended_at", "rules_key", "marks"], name="plays_by_cell"
            ),
        ),
        migrations.AddConstraint(
            model_name="play",
            constraint=models.UniqueConstraint(fields=("round", "seat"), name="one_settlement"),
        ),
        migrations.AddConstraint(
            model_name="play",
            constraint=models.UniqueConstraint(
                fields=("player", "currency", "number"), name="plays_in_order"
            ),
        ),
        migrations.AddIndex(
            model_name="ledgerentry",
            index=models.Index(fields=["bankroll", "id"], name="ledger_by_bankroll"),
        ),
        migrations.AddIndex(
            model_name="ledgerentry",
            index=models.Index(
                condition=models.Q(("round", None)),
                fields=["bankroll", "created_at"],
                name="ledger_outside_rounds",
            ),
        ),
        migrations.AddConstraint(
            model_name="ledgerentry",
            constraint=models.CheckConstraint(
                condition=models.Q(("balance__gte", 0)), name="no_negative_entry"
            ),
        ),
        migrations.AddConstraint(
            model_name="ledgerentry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind", "payout")),
                fields=("round", "bankroll"),
                name="one_payout_a_round",
            ),
        ),
        migrations.AddConstraint(
            model_name="sharelink",
            constraint=models.UniqueConstraint(fields=("round", "player"), name="one_link_a_play"),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(fields=["week", "rules_key"], name="standings_by_board"),
        ),
        migrations.AddConstraint(
            model_name="standing",
            constraint=models.UniqueConstraint(
                fields=("player", "rules_key", "week"), name="one_standing"
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("closed_at", None)), fields=["kind"], name="open_tables"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("table", "number"), name="one_player_a_seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("table", "player"), name="one_seat_a_player"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(("number__lt", 7)), name="seven_seats"
            ),
        ),
        migrations.AddConstraint(
            model_name="weakspot",
            constraint=models.UniqueConstraint(fields=("player", "cell"), name="one_weak_spot"),
        ),
    ]
