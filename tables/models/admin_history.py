"""The admin history of authors whose accounts are gone. Django deletes its own with its author."""

from django.db import models


class FormerStaffAction(models.Model):
    """What a deleted administrator did to one row. The fields are named as in `LogEntry`."""

    author = models.CharField(max_length=150, help_text="The name that they had.")
    action_time = models.DateTimeField()
    content_type = models.ForeignKey("contenttypes.ContentType", models.SET_NULL, null=True)
    object_id = models.TextField()
    change_message = models.TextField()

    class Meta:
        """These are shown under the row that they concern."""

        default_permissions = ()

    def __str__(self) -> str:
        """Who did what."""
        return f"{self.author}: {self.change_message}"
