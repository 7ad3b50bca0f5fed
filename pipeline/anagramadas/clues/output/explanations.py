"""Put each clue's verdict in words: its alternatives, and why it is not sure."""

import polars as pl

from anagramadas.base.messages import N_, row_message
from anagramadas.clues.reading.interpret import (
    CLOSES_A_DAY,
    CLUES_IN_DAY,
    IS_LAST,
    KIND,
    MAX_CLUES_PER_DAY,
    NUMBER,
)
from anagramadas.clues.solver.candidates import EXACT, FIT, NEAR
from anagramadas.clues.solver.end_letters import DAY_IS_AT_ODDS
from anagramadas.clues.solver.pipeline import Part
from anagramadas.clues.solver.scoring import FORM, PROBABILITY
from anagramadas.clues.solver.verdicts import IS_SOLUTION, IS_UNSOLVED, STATUS
from anagramadas.lexicon.grades import WORD

MAX_ALTERNATIVES = 50
MAX_CONDITIONS = 3
MIN_UNMARKED = 0.01
"""The least probability for a last word to be listed without its condition, which may mislead."""
SIZE = pl.col("size")
NEEDS = pl.col("needs")
NOT_THE_END_LETTERS = N_(
    "the answer is not made of the first and last letters of the day's other answers; check both"
)
NOT_A_RUN = N_(
    "the answer is not an anagram of any run of {size} letters in the definition; check both"
)
LONG_DAY = N_("the day has {count} clues and the limit is {limit}; check the dates and numbers")
GAP = N_("an earlier clue is missing or unsolved; any alternatives hold the letters that are known")
TWO_END_LETTERS = N_(
    "if the last answer is {word}, it starts with {first} and ends with {last}, or the other way "
    "round"
)
SAME_END_LETTERS = N_("if the last answer is {word}, it starts and ends with {first}")


def _listed(name: str) -> pl.Expr:
    """Join a list of words, or give null if there are none."""
    return pl.col(name).list.join(", ").replace("", None)


def _together(*parts: pl.Expr | str, separator: str = "; ") -> pl.Expr:
    return pl.concat_str(parts, separator=separator, ignore_nulls=True).replace("", None)


def only_if() -> pl.Expr:
    return row_message("only {condition}", condition=NEEDS)


def _why_in_conflict() -> pl.Expr:
    return (
        pl.when(IS_LAST)
        .then(row_message(NOT_THE_END_LETTERS))
        .when(KIND == NUMBER)
        .then(row_message(NOT_A_RUN, size=SIZE))
        .otherwise(row_message("the answer is not an anagram of the hint; check both"))
    )


def _rests_on(is_at_fault: pl.Expr) -> pl.Expr:
    number = pl.when(is_at_fault).then("number").min().over("day")
    return row_message("it rests on a doubtful answer to {number}", number=number)


def _why_unsolved() -> pl.Expr:
    return (
        pl.when(IS_LAST & ~CLOSES_A_DAY)
        .then(row_message(LONG_DAY, count=CLUES_IN_DAY, limit=MAX_CLUES_PER_DAY))
        .when(IS_LAST & (pl.col("end_letters").str.len_chars() < SIZE))
        .then(row_message(GAP))
        .when(IS_LAST & (STATUS == "doubtful").any().over("day"))
        .then(_rests_on(STATUS == "doubtful"))
        .when((KIND == NUMBER) & ~pl.col("has_source"))
        .then(row_message("no run of whole words has {size} letters", size=SIZE))
        .otherwise(row_message("no word in the corpus has these letters"))
    )


def _why_doubtful() -> pl.Expr:
    """Give the main reason for the doubt."""
    return (
        pl.when(IS_LAST & IS_UNSOLVED.any().over("day"))
        .then(_rests_on(IS_UNSOLVED))
        .when(FORM == "name")
        .then(row_message("it is a proper name"))
        .when(FORM.is_in(["nonword", "junk"]))
        .then(row_message("the lexicon lacks this word"))
        .when(pl.col("rivals_share") >= (1 - PROBABILITY) / 2)
        .then(row_message("{word} fits too", word=pl.col("rival")))
        .when(DAY_IS_AT_ODDS)
        .then(row_message("the last answer does not fit this day"))
        .when(FORM == "conjugated")
        .then(row_message("it is a rare form of a verb"))
        .when(NEEDS.is_null())
        .then(row_message("the answer may be in no list"))
    )


def _leads() -> pl.Expr:
    first = pl.col("guessed_ends").str.head(1)
    last = pl.col("guessed_ends").str.tail(1)
    last_word = pl.col("last_word")
    end_letters = (
        pl.when(first == last)
        .then(row_message(SAME_END_LETTERS, word=last_word, first=first))
        .otherwise(row_message(TWO_END_LETTERS, word=last_word, first=first, last=last))
    )
    return _together(end_letters, row_message("one letter off: {words}", words=_listed("near")))


def _explanation() -> pl.Expr:
    return (
        pl.when(STATUS == "unusable")
        .then("worded_fault")
        .when(STATUS == "conflict")
        .then(_why_in_conflict())
        .when(IS_UNSOLVED)
        .then(_together(_why_unsolved(), _leads()))
        .when(STATUS == "doubtful")
        .then(_together(only_if(), _why_doubtful(), _leads()))
        .otherwise(only_if())
    )


def _other_words(candidates: pl.DataFrame) -> pl.LazyFrame:
    """Gather each clue's alternatives, and the rivals of its solution."""
    has_needs = pl.col("is_alternative") & NEEDS.is_not_null()
    is_unmarked = has_needs & (has_needs.cum_sum().over("row") > MAX_CONDITIONS)
    condition = pl.when(~is_unmarked).then("(" + NEEDS + ")")
    others = candidates.lazy().filter(~IS_SOLUTION)
    others = others.with_columns(
        marked=_together(WORD, condition, separator=" "),
        is_offered=pl.col("is_alternative") & (~is_unmarked | (PROBABILITY >= MIN_UNMARKED)),
    )
    is_offered = pl.col("is_offered")
    return others.group_by("row").agg(
        alternatives=pl.col("marked").filter(is_offered).head(MAX_ALTERNATIVES),
        other_words=pl.col("marked").filter(is_offered, FIT != NEAR).head(MAX_ALTERNATIVES),
        near=WORD.filter(is_offered, FIT == NEAR),
        rival=WORD.filter(is_offered, FIT == EXACT).first(),
        rivals_share=PROBABILITY.filter(FIT == EXACT).sum(),
    )


def explained(part: Part) -> pl.DataFrame:
    """Return the clues with `alternatives`, `explanation`, and the `other_words` that fit."""
    others = _other_words(part.candidates)
    clues = part.clues.lazy().join(others, on="row", how="left", maintain_order="left")
    return clues.with_columns(
        alternatives=_listed("alternatives"), explanation=_together(_explanation(), "remark")
    ).collect()
