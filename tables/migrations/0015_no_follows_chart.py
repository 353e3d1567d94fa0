"""Drops the seat's note of whether it had followed the chart."""

from django.db import migrations


class Migration(migrations.Migration):
    """A round's log says as much, and is graded whole as it settles."""

    dependencies = [("tables", "0014_codes_for_reasons")]

    operations = [migrations.RemoveField(model_name="seat", name="follows_chart")]
