"""Names in any script, guests, logins that can be ended, and a ready Moderator group."""

from typing import Any

from django.db import migrations, models

from tables.accounts import names
from tables.common import case_folding

MODERATOR = {
    "view_player": "Can view user",
    "change_player": "Can change user",
    "view_table": "Can view table",
    "change_table": "Can change table",
    "change_roundrecord": "Can change round",
    "view_tournament": "Can view tournament",
    "change_tournament": "Can change tournament",
    "view_chatline": "Can view chat line",
    "delete_chatline": "Can delete chat line",
}


def key_names(apps: Any, schema_editor: Any) -> None:
    """Store each name's key. Only names made in a shell can clash, and the oldest keeps it."""
    players = apps.get_model("tables", "Player").objects.using(schema_editor.connection.alias)
    taken = set()
    for pk, name in list(players.order_by("pk").values_list("pk", "username")):
        key = case_folding.narrow_key(name)
        players.filter(pk=pk).update(name_key=f"{key}#{pk}" if key in taken else key)
        taken.add(key)


def add_moderators(apps: Any, schema_editor: Any) -> None:
    """Make the group, unless the site has its own. Django makes permissions only afterwards."""
    groups, permissions, kinds = (
        apps.get_model(label).objects.using(schema_editor.connection.alias)
        for label in ("auth.Group", "auth.Permission", "contenttypes.ContentType")
    )
    group, is_new = groups.get_or_create(name="Moderator")
    for codename, name in MODERATOR.items() if is_new else ():
        model = codename.partition("_")[2]
        app = "tournaments" if model == "tournament" else "tables"
        kind, _ = kinds.get_or_create(app_label=app, model=model)
        permission, _ = permissions.get_or_create(
            content_type=kind, codename=codename, defaults={"name": name}
        )
        group.permissions.add(permission)


class Migration(migrations.Migration):
    """Every existing player keeps their name and their logins."""

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("tables", "0004_versioned_grades"),
    ]

    operations = [
        migrations.RemoveConstraint(model_name="player", name="one_player_a_name"),
        migrations.AddField(
            model_name="player",
            name="login_epoch",
            field=models.PositiveIntegerField(
                default=0, editable=False, help_text="Raising it ends every login."
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="suspension_reason",
            field=models.CharField(blank=True, editable=False, max_length=200),
        ),
        migrations.AddField(
            model_name="sitesettings",
            name="guests_allowed",
            field=models.BooleanField(
                default=True,
                help_text="A guest plays at once, with no password. None is admitted while sign-ups are closed.",
                verbose_name="visitors may play as guests",
            ),
        ),
        migrations.AlterField(
            model_name="player",
            name="username",
            field=models.CharField(
                error_messages={
                    "unique": "That name is taken. Names that differ only in letter case count as the same."
                },
                help_text="Up to 30 letters of any one alphabet, with digits, spaces and ' _ . - if you like.",
                max_length=30,
                unique=True,
                validators=[names.validate_name],
                verbose_name="username",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="name_key",
            field=models.CharField(default="", max_length=120),
            preserve_default=False,
        ),
        migrations.RunPython(key_names, migrations.RunPython.noop),
        migrations.AlterField(
            model_name="player",
            name="name_key",
            field=names.NameKeyField(editable=False, max_length=120, unique=True),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("is_guest", True)), fields=["last_login"], name="guests"
            ),
        ),
        migrations.RunPython(add_moderators, migrations.RunPython.noop),
    ]
