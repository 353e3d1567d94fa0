"""Charts and indices that have been computed. Any may be deleted: it is computed again."""

from typing import Self

from django.db import models

from tables.coach.chart import Chart
from tables.coach.indices import Indices


class StoredChart(models.Model):
    """A cached chart, under its `chart_key`. Any may be deleted: it is computed again."""

    key = models.CharField(max_length=120, unique=True)
    house_edge = models.FloatField()
    chart = models.JSONField()

    def __str__(self) -> str:
        """The rules that it is for."""
        return self.key

    @classmethod
    def of(cls, chart: Chart) -> Self:
        """The row for a chart."""
        return cls(key=chart.key, house_edge=chart.house_edge, chart=chart.to_json())

    @property
    def answer(self) -> Chart:
        """The chart that it holds."""
        return Chart.from_json(self.chart)


class StoredIndices(models.Model):
    """One count's indices for one rule set. Any may be deleted: they are computed again."""

    key = models.CharField(max_length=200, unique=True)
    indices = models.JSONField()

    def __str__(self) -> str:
        """The count and the rules that they are for."""
        return self.key

    @classmethod
    def of(cls, indices: Indices) -> Self:
        """The row for some indices."""
        return cls(key=indices.key, indices=indices.to_json())

    @property
    def answer(self) -> Indices:
        """The indices that it holds."""
        return Indices.from_json(self.indices)
