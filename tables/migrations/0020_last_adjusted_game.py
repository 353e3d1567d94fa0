"""Keep a player's last adjusted game when they turn to another."""

import json
from typing import Any

from django.db import migrations, models


def copy_adjusted_games(apps: Any, schema_editor: Any) -> None:
    """A saved game with custom rules is the last adjusted one too."""
    players = apps.get_model("tables", "Player").objects.using(schema_editor.connection.alias)
    for pk, text in list(players.exclude(my_game_json="").values_list("pk", "my_game_json")):
        if json.loads(text)["key"] == "custom":
            players.filter(pk=pk).update(adjusted_game_json=text)


class Migration(migrations.Migration):
    """Adds a column, and fills it."""

    dependencies = [("tables", "0019_mistakes_in_bets")]

    operations = [
        migrations.AlterField(
            model_name="player",
            name="my_game_json",
            field=models.TextField(blank=True, editable=False, help_text="The last rules."),
        ),
        migrations.AddField(
            model_name="player",
            name="adjusted_game_json",
            field=models.TextField(
                blank=True,
                default="",
                editable=False,
                help_text="The last rules that were adjusted.",
            ),
        ),
        migrations.RunPython(copy_adjusted_games, migrations.RunPython.noop),
    ]
