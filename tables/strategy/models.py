"""Charts and indices that have been computed. Any may be deleted: it is computed again."""

from django.db import models


class StoredChart(models.Model):
    """A cached chart, under its `chart_key`. Any may be deleted: it is computed again."""

    key = models.CharField(max_length=120, unique=True)
    house_edge = models.FloatField()
    chart = models.JSONField()

    def __str__(self) -> str:
        """The rules that it is for."""
        return self.key


class StoredIndices(models.Model):
    """One count's indices for one rule set. Any may be deleted: they are computed again."""

    key = models.CharField(max_length=200, unique=True)
    indices = models.JSONField()

    def __str__(self) -> str:
        """The count and the rules that they are for."""
        return self.key
