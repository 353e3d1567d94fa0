"""Add the cache of computed indices."""

from django.db import migrations, models


class Migration(migrations.Migration):
    """One new table."""

    dependencies = [
        ("tables", "0006_drill_last_deal"),
    ]

    operations = [
        migrations.CreateModel(
            name="StoredIndices",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=200, unique=True)),
                ("indices", models.JSONField()),
            ],
        ),
    ]
