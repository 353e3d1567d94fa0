"""What is said at a table."""

from django.db import models
from django.utils import timezone

LINE_LENGTH = 200


class ChatLine(models.Model):
    """One line of plain text."""

    table = models.ForeignKey("Table", models.CASCADE, related_name="chat_lines")
    player = models.ForeignKey("Player", models.CASCADE, related_name="chat_lines")
    text = models.CharField(max_length=LINE_LENGTH)
    said_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        """The speaker and the line."""
        return f"{self.player}: {self.text}"
