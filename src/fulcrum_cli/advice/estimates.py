"""From a tally of runs to estimates with 95% intervals."""

from collections import Counter
from collections.abc import Hashable
from math import sqrt
from statistics import NormalDist, fmean

from fulcrum_cli.advice.forecast import Estimate

Tally = Counter[tuple[Hashable, int]]  # how many runs gave each measure each value

Z = NormalDist().inv_cdf(0.975)


def shares(tally: Tally, measure: Hashable) -> dict[int, float]:
    counts = {value: count for (each, value), count in tally.items() if each == measure}
    runs = sum(counts.values())
    return {value: counts[value] / runs for value in sorted(counts)}


def exactly(value: float) -> Estimate:
    return Estimate(value, value, value)


def chance(share: float, runs: float) -> Estimate:
    """Wilson's interval."""
    centre = (share * runs + Z**2 / 2) / (runs + Z**2)
    error = Z * sqrt(share * (1 - share) * runs + Z**2 / 4) / (runs + Z**2)
    return Estimate(share, min(share, max(0.0, centre - error)), max(share, min(1.0, centre + error)))


def average(seen: dict[int, float], runs: float, least: int, most: int) -> Estimate:
    """Agresti and Coull's interval, for a count: about two runs are imagined at each end of what could happen.

    So what is rare still widens the interval when no run has met it.
    """
    mean, least, most = fmean(seen, list(seen.values())), min(least, *seen), max(most, *seen)
    values = [*seen, least, most]
    weights = [*(share * runs for share in seen.values()), Z**2 / 2, Z**2 / 2]
    centre = fmean(values, weights)
    error = Z * sqrt(fmean([(value - centre) ** 2 for value in values], weights) / sum(weights))
    return Estimate(mean, min(mean, max(least, centre - error)), max(mean, min(most, centre + error)))
