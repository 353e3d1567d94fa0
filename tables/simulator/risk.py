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
    power = -2 * mean * bankroll / deviation**2
    if rounds == inf:
        return exp(min(power, 0.0))
    spread = deviation * sqrt(rounds)
    ends_broke = _normal_below((-bankroll - mean * rounds) / spread)
    # By reflection: the paths that touch zero, and would have climbed back.
    z = (mean * rounds - bankroll) / spread
    if z > _FAR_TAIL:
        return min(ends_broke + exp(power) * _normal_below(z), 1.0)
    return min(ends_broke + exp(power - z * z / 2) / (-z * sqrt(2 * pi)), 1.0)


def bankroll_for(mean: float, deviation: float, risk: float) -> float | None:
    """The bankroll whose lifetime risk of ruin is `risk`. A losing game has no such bankroll.

    >>> round(bankroll_for(0.02, 4.0, risk=0.05))
    1198
    """
    return -log(risk) * deviation**2 / (2 * mean) if mean > 0 else None


def trip_bankroll_for(mean: float, deviation: float, risk: float, rounds: int) -> float:
    """The bankroll whose risk of ruin within so many rounds is `risk`. Every game has one.

    >>> round(trip_bankroll_for(0.02, 4.0, risk=0.05, rounds=1600))
    287
    """
    # Forty standard deviations are beyond any risk that a float can hold.
    low, high = 0.0, abs(mean) * rounds + 40 * deviation * sqrt(rounds)
    for _ in range(60):
        middle = (low + high) / 2
        is_short = risk_of_ruin(mean, deviation, middle, rounds) > risk
        low, high = (middle, high) if is_short else (low, middle)
    return high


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


def _normal_below(z: float) -> float:
    """The normal distribution function, which stays accurate far into the lower tail."""
    return erfc(-z / sqrt(2)) / 2
