"""Give each clue its solution and status, and say why."""

import polars as pl

from anagramadas.clues.candidates import Candidates
from anagramadas.clues.reading.columns import RESULTS
from anagramadas.clues.reading.interpret import IS_LAST, IS_USABLE, KIND, NUMBER

SURE_MARGIN = 1.5
MOST_ALTERNATIVES = 50
STATUS = pl.col("status")
IS_UNSOLVED = STATUS == "unsolved"
HAS_ANSWER = pl.col("known").is_not_null()


def _best_candidates(ranked: pl.DataFrame) -> pl.DataFrame:
    """Return each clue's best candidate, its `margin` over the next, and all as `listed`."""
    total = pl.col("total")
    distinct = ranked.unique(["row", "folded"], keep="first", maintain_order=True)
    return distinct.group_by("row").agg(
        pl.col("word", "source", "valid", "first", "last").first(),
        listed="word",
        margin=total.first() - total.get(1, null_on_oob=True),
    )


def _status() -> pl.Expr:
    fits_end_letters = pl.col("fits").fill_null(True)
    fits_hint = pl.col("source").is_not_null()
    answer_fits = pl.when(IS_LAST).then(fits_end_letters).otherwise(fits_hint)
    is_well_ahead = pl.col("margin").is_null() | (pl.col("margin") >= SURE_MARGIN)
    return (
        pl.when(~IS_USABLE)
        .then(pl.lit("unusable"))
        .when(HAS_ANSWER & answer_fits)
        .then(pl.lit("known"))
        .when(HAS_ANSWER)
        .then(pl.lit("conflict"))
        .when(pl.col("word").is_null() | pl.col("lacks_letters"))
        .then(pl.lit("unsolved"))
        .when(pl.col("valid") & is_well_ahead)
        .then(pl.lit("sure"))
        .otherwise(pl.lit("doubtful"))
    )


def _status_beside_the_day() -> pl.Expr:
    """Make a last word only as sure as the answers that gave it their letters."""
    is_a_guess = (STATUS == "doubtful") & ~IS_LAST & ~pl.col("valid")
    rests_on_a_guess = IS_LAST & (STATUS == "sure") & is_a_guess.any().over("day")
    return pl.when(rests_on_a_guess).then(pl.lit("doubtful")).otherwise(STATUS)


def with_verdicts(clues: pl.DataFrame, candidates: Candidates) -> pl.DataFrame:
    """Add `status`, `solution` and `source`. A last clue `lacks_letters` if its day has a gap."""
    end_letters = candidates.end_letters.rename({"letters": "end_letters"})
    for results in (_best_candidates(candidates.ranked), end_letters):
        clues = clues.join(results, on="row", how="left", maintain_order="left")
    clues = clues.with_columns(
        lacks_letters=IS_LAST & ~pl.col("complete").fill_null(False),
        has_source=pl.col("row").is_in(candidates.sources["row"].implode()),
    )
    shows_end_letters = IS_LAST & (HAS_ANSWER | IS_UNSOLVED)
    return clues.with_columns(status=_status()).with_columns(
        status=_status_beside_the_day(),
        solution=pl.when(~IS_UNSOLVED).then("word"),
        source=pl.when(shows_end_letters).then("end_letters").otherwise("source"),
    )


def _why_in_conflict() -> pl.Expr:
    fault = (
        pl.when(IS_LAST)
        .then(pl.lit("made of the first and last letters of the day's other answers"))
        .when(KIND == NUMBER)
        .then(pl.format("an anagram of any run of {} letters in the definition", "size"))
        .otherwise(pl.lit("an anagram of the hint"))
    )
    return pl.format("the answer is not {}; check both", fault)


def _why_unsolved() -> pl.Expr:
    gap = "an earlier clue is missing or unsolved; the alternatives hold the letters that are known"
    no_word = (
        pl.when((KIND == NUMBER) & ~pl.col("has_source"))
        .then(pl.format("no run of whole words has {} letters", "size"))
        .otherwise(pl.lit("no word in the corpus has these letters"))
    )
    near = "one letter off: " + pl.col("near").list.join(", ")
    pairs = "in two words: " + pl.col("pairs").list.join(", ")
    with_leads = pl.concat_str(no_word, near, pairs, separator="; ", ignore_nulls=True)
    return pl.when("lacks_letters").then(pl.lit(gap)).otherwise(with_leads)


def _why_doubtful() -> pl.Expr:
    return (
        pl.when("valid")
        .then(pl.lit("another answer fits nearly as well"))
        .otherwise(pl.lit("the lexicon lacks this word"))
    )


def _explanation() -> pl.Expr:
    cause = (
        pl.when(STATUS == "unusable")
        .then("fault")
        .when(STATUS == "conflict")
        .then(_why_in_conflict())
        .when(IS_UNSOLVED)
        .then(_why_unsolved())
        .when(STATUS == "doubtful")
        .then(_why_doubtful())
    )
    return pl.concat_str(cause, "remark", separator="; ", ignore_nulls=True)


def _alternatives() -> pl.Expr:
    listed = pl.col("listed")
    others = pl.when(IS_UNSOLVED).then(listed).otherwise(listed.list.slice(1))
    lists = [others.list.head(MOST_ALTERNATIVES), pl.col("near"), pl.col("pairs")]
    texts = [words.list.join(", ") for words in lists]
    return pl.concat_str(texts, separator=", ", ignore_nulls=True)


def with_explanations(clues: pl.DataFrame, leads: pl.DataFrame) -> pl.DataFrame:
    """Add `alternatives` and `explanation`."""
    clues = clues.join(leads, on="row", how="left", maintain_order="left")
    clues = clues.with_columns(alternatives=_alternatives(), explanation=_explanation())
    return clues.with_columns(pl.col(RESULTS).replace("", None))
