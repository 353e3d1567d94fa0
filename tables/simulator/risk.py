"""Risk of ruin, with the bankroll taken as a Brownian motion that drifts by the mean."""

from math import erfc, exp, expm1, inf, log, pi, sqrt
from statistics import NormalDist

# Below this, the normal tail is too small for a float, and its leading term stands in for it.
_FAR_TAIL = -30


def risk_of_ruin(mean: float, deviation: float, bankroll: float, rounds: float = inf) -> float:
    """The chance of losing a whole bankroll within so many rounds, or ever.

    `mean` and `deviation` are one round's average win and standard deviation.

    >>> round(risk_of_ruin(0.02, 4.0, bankroll=1000), 3)
    0.082
    >>> risk_of_ruin(-0.004, 1.14, bankroll=1000)
    1.0
    """
    if not deviation:
        return float(mean < 0 and -mean * rounds >= bankroll)
    if rounds == inf:
        return exp(min(-2 * mean * bankroll / deviation**2, 0.0))
    ends_broke = _normal_below((-bankroll - mean * rounds) / (deviation * sqrt(rounds)))
    return min(ends_broke + _climbs_back(mean, deviation, bankroll, rounds, -bankroll), 1.0)


def lasting_chance(
    mean: float, deviation: float, bankroll: float, rounds: int, win: float
) -> float:
    """The chance that a bankroll lasts so many rounds, and ends with more than this win.

    >>> round(lasting_chance(0.02, 4.0, bankroll=100, rounds=1600, win=0), 3)
    0.465
    """
    if not deviation:
        return float(mean * rounds > win)
    ends_above = _normal_below((mean * rounds - win) / (deviation * sqrt(rounds)))
    return max(ends_above - _climbs_back(mean, deviation, bankroll, rounds, win), 0.0)


def bankroll_for(mean: float, deviation: float, risk: float) -> float | None:
    """The bankroll whose lifetime risk of ruin is `risk`. A losing game has no such bankroll.

    >>> round(bankroll_for(0.02, 4.0, risk=0.05))
    1198
    """
    return -log(risk) * deviation**2 / (2 * mean) if mean > 0 else None


def goal_chance(mean: float, deviation: float, bankroll: float, goal: float) -> float:
    """The chance of winning `goal` before losing the whole bankroll, however long that takes.

    >>> [round(goal_chance(mean, 4.0, bankroll=1000, goal=1000), 3) for mean in (0.02, 0, -0.02)]
    [0.924, 0.5, 0.076]
    """
    if not mean:
        return bankroll / (bankroll + goal) if deviation else 0.0
    if not deviation:
        return float(mean > 0)
    power = -2 * abs(mean) / deviation**2
    # A losing game is written as a winning one's mirror, whose powers can't overflow.
    handicap = 1 if mean > 0 else exp(power * goal)
    return handicap * expm1(power * bankroll) / expm1(power * (bankroll + goal))


def rounds_to_be_ahead(mean: float, deviation: float, chance: float) -> float | None:
    """The rounds after which a player is ahead with a chance above a half. A loser never is.

    >>> round(rounds_to_be_ahead(0.02, 4.0, chance=0.95))
    108222
    """
    return (NormalDist().inv_cdf(chance) * deviation / mean) ** 2 if mean > 0 else None


def _climbs_back(
    mean: float, deviation: float, bankroll: float, rounds: float, win: float
) -> float:
    """By reflection, the share of paths that touch zero, and would have ended above a win."""
    power = -2 * mean * bankroll / deviation**2
    z = (mean * rounds - 2 * bankroll - win) / (deviation * sqrt(rounds))
    if z > _FAR_TAIL:
        return exp(power) * _normal_below(z)
    return exp(power - z * z / 2) / (-z * sqrt(2 * pi))


def _normal_below(z: float) -> float:
    """The normal distribution function, which stays accurate far into the lower tail."""
    return erfc(-z / sqrt(2)) / 2
