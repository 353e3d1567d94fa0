"""A simulation as JSON, for `simulate --json` and the page's download."""

from dataclasses import asdict
from typing import Any

from tables.simulator.forecast import Forecast
from tables.simulator.results import Result


def result_json(result: Result) -> dict[str, Any]:
    """A result's figures, in units for a round, with the plan that they came from."""
    return {
        "rounds": result.rounds,
        "mean": result.mean,
        "standard_deviation": result.standard_deviation,
        "standard_error": result.standard_error,
        "rounds_a_second": round(result.rounds_a_second),
        "seed": result.seed,
        "average_bet": result.average_bet,
        "share_played": result.share_played,
        "edge": result.edge,
        "n0": result.n0,
        "score": result.score,
        "score_margin": result.score and result.score_margin,
        "desirability": result.desirability,
        "desirability_margin": result.desirability_margin,
        "count_name": result.plan.system.count_name,
        "true_counts": count_rows(result),
        "plan": result.plan.to_json(),
    }


def count_rows(result: Result) -> list[dict[str, float]]:
    """How often each count came up, and the player's edge at it. `count_name` says which kind."""
    return [
        {
            "true_count": true,
            "rounds": sums.rounds,
            "frequency": sums.rounds / result.rounds,
            "edge": sums.edge,
            "margin_of_error": sums.margin,
        }
        for true, sums in result.by_count.items()
    ]


def forecast_json(forecast: Forecast) -> dict[str, Any]:
    """A result's figures, and those of a bankroll and a trip."""
    better = forecast.suggested
    return {
        **result_json(forecast.result),
        "trip": asdict(forecast.trip),
        **_risks_json(forecast),
        "suggested": better and {"ramp": str(better.result.plan.betting), **_risks_json(better)},
        "trip_ending": forecast.ending and forecast.ending._asdict(),
        "goal": forecast.goal,
        "dealt_trips": forecast.dealt and forecast.dealt.to_json(),
    }


def _risks_json(forecast: Forecast) -> dict[str, Any]:
    """The win an hour, the risks of ruin, the bankrolls for the accepted risk, and the long run."""
    return {
        "win_an_hour": forecast.result.mean * forecast.trip.pace,
        "score": forecast.result.score,
        "trip_risk": forecast.trip_risk,
        "lifetime_risk": forecast.lifetime_risk,
        "trip_bankroll": forecast.trip_bankroll,
        "bankroll_needed": forecast.bankroll_needed,
        "goal_chance": forecast.goal_chance,
        "hours_to_be_ahead": forecast.hours_to_be_ahead,
    }
