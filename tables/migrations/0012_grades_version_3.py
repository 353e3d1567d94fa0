"""New grades are version 3, which judges the end of a shoe."""

from django.db import migrations, models


class Migration(migrations.Migration):
    """Only Django's default changes, so SQLite is spared copying the two tables."""

    dependencies = [("tables", "0011_guest_keys")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name=model,
                    name="version",
                    field=models.PositiveSmallIntegerField(db_default=1, default=3),
                )
                for model in ("gradedplay", "gradesum")
            ]
        )
    ]
