"""Compare a blind solution with the sheet's own answers."""

import polars as pl

from anagramadas.clues.solve import Solved
from anagramadas.errors import InputError

PLACE = pl.col("place")


def placings(solved: Solved, name: str = "The table") -> pl.DataFrame:
    """Return the answered clues, with the `place` of each answer among the candidates, accents aside."""
    answered = solved.clues.filter(pl.col("expected").is_not_null())
    if answered.is_empty():
        raise InputError(
            f"{name} has no answers to score against. Fill a column headed answer, respuesta or solución."
        )
    distinct = solved.candidates.unique(["row", "folded"], keep="first", maintain_order=True)
    places = distinct.select(
        "row", expected="folded", place=pl.int_range(1, pl.len() + 1).over("row")
    )
    placed = answered.join(places, on=["row", "expected"], how="left", maintain_order="left")
    return placed.with_columns(
        pl.col("kind").fill_null("unusable"),
        is_first=(PLACE == 1) & pl.col("solution").is_not_null(),
    )


def score(solved: Solved, name: str = "The table") -> pl.DataFrame:
    """Return `kind, clues, first, top_three, listed, misses` for each kind of clue, and then for `all`."""
    placed = placings(solved, name)
    where = pl.coalesce("place " + PLACE.cast(pl.String), pl.lit("not listed"))
    miss = pl.format(
        "{} (line {}: {}, after {})",
        "answer",
        "line",
        where,
        pl.col("solution").fill_null("no solution"),
    )
    totals = {
        "clues": pl.len(),
        "first": pl.col("is_first").sum(),
        "top_three": (PLACE <= 3).sum(),
        "listed": PLACE.count(),
    }
    by_kind = placed.group_by("kind", maintain_order=True).agg(
        **totals, misses=miss.filter(~pl.col("is_first").fill_null(False)).str.join("; ")
    )
    return pl.concat(
        [by_kind, placed.select(kind=pl.lit("all"), **totals, misses=pl.lit(""))]
    ).cast(dict.fromkeys(totals, pl.Int64))
