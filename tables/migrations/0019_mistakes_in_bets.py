"""Mistakes are ranked in first bets, so that those in different currencies compare."""

from typing import Any

from django.db import migrations, models


def _with_mistakes(apps: Any, schema_editor: Any) -> tuple[Any, Any]:
    """The grades that cost something, and the first bet of each."""
    alias = schema_editor.connection.alias
    plays = apps.get_model("tables", "Play").objects.filter(pk=models.OuterRef("pk"))
    graded = apps.get_model("tables", "GradedPlay").objects.using(alias)
    return graded.filter(cost__gt=0, play__bet__gt=0), models.Subquery(plays.values("bet"))


def to_bets(apps: Any, schema_editor: Any) -> None:
    """Divide the stored costs by their first bets."""
    graded, bet = _with_mistakes(apps, schema_editor)
    graded.update(cost_in_bets=models.F("cost") / bet, worst=models.F("worst") / bet)


def to_money(apps: Any, schema_editor: Any) -> None:
    """Put the cost of each play's worst mistake back in money."""
    graded, bet = _with_mistakes(apps, schema_editor)
    graded.update(worst=models.F("worst") * bet)


class Migration(migrations.Migration):
    """Adds a column and indexes it, then fills it and changes the unit of another."""

    dependencies = [("tables", "0018_side_bets_in_history")]

    operations = [
        migrations.RemoveIndex(model_name="gradedplay", name="plays_by_cost"),
        migrations.AddField(
            model_name="gradedplay",
            name="cost_in_bets",
            field=models.FloatField(db_default=0, help_text="That cost, over the first bet."),
        ),
        migrations.AlterField(
            model_name="gradedplay",
            name="worst",
            field=models.FloatField(
                db_default=0, help_text="Its costliest mistake, in first bets."
            ),
        ),
        migrations.AddIndex(
            model_name="gradedplay",
            index=models.Index(
                condition=models.Q(("player__isnull", False)),
                fields=["player", "cost_in_bets", "play"],
                name="plays_by_cost",
            ),
        ),
        # PostgreSQL can't change a table after its rows in one transaction, so this comes last.
        migrations.RunPython(to_bets, to_money),
    ]
