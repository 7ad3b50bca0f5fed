"""95% confidence intervals."""

import polars as pl

Z = 1.959964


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
