"""The grades of tournaments' hands keep the codes of their reasons, as those of tables do."""

from functools import partial
from importlib import import_module

from django.db import migrations

store_codes = import_module("tables.migrations.0014_codes_for_reasons").store_codes


class Migration(migrations.Migration):
    """No value or verdict changes."""

    dependencies = [("tournaments", "0002_namesakes_and_daily_closing")]

    operations = [migrations.RunPython(partial(store_codes, model="tournaments.PlayedHand"))]
