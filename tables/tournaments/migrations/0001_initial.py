"""Tournaments, their entries and their hands."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import tables.tournaments.models


class Migration(migrations.Migration):
    """Create the three tables."""

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Tournament",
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
                    "computers_text",
                    models.CharField(
                        blank=True,
                        editable=False,
                        help_text="A digit for each computer's seat.",
                        max_length=7,
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=tables.tournaments.models.new_code,
                        max_length=6,
                        unique=True,
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("live", "Live"),
                            ("homework", "Self-paced"),
                            ("daily", "Daily deal"),
                        ],
                        max_length=8,
                    ),
                ),
                (
                    "day",
                    models.DateField(
                        blank=True, help_text="Of a daily deal.", null=True, unique=True
                    ),
                ),
                ("needs_account", models.BooleanField(default=False)),
                ("hands", models.PositiveSmallIntegerField()),
                ("stack", models.PositiveIntegerField()),
                ("bet_seconds", models.PositiveSmallIntegerField(default=20)),
                ("decision_seconds", models.PositiveSmallIntegerField(default=30)),
                (
                    "result_seconds",
                    models.PositiveSmallIntegerField(default=15, help_text="0 for no clock."),
                ),
                (
                    "server_seed",
                    models.CharField(
                        default=tables.tournaments.models.new_seed,
                        editable=False,
                        max_length=64,
                    ),
                ),
                ("commitment", models.CharField(editable=False, max_length=64)),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("betting", "Bets"),
                            ("surrender", "Early surrender"),
                            ("insurance", "Insurance"),
                            ("playing", "Decisions"),
                            ("result", "Result"),
                            ("ended", "Ended"),
                        ],
                        default="open",
                        max_length=9,
                    ),
                ),
                (
                    "stages",
                    models.PositiveIntegerField(default=0, help_text="How many stages have begun."),
                ),
                (
                    "hand",
                    models.PositiveSmallIntegerField(default=0, help_text="The live hand, from 1."),
                ),
                (
                    "hands_done",
                    models.PositiveSmallIntegerField(default=0, help_text="Live hands settled."),
                ),
                (
                    "dealer_cards",
                    models.TextField(blank=True, help_text="Of the last live hand settled."),
                ),
                ("entrants", models.PositiveIntegerField(default=0)),
                (
                    "version",
                    models.PositiveBigIntegerField(
                        default=0, help_text="How many changes there were."
                    ),
                ),
                (
                    "shared_version",
                    models.PositiveBigIntegerField(default=0, help_text="The last for everyone."),
                ),
                (
                    "deadline",
                    models.DateTimeField(
                        blank=True,
                        db_index=True,
                        help_text="The stage's end, or the closing time.",
                        null=True,
                    ),
                ),
                (
                    "paused_with",
                    models.FloatField(blank=True, help_text="Seconds left when paused.", null=True),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                (
                    "organiser",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="tournaments",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "permissions": [
                    ("view_tournament", "Can see the tournaments"),
                    ("change_tournament", "Can end a tournament"),
                ],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "typed_name",
                    models.CharField(
                        blank=True, help_text="What a guest is called.", max_length=30
                    ),
                ),
                ("is_practice", models.BooleanField(default=False)),
                ("first_hand", models.PositiveSmallIntegerField(default=1)),
                (
                    "hand",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="The self-paced hand, from 1."
                    ),
                ),
                (
                    "stack",
                    models.PositiveIntegerField(help_text="Chips after the last hand settled."),
                ),
                (
                    "cost",
                    models.PositiveBigIntegerField(default=0, help_text="In millionths of a bet."),
                ),
                ("hands_played", models.PositiveSmallIntegerField(default=0)),
                ("last_bet", models.PositiveIntegerField(default=0)),
                (
                    "answers",
                    models.PositiveIntegerField(
                        default=0, help_text="How many commands were taken."
                    ),
                ),
                (
                    "version",
                    models.PositiveBigIntegerField(
                        default=0, help_text="The last change to its frame."
                    ),
                ),
                ("owes_answer", models.BooleanField(default=False)),
                (
                    "missed",
                    models.PositiveSmallIntegerField(default=0, help_text="Hands missed in a row."),
                ),
                ("has_left", models.BooleanField(default=False)),
                ("is_removed", models.BooleanField(default=False)),
                (
                    "place",
                    models.PositiveIntegerField(
                        blank=True, help_text="In a live tournament.", null=True
                    ),
                ),
                (
                    "last_place",
                    models.PositiveIntegerField(blank=True, help_text="A hand earlier.", null=True),
                ),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "finished_at",
                    models.DateTimeField(
                        blank=True, help_text="Of a self-paced attempt.", null=True
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="tournament_entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="PlayedHand",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("stack", models.PositiveIntegerField(help_text="Chips before the bet.")),
                ("bet", models.PositiveIntegerField()),
                ("bet_by", models.CharField(default="player", max_length=8)),
                ("log", models.TextField(blank=True, editable=False)),
                ("net", models.IntegerField(blank=True, null=True)),
                ("cost", models.PositiveBigIntegerField(blank=True, null=True)),
                (
                    "opening",
                    models.CharField(
                        blank=True,
                        help_text="Once graded, the answers that all faced alike.",
                        max_length=30,
                    ),
                ),
                ("grades_json", models.TextField(blank=True, editable=False)),
                (
                    "entry",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="played_hands",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="played_hands",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "indexes": [
                    models.Index(fields=["tournament", "number"], name="plays_of_a_hand"),
                    models.Index(
                        condition=models.Q(("cost__isnull", True), ("net__isnull", False)),
                        fields=["tournament"],
                        name="hands_to_grade",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("entry", "number"), name="one_play_a_hand"),
                    models.CheckConstraint(
                        condition=models.Q(("bet__lte", models.F("stack"))), name="bet_within_stack"
                    ),
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("tournament", "player", "is_practice"), name="one_attempt_a_player"
            ),
        ),
    ]
