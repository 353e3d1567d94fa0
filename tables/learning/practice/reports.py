"""A report or a review, made ready for its template."""

from typing import Any, NamedTuple

from tables.coach.remarks import cost_text
from tables.learning.counting.questions import CourseScore
from tables.learning.practice.exam import ExamPart
from tables.learning.practice.marks import PracticeReport
from tables.learning.practice.misses import Miss
from tables.learning.practice.table import PracticeTable
from tables.learning.practice.wording import price_text


class PartRow(NamedTuple):
    """A part's score, and what its errors cost in all and in an hour."""

    part: ExamPart
    score: CourseScore
    cost: str
    hourly: str


class MissRow(NamedTuple):
    """An error with its price."""

    miss: Miss
    price: str


def report_context(table: PracticeTable, report: PracticeReport) -> dict[str, Any]:
    """What marks.html and misses.html show."""
    currency = table.study.rules.currency
    return {
        "report": report,
        "score": report.score,
        "setup": table.setup,
        "cost": cost_text(report.cost, currency),
        "hourly": cost_text(report.hourly, currency),
        "part_rows": [
            PartRow(part, score, cost_text(cost, currency), cost_text(hourly, currency))
            for part, score, cost, hourly in report.parts
        ],
        "miss_rows": [MissRow(miss, price_text(miss, currency)) for miss in report.misses],
        "has_free_miss": any(
            miss.cost == 0 and miss.part is not ExamPart.COUNTS for miss in report.misses
        ),
    }
