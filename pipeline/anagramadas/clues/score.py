"""Solve without looking at the table's answers, and compare with them."""

from dataclasses import replace

import polars as pl

from anagramadas.clues.reading.table import Clues
from anagramadas.clues.solve import ClueOptions, Solved, solve_clues
from anagramadas.errors import InputError
from anagramadas.tables.batch import Table
from anagramadas.tables.packing import display_name
from anagramadas.tables.problems import Problems

SCORES = pl.Schema(
    {
        "kind": pl.String,
        "clues": pl.Int64,
        "first": pl.Int64,
        "top_three": pl.Int64,
        "listed": pl.Int64,
        "misses": pl.String,
    }
)
PLACE = pl.col("place")
IS_FIRST = ((PLACE == 1) & pl.col("solution").is_not_null()).fill_null(False)
TOTALS = {
    "clues": pl.len(),
    "first": IS_FIRST.sum(),
    "top_three": (PLACE <= 3).sum(),
    "listed": PLACE.count(),
}


def placings(solved: Solved) -> pl.DataFrame:
    """Return the answered clues, with each answer's `place` among the candidates, accents aside."""
    distinct = solved.candidates.unique(["row", "folded"], keep="first", maintain_order=True)
    place = pl.int_range(1, pl.len() + 1).over("row")
    places = distinct.select("row", expected="folded", place=place)
    answered = solved.clues.drop_nulls("expected")
    return answered.join(places, on=["row", "expected"], how="left", maintain_order="left")


def _misses() -> pl.Expr:
    where = pl.coalesce("place " + PLACE.cast(pl.String), pl.lit("not listed"))
    solution = pl.col("solution").fill_null("no solution")
    miss = pl.format("{} (line {}: {}, after {})", "answer", "line", where, solution)
    return miss.filter(~IS_FIRST).str.join("; ")


def score_clues(source: Clues, problems: Problems, options: ClueOptions) -> Table:
    """Give the scores for each kind of clue, and then for `all`."""
    placed = placings(solve_clues(source, problems, replace(options, blind=True)))
    if placed.is_empty():
        name = "The table" if isinstance(source, pl.DataFrame) else display_name(source)
        raise InputError(
            f"{name} has no answers to score against. "
            "Fill a column headed answer, respuesta or solución."
        )
    kinds = placed.group_by(pl.col("kind").fill_null("unusable"), maintain_order=True)
    by_kind = kinds.agg(**TOTALS, misses=_misses())
    overall = placed.select(kind=pl.lit("all"), **TOTALS, misses=pl.lit(""))
    return Table(SCORES, [by_kind, overall])
