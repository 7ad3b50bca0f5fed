"""Figures with their 95% confidence intervals."""

from math import ceil, floor, sqrt
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

Z = 1.959964

Histogram = NDArray[np.int64]
"""How many observations have each value, from 0 up."""


class Figure(NamedTuple):
    value: float
    low: float | None = None
    high: float | None = None


def wilson(hits: pl.Expr, trials: int) -> list[pl.Expr]:
    """Return a share's `low` and `high` by Wilson's method, which holds for rare events too."""
    share = hits / trials
    centre = share + Z**2 / (2 * trials)
    margin = Z * (share * (1 - share) / trials + Z**2 / (4 * trials**2)).sqrt()
    scale = 1 + Z**2 / trials
    return [
        ((centre - margin) / scale).clip(0, 1).alias("low"),
        ((centre + margin) / scale).clip(0, 1).alias("high"),
    ]


def share(hits: int, trials: int) -> Figure:
    low, high = pl.select(wilson(pl.lit(hits), trials)).row(0)
    return Figure(hits / trials, low, high)


def mean_and_deviation(counts: Histogram) -> tuple[Figure, Figure]:
    total = int(counts.sum())
    values = np.arange(len(counts))
    mean = float(values @ counts) / total
    deviation = sqrt((values - mean) ** 2 @ counts / max(1, total - 1))
    if total == 1:
        return Figure(mean), Figure(deviation)
    margin = Z * deviation / sqrt(total)
    return Figure(mean, mean - margin, mean + margin), Figure(deviation)


def percentile(counts: Histogram, percent: int) -> Figure:
    """Return the nearest rank's value, between the order statistics that the binomial allows."""
    total = int(counts.sum())
    rank = percent * total / 100
    margin = Z * sqrt(total * percent * (100 - percent)) / 100
    ranks = np.clip([ceil(rank), floor(rank - margin), ceil(rank + margin) + 1], 1, total)
    values = np.searchsorted(np.cumsum(counts), ranks)
    return Figure(*map(float, values))
