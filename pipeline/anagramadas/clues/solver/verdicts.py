"""Give each clue its solution, its status and its alternatives."""

import polars as pl

from anagramadas.clues.reading.interpret import GIVEN, IS_LAST, IS_USABLE, KIND
from anagramadas.clues.solver import scoring
from anagramadas.clues.solver.candidates import EXACT, FIT, KNOWN, NEAR
from anagramadas.clues.solver.scoring import FORM, PROBABILITY, WEIGHT

NEGLIGIBLE = 0.001
"""An alternative is left out if its probability is under this share of the likeliest word's."""
MAX_NEAR_MISSES = 6
DECIMALS = 4
STATUS = pl.col("status")
IS_UNSOLVED = STATUS == "unsolved"
IS_SOLUTION = pl.col("is_solution")
HAS_ANSWER = pl.col("known").is_not_null()


def _each_word_once(candidates: pl.DataFrame) -> pl.LazyFrame:
    """Keep each word's best source. Its best spelling gets the sum over sources and spellings."""
    words = candidates.lazy().drop_nulls("word")
    best_first = words.sort("row", "fit", -PROBABILITY, "word", "first")
    is_best_spelling = pl.struct("row", "folded").is_first_distinct()
    merged = best_first.with_columns(
        pl.col("probability", "weight").sum().over("row", "folded") * is_best_spelling,
        # The user's answer counts here at the weight that the corpus gives it.
        top_weight=WEIGHT.filter(FIT != KNOWN).max().over("row"),
    )
    return merged.filter(pl.struct("row", pl.col("word").str.to_lowercase()).is_first_distinct())


def ranked(candidates: pl.DataFrame) -> pl.DataFrame:
    """Sort each clue's words by probability, and mark its solution and its alternatives."""
    in_order = _each_word_once(candidates).sort("row", -PROBABILITY, maintain_order=True)
    could_solve = (FIT == KNOWN) | (FIT == EXACT)
    is_solution = could_solve & pl.struct("row", could_solve).is_first_distinct()

    is_junk = FORM.eq_missing("junk")
    is_near = FIT == NEAR
    is_in_doubt = (PROBABILITY * could_solve).max().over("row") < scoring.SURE
    # The day or the user's answer may be wrong, so a word's own weight can also get it offered.
    beside_the_best = pl.max_horizontal(
        PROBABILITY / PROBABILITY.max().over("row"), WEIGHT / pl.col("top_weight")
    )
    is_worth_offering = (
        (beside_the_best > NEGLIGIBLE)
        & (~is_junk | is_junk.all().over("row"))
        & (~is_near | (is_in_doubt & (is_near.cum_sum().over("row") <= MAX_NEAR_MISSES)))
    )
    is_known = FIT == KNOWN
    probability = pl.when(is_known.any().over("row")).then(is_known).otherwise(PROBABILITY)
    return in_order.with_columns(
        probability=probability.round(DECIMALS),
        is_solution=is_solution,
        is_alternative=~is_solution & is_worth_offering,
    ).collect()


def _status() -> pl.Expr:
    fits_its_hint = pl.col("source").is_not_null() | (KIND == GIVEN)
    answer_fits = pl.when(IS_LAST).then(~pl.col("at_odds")).otherwise(fits_its_hint)
    return (
        pl.when(~IS_USABLE)
        .then(pl.lit("unusable"))
        .when(HAS_ANSWER & answer_fits)
        .then(pl.lit("known"))
        .when(HAS_ANSWER)
        .then(pl.lit("conflict"))
        .when(pl.col("solution").is_null())
        .then(pl.lit("unsolved"))
        .when(PROBABILITY >= scoring.SURE)
        .then(pl.lit("sure"))
        .otherwise(pl.lit("doubtful"))
    )


def with_verdicts(clues: pl.DataFrame, candidates: pl.DataFrame) -> pl.DataFrame:
    """Add each clue's `status`, and its `solution` with that candidate's other columns."""
    solutions = candidates.lazy().filter(IS_SOLUTION).rename({"word": "solution"})
    solved = clues.lazy().join(solutions, on="row", how="left", maintain_order="left")
    judged = solved.with_columns(status=_status())
    shows_end_letters = IS_LAST & (HAS_ANSWER | IS_UNSOLVED)
    source = pl.when(shows_end_letters).then("end_letters").otherwise("source")
    return judged.with_columns(source=source.replace("", None)).collect()
