"""What a solver's process does. It loads NumPy, so the serving process never imports it."""

from collections.abc import Iterator

from tables.coach.advice import Advice, DealerEndings
from tables.coach.chart import Chart
from tables.coach.chart_builder import compute_chart
from tables.coach.index_search import compute_indices
from tables.coach.indices import IndexQuestion, Indices
from tables.coach.situation import DealerQuestion, Situation
from tables.coach.solver import advise, dealer_endings
from tables.engine.rules import Rules


def answer(
    asked: Situation | DealerQuestion | Rules | IndexQuestion,
) -> Iterator[Advice | DealerEndings | Chart | Indices]:
    """A situation's advice, how its dealer's hand ends, or a rule set's chart or indices."""
    if isinstance(asked, IndexQuestion):
        yield compute_indices(*asked)
    elif isinstance(asked, DealerQuestion):
        yield dealer_endings(asked.situation)
    else:
        yield advise(asked) if isinstance(asked, Situation) else compute_chart(asked)
