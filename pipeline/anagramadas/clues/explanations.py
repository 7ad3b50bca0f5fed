"""Put each clue's verdict in words: its alternatives, and why it is not sure."""

import polars as pl

from anagramadas.clues.days import CLOSES_A_DAY, CLUES_IN_DAY, MAX_CLUES_PER_DAY
from anagramadas.clues.messages import Wording
from anagramadas.clues.reading.interpret import IS_LAST, KIND, NUMBER
from anagramadas.clues.verdicts import DOUBT, IS_UNSOLVED, IS_WELL_AHEAD, STATUS

SIZE = pl.col("size")


def _listed(name: str) -> pl.Expr:
    """Join a list of words, or give null if there are none."""
    return pl.col(name).list.join(", ").replace("", None)


def _together(*parts: pl.Expr | str, separator: str = "; ") -> pl.Expr:
    return pl.concat_str(parts, separator=separator, ignore_nulls=True).replace("", None)


def _why_in_conflict(wording: Wording) -> pl.Expr:
    return (
        pl.when(IS_LAST)
        .then(wording.column("explanation.not_the_end_letters"))
        .when(KIND == NUMBER)
        .then(wording.column("explanation.not_a_run", size=SIZE))
        .otherwise(wording.column("explanation.not_the_hint"))
    )


def _why_unsolved(wording: Wording) -> pl.Expr:
    limit = str(MAX_CLUES_PER_DAY)
    return (
        pl.when(IS_LAST & ~CLOSES_A_DAY)
        .then(wording.column("explanation.long_day", count=CLUES_IN_DAY, limit=limit))
        .when("lacks_letters")
        .then(wording.column("explanation.gap"))
        .when((KIND == NUMBER) & ~pl.col("has_source"))
        .then(wording.column("explanation.no_run", size=SIZE))
        .otherwise(wording.column("explanation.no_word"))
    )


def _why_doubtful(wording: Wording) -> pl.Expr:
    # A word in doubt by itself would be so whatever its rivals.
    rival = wording.column("explanation.rival", word=pl.col("rival"))
    in_itself = DOUBT.replace_strict(wording.section("doubt"), default=None)
    condition = wording.column("explanation.only", condition=pl.col("needs"))
    rests_on = wording.column("explanation.rests_on", number=pl.col("rests_on"))
    return _together(
        condition,
        pl.coalesce(in_itself, pl.when(~IS_WELL_AHEAD).then(rival)),
        pl.when(condition.is_null()).then(rests_on),
        pl.when("is_contradicted").then(wording.column("explanation.contradicted")),
    )


def _leads(wording: Wording) -> pl.Expr:
    first = pl.col("guessed_ends").str.head(1)
    last = pl.col("guessed_ends").str.tail(1)
    last_word = pl.col("word").filter(IS_LAST).first().over("day")
    two_letters = wording.column("explanation.end_letters", word=last_word, first=first, last=last)
    end_letters = (
        pl.when(first == last)
        .then(wording.column("explanation.same_end_letters", word=last_word, first=first))
        .otherwise(two_letters)
    )
    return _together(
        end_letters,
        wording.column("explanation.near", words=_listed("near")),
        wording.column("explanation.pairs", words=_listed("pairs")),
    )


def _explanation(wording: Wording) -> pl.Expr:
    cause = (
        pl.when(STATUS == "unusable")
        .then("worded_fault")
        .when(STATUS == "conflict")
        .then(_why_in_conflict(wording))
        .when(IS_UNSOLVED)
        .then(_together(_why_unsolved(wording), _leads(wording)))
        .when(STATUS == "doubtful")
        .then(_together(_why_doubtful(wording), _leads(wording)))
    )
    return _together(cause, "remark")


def with_explanations(clues: pl.DataFrame, wording: Wording) -> pl.DataFrame:
    """Add `alternatives` and `explanation`. `other_words` becomes those that are no leads."""
    leads = _together(_listed("near"), _listed("pairs"), separator=", ")
    has_a_word = ~DOUBT.eq_missing("unlisted") & pl.col("word").is_not_null()
    nothing_else_fits = ~has_a_word & _listed("other_words").is_null() & leads.is_null()
    plan = clues.lazy().with_columns(
        other_words=pl.when(nothing_else_fits).then("other_forms").otherwise("other_words")
    )
    return plan.with_columns(
        alternatives=_together(_listed("other_words"), leads, separator=", "),
        explanation=_explanation(wording),
        source=pl.col("source").replace("", None),
    ).collect()
