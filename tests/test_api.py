"""The supported API: its names stay, its examples run, and its packages stay light."""

import doctest
import subprocess
import sys
from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec

import pytest

from tables.coach.chart import chart_key
from tables.engine.describe import play_rules
from tables.engine.rules import STRIP, VARIATIONS
from tests.server import ROOT

# A name is added here when it joins an `__all__`, and is never taken out.
SUPPORTED = {
    "engine": """
        CASINO CLASSIC DECK EUROPEAN LONDON NAMED_RULES PRESETS RULE_SETS STRIP VEGAS Bet Card
        CardNeed Currency Decider Decision DecisionNeed DoubleOn EarlySurrender HandView Input
        Move Outcome Payout Phase Rank Receipt RefusalError Round RoundView Rules RunOut SeatView
        Shoe ShoeEvent ShufflePoint Suit Total commitment fair_shuffle named_rules parse_amount
        parse_cards read_cards read_log vary write_cards write_log SIDE_BETS SideBet SideStake
        SideView
    """,
    "coach": """
        HI_LO SYSTEMS Advice Cell Chart ChartEntry CountSystem DealerEndings Grade Index Indices
        MoveValue Ramp Rounding Section Situation advise at_true_count compute_chart
        compute_indices dealer_endings grade_round seat_situation typed_situation best_move
    """,
    "simulator": """
        ALL_DEVIATIONS HI_LO SYSTEMS CountSystem DealtTrips Forecast Martingale Plan Ramp Result
        Rounding SimulatorUnavailableError TableLimits Trip bankroll_for deal_trips estimates
        risk_of_ruin simulate IndexEdits TripEnding parse_system
    """,
    "agents": """
        Action Asked CountedObservation Evaluation Observation PolicyError PolicyMistake evaluate
        observe observe_frame
    """,
}
WITH_EXAMPLES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts)
    for package in ("engine", "coach", "agents")
    for path in sorted((ROOT / "tables" / package).glob("*.py"))
    if ">>>" in path.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_the_examples_in_docstrings_run(module):
    failed, tried = doctest.testmod(import_module(module))
    assert (failed, tried > 0) == (0, True)


def test_the_examples_in_the_manual_run():
    text = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    if not find_spec("numba"):
        text = text.split("## Simulate")[0]
    examples = doctest.DocTestParser().get_doctest(text, {}, "api.md", "docs/api.md", 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert (failed, tried > 10) == (0, True)


@pytest.mark.parametrize("name", SUPPORTED)
def test_a_package_declares_exactly_its_supported_names(name):
    assert set(import_module(f"tables.{name}").__all__) == set(SUPPORTED[name].split())


def test_every_supported_name_imports_without_django_or_gymnasium():
    imports = [f"from tables.{name} import *" for name in SUPPORTED]
    absent = "sys.modules['django'] = sys.modules['gymnasium'] = None"
    program = "\n".join(["import sys", absent, *imports])
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT).returncode == 0


def test_importing_the_api_loads_neither_django_nor_numpy():
    # Where Gymnasium is installed, `tables.agents` loads it, and it loads NumPy.
    packages = ", ".join(f"tables.{name}" for name in SUPPORTED)
    program = (
        f"import sys; sys.modules['gymnasium'] = None; import {packages}; "
        "print({'django', 'numpy'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT) == b"set()\n"


def test_rules_with_different_charts_are_told_apart_on_a_printed_one():
    printed = {}
    for name, variation in VARIATIONS.items():
        for value in variation.words.values():
            rules = replace(STRIP, **{name: value})
            key = printed.setdefault(tuple(play_rules(rules)), chart_key(rules))
            assert key == chart_key(rules), f"`play_rules` does not word {name}={value}"


def test_the_manual_names_every_variation():
    text = (ROOT / "docs/rules.md").read_text(encoding="utf-8")
    assert [name for name in VARIATIONS if f"`{name}`" not in text] == []
