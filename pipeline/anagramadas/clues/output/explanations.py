"""Put each clue's verdict in words: its alternatives, and why it is not sure."""

import polars as pl

from anagramadas.base.messages import N_, _, row_message
from anagramadas.clues.reading.interpret import IS_LAST, KIND, NUMBER
from anagramadas.clues.solver.days import CLOSES_A_DAY, CLUES_IN_DAY, MAX_CLUES_PER_DAY
from anagramadas.clues.solver.verdicts import DOUBT, IS_UNSOLVED, IS_WELL_AHEAD, STATUS

SIZE = pl.col("size")
# Why a word is doubtful in itself
DOUBTS = {
    "name": N_("it is a proper name"),
    "unlisted": N_("the lexicon lacks this word"),
    "unused": N_("this word is hardly ever used"),
    "remote": N_("it is a rare form of a verb"),
}
NOT_THE_END_LETTERS = N_(
    "the answer is not made of the first and last letters of the day's other answers; check both"
)
NOT_A_RUN = N_(
    "the answer is not an anagram of any run of {size} letters in the definition; check both"
)
LONG_DAY = N_("the day has {count} clues and the limit is {limit}; check the dates and numbers")
GAP = N_("an earlier clue is missing or unsolved; the alternatives hold the letters that are known")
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


def _why_in_conflict() -> pl.Expr:
    return (
        pl.when(IS_LAST)
        .then(row_message(NOT_THE_END_LETTERS))
        .when(KIND == NUMBER)
        .then(row_message(NOT_A_RUN, size=SIZE))
        .otherwise(row_message("the answer is not an anagram of the hint; check both"))
    )


def _why_unsolved() -> pl.Expr:
    return (
        pl.when(IS_LAST & ~CLOSES_A_DAY)
        .then(row_message(LONG_DAY, count=CLUES_IN_DAY, limit=MAX_CLUES_PER_DAY))
        .when("lacks_letters")
        .then(row_message(GAP))
        .when((KIND == NUMBER) & ~pl.col("has_source"))
        .then(row_message("no run of whole words has {size} letters", size=SIZE))
        .otherwise(row_message("no word in the corpus has these letters"))
    )


def _why_doubtful() -> pl.Expr:
    # A word in doubt by itself would be so whatever its rivals.
    rival = row_message("{word} fits nearly as well", word=pl.col("rival"))
    in_itself = DOUBT.replace_strict({key: _(text) for key, text in DOUBTS.items()}, default=None)
    condition = row_message("only {condition}", condition=pl.col("needs"))
    rests_on = row_message("it rests on a doubtful answer to {number}", number=pl.col("rests_on"))
    return _together(
        condition,
        pl.coalesce(in_itself, pl.when(~IS_WELL_AHEAD).then(rival)),
        pl.when(condition.is_null()).then(rests_on),
        pl.when("is_contradicted").then(row_message("the last answer does not fit this day")),
    )


def _leads() -> pl.Expr:
    first = pl.col("guessed_ends").str.head(1)
    last = pl.col("guessed_ends").str.tail(1)
    last_word = pl.col("word").filter(IS_LAST).first().over("day")
    two_letters = row_message(TWO_END_LETTERS, word=last_word, first=first, last=last)
    end_letters = (
        pl.when(first == last)
        .then(row_message(SAME_END_LETTERS, word=last_word, first=first))
        .otherwise(two_letters)
    )
    return _together(
        end_letters,
        row_message("one letter off: {words}", words=_listed("near")),
        row_message("in two words: {words}", words=_listed("pairs")),
    )


def _explanation() -> pl.Expr:
    cause = (
        pl.when(STATUS == "unusable")
        .then("worded_fault")
        .when(STATUS == "conflict")
        .then(_why_in_conflict())
        .when(IS_UNSOLVED)
        .then(_why_unsolved())
        .when(STATUS == "doubtful")
        .then(_why_doubtful())
    )
    leads = pl.when(IS_UNSOLVED | (STATUS == "doubtful")).then(_leads())
    return _together(cause, leads, "remark")


def with_explanations(clues: pl.DataFrame) -> pl.DataFrame:
    """Add `alternatives` and `explanation`. `other_words` becomes those that are no leads."""
    leads = _together(_listed("near"), _listed("pairs"), separator=", ")
    has_a_word = ~DOUBT.eq_missing("unlisted") & pl.col("word").is_not_null()
    nothing_else_fits = ~has_a_word & _listed("other_words").is_null() & leads.is_null()
    is_to_explain = IS_UNSOLVED | STATUS.is_in(["unusable", "conflict", "doubtful"])
    plan = clues.lazy().with_columns(
        other_words=pl.when(nothing_else_fits).then("other_forms").otherwise("other_words")
    )
    return plan.with_columns(
        alternatives=_together(_listed("other_words"), leads, separator=", "),
        explanation=_explanation() if clues.filter(is_to_explain).height else _together("remark"),
        source=pl.col("source").replace("", None),
    ).collect()
