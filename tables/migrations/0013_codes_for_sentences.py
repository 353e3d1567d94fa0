"""Tables, seats and sittings keep codes, where releases 1 and 2 kept sentences."""

import json
import re
from collections.abc import Callable
from typing import Any

from django.db import connections, migrations, models

BATCH = 1000
NOTICES = {
    "Shuffling": "shuffle",
    "The shoe is low.": "shoe_low",
    "The cut card is out.": "cut_card",
    "The shoe ran out,": "ran_out",
    "The round was voided,": "voided",
    "Reshuffling": "reshuffle",
    ".*skipped|Skipped": "card_skipped",
    ".*The rest of your list": "list_waits",
    ".*Type another card": "card_lacking",
}
NEWS = {
    "You are now the host, because the last host left.": "host_left",
    "You are now the host, because the last host stopped": "host_silent",
    "The host removed you": "removed",
}
REMARKS = {
    "Well played.": "well_played",
    "Well played. The right play lost this time.": "unlucky",
    "You had nothing to decide that round.": "nothing_to_decide",
    "The table decided for you, which is never held against you.": "decided_for",
    "The shoe was too near its end to judge that round.": "too_rough",
}
MOVES = {"Insurance": "insure", "No insurance": "decline", "Play on": "play_on"}


def rewrite(rows: Any, columns: list[str], change: Callable[..., list[str]]) -> None:
    """Pass some columns of these rows through `change`, a batch at a time."""
    meta, connection = rows.model._meta, connections[rows.db]
    settings = ", ".join(f"{column} = %s" for column in columns)
    sql = f"UPDATE {meta.db_table} SET {settings} WHERE {meta.pk.column} = %s"
    last = 0
    while batch := list(
        rows.filter(pk__gt=last).order_by("pk").values_list("pk", *columns)[:BATCH]
    ):
        with connection.cursor() as cursor:
            cursor.executemany(sql, [[*change(*old), pk] for pk, *old in batch])
        last = batch[-1][0]


def code_of(sentence: str, codes: dict[str, str]) -> str:
    """The code whose pattern begins a sentence."""
    return next((code for start, code in codes.items() if re.match(start, sentence)), "")


def reason_in(sentence: str) -> str:
    """The host's own words in a sentence on a removal."""
    return sentence.partition(" The reason given: “")[2].removesuffix("”")


def table_codes(notice: str, _: str) -> list[str]:
    """A table's notice, and the cards that it names. The decks that it names are the shoe's."""
    return [code_of(notice, NOTICES), " ".join(re.findall(r"holds no (\w+):", notice))]


def seat_codes(news: str, _: str) -> list[str]:
    """A seat's news, and any reason for a removal."""
    return [code_of(news, NEWS), reason_in(news)]


def figures_codes(figures_json: str) -> str:
    """A sitting's figures, with codes for its mistakes and for the coach's line."""
    figures = json.loads(figures_json)
    for mistake in figures.get("worst", []):
        [labels] = re.findall(r": ([\w ]+) cost .* Best: ([\w ]+)\.$", mistake.pop())
        mistake.extend(MOVES.get(label, label.lower()) for label in labels)
    if figures.get("line"):
        text, _, step = figures["line"]
        code = "lucky_mistake" if text.startswith("You won") else "mistake"
        code = REMARKS.get(text, "too_rough" if step is None else code)
        figures["line"] = [code, step, None, "" if step is None else text]
    return json.dumps(figures, separators=(",", ":"))


def sitting_codes(ending: str, farewell: str, figures_json: str) -> list[str]:
    """A sitting's ending, any reason for a removal, and its figures."""
    try:
        figures_json = figures_json and figures_codes(figures_json)
    except (AttributeError, IndexError, TypeError, ValueError):
        # They only sum up rounds that the history holds, so damaged ones must not stop an upgrade.
        figures_json = ""
    # Only the closing of a table ended a sitting with no words.
    return ["closed" if ending and not farewell else ending, reason_in(farewell), figures_json]


def store_codes(apps: Any, schema_editor: Any) -> None:
    """Turn each sentence into its code."""
    tables, seats, sittings = (
        apps.get_model("tables", name).objects.using(schema_editor.connection.alias)
        for name in ("Table", "Seat", "Sitting")
    )
    rewrite(tables.exclude(notice=""), ["notice", "notice_cards"], table_codes)
    rewrite(seats.exclude(news=""), ["news", "removal_reason"], seat_codes)
    rewrite(sittings, ["ending", "removal_reason", "figures_json"], sitting_codes)


class Migration(migrations.Migration):
    """What a host typed stays text."""

    dependencies = [("tables", "0012_grades_version_3")]

    operations = [
        migrations.AlterField(
            "table",
            "notice",
            models.TextField(blank=True, help_text="The code of what the dealer last announced."),
        ),
        migrations.AddField(
            "table",
            "notice_cards",
            models.TextField(blank=True, help_text="The typed cards that it is about."),
        ),
        migrations.AlterField(
            "seat", "news", models.TextField(blank=True, help_text="The code of a `News`.")
        ),
        migrations.AddField(
            "seat",
            "removal_reason",
            models.TextField(blank=True, help_text="In the host's own words."),
        ),
        migrations.AlterField(
            "sitting",
            "ending",
            models.CharField(
                blank=True, help_text="A departure, closed or let_back.", max_length=12
            ),
        ),
        migrations.RenameField("sitting", "farewell", "removal_reason"),
        migrations.AlterField(
            "sitting",
            "removal_reason",
            models.TextField(blank=True, help_text="In the host's own words."),
        ),
        migrations.RunPython(store_codes),
    ]
