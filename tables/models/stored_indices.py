"""The cache of computed indices."""

from django.db import models


class StoredIndices(models.Model):
    """One count's indices for one rule set. Any may be deleted: they are computed again."""

    key = models.CharField(max_length=200, unique=True)
    indices = models.JSONField()

    def __str__(self) -> str:
        """The count and the rules that they are for."""
        return self.key
