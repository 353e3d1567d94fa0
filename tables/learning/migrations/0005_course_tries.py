"""Keep every try at the counting course, under any tags."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    """Adds a table, and widens a column."""

    dependencies = [
        ("learning", "0004_drill_rating"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterField(
            model_name="courseresult",
            name="system",
            field=models.CharField(max_length=70),
        ),
        migrations.CreateModel(
            name="CourseTry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        help_text="The same for each send of its last answer.", max_length=32
                    ),
                ),
                (
                    "second",
                    models.BigIntegerField(help_text="When it ended, in seconds since 1970."),
                ),
                ("system", models.CharField(help_text="With any side count.", max_length=70)),
                ("step", models.CharField(max_length=20)),
                ("passed", models.BooleanField()),
                ("right", models.PositiveIntegerField()),
                ("asked", models.PositiveIntegerField()),
                (
                    "seconds",
                    models.FloatField(help_text="A countdown's seconds for each deck.", null=True),
                ),
                (
                    "speed",
                    models.FloatField(
                        help_text="Its cards a second, or 0 if self-paced.", null=True
                    ),
                ),
                (
                    "decks",
                    models.PositiveSmallIntegerField(
                        help_text="The decks that it counted.", null=True
                    ),
                ),
                (
                    "at_a_time",
                    models.PositiveSmallIntegerField(help_text="Its cards at a time.", null=True),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="course_tries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["player", "second"], name="course_tries_by_time")],
                "constraints": [
                    models.UniqueConstraint(fields=("player", "token"), name="one_course_try")
                ],
            },
        ),
    ]
