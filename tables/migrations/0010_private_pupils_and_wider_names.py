"""Make pupils' accounts private, and key names so that Turkish and Greek capitals match."""

from typing import Any

from django.contrib.admin.models import ADDITION
from django.db import migrations

from tables.common import case_folding


def make_pupils_private(apps: Any, schema_editor: Any) -> None:
    """Take as a pupil anyone but staff whose account was made by someone who has made a class."""
    players, history, notices = (
        apps.get_model(label).objects.using(schema_editor.connection.alias)
        for label in ("tables.Player", "admin.LogEntry", "tables.StaffNotice")
    )
    made = history.filter(
        content_type__app_label="tables", content_type__model="player", action_flag=ADDITION
    )
    teachers = made.filter(change_message="Created with a class.").values("user")
    for pk in list(made.filter(user__in=teachers).values_list("object_id", flat=True)):
        if players.filter(pk=pk, is_private=False, is_staff=False).update(is_private=True):
            notices.create(player_id=int(pk), code="pupil_made_private")


def widen_name_keys(apps: Any, schema_editor: Any) -> None:
    """Store each name's key. One whose key is taken keeps its narrow key, and is found by that."""
    players = apps.get_model("tables", "Player").objects.using(schema_editor.connection.alias)
    for pk, name, stored in list(players.order_by("pk").values_list("pk", "username", "name_key")):
        key = case_folding.name_key(name)
        if key != stored and not players.filter(name_key=key).exists():
            players.filter(pk=pk).update(name_key=key)


class Migration(migrations.Migration):
    """Every spelling that logged in to an account still leads to the same one."""

    dependencies = [
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("tables", "0009_notices_and_encrypted_answers"),
    ]

    operations = [
        migrations.RunPython(make_pupils_private, migrations.RunPython.noop),
        migrations.RunPython(widen_name_keys, migrations.RunPython.noop),
    ]
