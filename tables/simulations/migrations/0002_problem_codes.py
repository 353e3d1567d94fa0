"""A stopped run keeps the code of its problem, where release 2 kept a sentence."""

import re
from importlib import import_module
from typing import Any

from django.db import migrations, models

rewrite = import_module("tables.migrations.0013_codes_for_sentences").rewrite

PROBLEMS = {
    "The server kept stopping during it.()": "server_stopped",
    r"It reached the limit of (\d+) minutes.": "time_limit",
    "The simulator's process ended unexpectedly.()": "crashed",
    "The simulator needs the Python package numba.*()": "no_numba",
    "The simulator could not load numba: (.*)": "broken_numba",
}


def problem_codes(problem: str, _: str) -> list[str]:
    """The code of a problem, and the detail that goes with it."""
    for pattern, code in PROBLEMS.items():
        if found := re.fullmatch(pattern, problem, re.DOTALL):
            return [code, found[1]]
    return ["other", problem]


def store_codes(apps: Any, schema_editor: Any) -> None:
    """Turn each sentence into its code."""
    runs = apps.get_model("simulations", "Run").objects.using(schema_editor.connection.alias)
    rewrite(runs.exclude(problem=""), ["problem", "problem_detail"], problem_codes)


class Migration(migrations.Migration):
    """Python's own words on an import that failed stay text."""

    dependencies = [("simulations", "0001_initial")]

    operations = [
        migrations.AddField("run", "problem_detail", models.TextField(blank=True)),
        migrations.RunPython(store_codes),
    ]
