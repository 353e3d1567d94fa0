"""Remember the last deal that a player answered in the drill."""

from django.db import migrations, models


class Migration(migrations.Migration):
    """One new column."""

    dependencies = [
        ("tables", "0005_names_and_guests"),
    ]

    operations = [
        migrations.AddField(
            model_name="drillprogress",
            name="last_deal",
            field=models.CharField(blank=True, default="", max_length=32),
        ),
    ]
