"""Drop a run's query, since its link back to the form is written from its order."""

from django.db import migrations


class Migration(migrations.Migration):
    """Removes a column."""

    dependencies = [
        ("simulations", "0002_problem_codes"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="run",
            name="query",
        ),
    ]
