"""Solve without looking at the table's answers, and compare with them."""

from dataclasses import replace

import polars as pl

from anagramadas.base.errors import input_error
from anagramadas.base.messages import _
from anagramadas.base.notices import inform
from anagramadas.clues.output.results import Solved
from anagramadas.clues.reading.interpret import GIVEN, KIND
from anagramadas.clues.reading.table import Clues
from anagramadas.clues.solve import ClueOptions, solve_clues
from anagramadas.clues.solver.candidates import FIT, NEAR
from anagramadas.clues.solver.pipeline import Part
from anagramadas.clues.solver.verdicts import STATUS
from anagramadas.tables.batch import Problems, Table
from anagramadas.tables.read.archives import display_name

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
DETAILS = {"sure": pl.Int64(), "sure_right": pl.Int64()}
PLACE = pl.col("place")
IS_FIRST = ((PLACE == 1) & pl.col("solution").is_not_null()).fill_null(False)
TOTALS = {
    "clues": pl.len(),
    "first": IS_FIRST.sum(),
    "top_three": (PLACE <= 3).sum(),
    "listed": PLACE.count(),
    "sure": (STATUS == "sure").sum(),
    "sure_right": ((STATUS == "sure") & IS_FIRST).sum(),
}


def _placed(part: Part) -> pl.DataFrame:
    matches = part.candidates.filter(FIT != NEAR)
    distinct = matches.unique(["row", "folded"], keep="first", maintain_order=True)
    place = pl.int_range(1, pl.len() + 1).over("row")
    places = distinct.select("row", expected="folded", place=place)
    asked = part.clues.filter(KIND.ne_missing(GIVEN))
    answered = asked.drop_nulls("expected").join(places, on=["row", "expected"], how="left")
    return answered.select(
        "row", "line", "kind", "answer", "solution", "status", "probability", "place"
    )


def placings(solved: Solved) -> pl.DataFrame:
    """Return the answered clues, with each answer's `place` among the candidates, accents aside."""
    return pl.concat(map(_placed, solved.parts())).sort("row")


def _misses() -> pl.Expr:
    where = pl.coalesce("place " + PLACE.cast(pl.String), pl.lit("not listed"))
    solution = pl.col("solution").fill_null("no solution")
    miss = pl.format("{} (line {}: {}, after {})", "answer", "line", where, solution)
    return miss.filter(~IS_FIRST).str.join("; ")


def score_clues(source: Clues, problems: Problems, options: ClueOptions) -> Table:
    """Give the scores for each kind of clue, and then for `all`."""
    placed = placings(solve_clues(source, problems, replace(options, blind=True)))
    if placed.is_empty():
        name = _("The table") if isinstance(source, pl.DataFrame) else display_name(source)
        raise input_error(
            "{file} has no answers to score against. "
            "Fill a column headed answer, respuesta or solución.",
            file=name,
        )
    kinds = placed.group_by(pl.col("kind").fill_null("unusable"), maintain_order=True)
    by_kind = kinds.agg(**TOTALS, misses=_misses())
    overall = placed.select(kind=pl.lit("all"), **TOTALS, misses=pl.lit(""))
    sure, right = overall.select(*DETAILS).row(0)
    inform("Marked sure: {sure:,}, of which {right:,} right.", sure=sure, right=right)
    schema = pl.Schema({**SCORES, **DETAILS}) if options.details else SCORES
    return Table(schema, [by_kind, overall])
