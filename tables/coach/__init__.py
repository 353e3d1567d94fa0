"""Expected values, strategy charts and counting. It never imports Django.

The names in `__all__` are the supported API. docs/api.md has examples.

`solver`, `chart_builder` and `index_search` compute, and load NumPy through `exact`. Every
other module is light enough for the process that serves tables, so the names that compute are
imported on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tables.coach.advice import Advice, DealerEndings, MoveValue
from tables.coach.cells import Cell, Section
from tables.coach.chart import Chart, ChartEntry
from tables.coach.grade import Grade
from tables.coach.indices import Index, Indices
from tables.coach.ramps import Ramp
from tables.coach.situation import Situation, seat_situation
from tables.coach.systems import HI_LO, SYSTEMS, CountSystem, Rounding
from tables.coach.typed import typed_situation
from tables.coach.typical_shoes import at_true_count
from tables.coach.verdicts import grade_round

if TYPE_CHECKING:
    from tables.coach.chart_builder import compute_chart
    from tables.coach.index_search import compute_indices
    from tables.coach.solver import advise, best_move, dealer_endings

__all__ = [
    "HI_LO",
    "SYSTEMS",
    "Advice",
    "Cell",
    "Chart",
    "ChartEntry",
    "CountSystem",
    "DealerEndings",
    "Grade",
    "Index",
    "Indices",
    "MoveValue",
    "Ramp",
    "Rounding",
    "Section",
    "Situation",
    "advise",
    "at_true_count",
    "best_move",
    "compute_chart",
    "compute_indices",
    "dealer_endings",
    "grade_round",
    "seat_situation",
    "typed_situation",
]

_MODULES = {
    "advise": "solver",
    "best_move": "solver",
    "compute_chart": "chart_builder",
    "compute_indices": "index_search",
    "dealer_endings": "solver",
}


def __getattr__(name: str) -> Any:
    """Import a name that needs NumPy."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
