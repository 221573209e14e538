"""95% intervals for things that come in clusters, as the positions of one game do."""

from __future__ import annotations

import math
import statistics
from collections import defaultdict
from collections.abc import Hashable, Sequence

Z = statistics.NormalDist().inv_cdf(0.975)


def _variance_of_mean(values: Sequence[float], clusters: Sequence[Hashable]) -> float:
    mean, totals = statistics.fmean(values), defaultdict[Hashable, float](float)
    for value, cluster in zip(values, clusters, strict=True):
        totals[cluster] += value - mean
    squares = sum(total**2 for total in totals.values())
    return squares * len(totals) / max(len(totals) - 1, 1) / len(values) ** 2


def share_interval(
    hits: Sequence[bool], clusters: Sequence[Hashable], most_trials: float = math.inf
) -> tuple[float, float]:
    """Wilson's, for as many independent trials as would vary alike."""
    share, count = statistics.fmean(hits), len(set(clusters))
    spread, variance = share * (1 - share), _variance_of_mean(hits, clusters)
    # Equal results, or one cluster, say nothing of how alike a cluster's members are.
    trials = min(spread / variance if variance and count > 1 else count, len(hits), most_trials)
    doubt = Z**2 / trials
    middle, reach = share + doubt / 2, math.sqrt(doubt * (spread + doubt / 4))
    low, high = (middle - reach) / (1 + doubt), (middle + reach) / (1 + doubt)
    return min(max(low, 0.0), share), max(min(high, 1.0), share)


def difference_interval(
    gains: Sequence[int], clusters: Sequence[Hashable], most_trials: float = math.inf
) -> tuple[float, float]:
    """For the mean of some paired results of 1, 0 or -1."""
    # One imagined disagreement, so that agreeing everywhere does not pass for certainty.
    variance = _variance_of_mean(gains, clusters) + 1 / len(set(clusters)) ** 2
    variance *= max(1, len(gains) / most_trials)
    mean, reach = statistics.fmean(gains), Z * math.sqrt(variance)
    return max(mean - reach, -1.0), min(mean + reach, 1.0)
