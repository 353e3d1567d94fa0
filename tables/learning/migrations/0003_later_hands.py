"""Keep the lesson's hands that were finished out of order."""

from django.db import migrations, models


class Migration(migrations.Migration):
    """A stored count goes on meaning that many hands from the first."""

    dependencies = [
        ("learning", "0002_course"),
    ]

    operations = [
        migrations.AddField(
            model_name="lessonprogress",
            name="later_hands",
            field=models.JSONField(default=list, help_text="The numbers of those after a gap."),
        ),
        migrations.AlterField(
            model_name="lessonprogress",
            name="hands_done",
            field=models.PositiveSmallIntegerField(help_text="How many, unbroken from the first."),
        ),
    ]
