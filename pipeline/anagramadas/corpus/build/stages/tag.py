"""Stage 3, tag: give each word its `lemma` and `reason`, and from those its grades."""

import polars as pl

from anagramadas.letters.columns import is_among
from anagramadas.lexicon import grades
from anagramadas.lexicon.default import Lexicon, WordIndex
from anagramadas.lexicon.grades import IS_PLAYABLE, IS_VALID, REASON, WORD, because
from anagramadas.lexicon.rude import RudeWords


def look_up(words: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    """Give each word the lexicon's entry, or one made by its rules. A word with none is unknown."""
    rows = lexicon.index.rows_of(words["word"])
    unlisted = rows.is_null().arg_true()
    others = words["word"].gather(unlisted)
    derived = lexicon.derived(others)
    # One table holds the listed entries, the derived ones and a last row for every other word, so
    # that a single gather serves all three.
    no_entry = pl.DataFrame({"reason": [grades.UNKNOWN]})
    entries = pl.concat([lexicon.entries, derived, no_entry], how="diagonal").drop("word").rechunk()
    derived_rows = WordIndex(derived["word"]).rows_of(others).fill_null(derived.height)
    rows.scatter(unlisted, derived_rows + lexicon.entries.height)
    return words.with_columns(entries[rows])


def accept_listed(words: pl.DataFrame) -> pl.DataFrame:
    """Mark every word of a plain list as valid."""
    if not words["is_listed"].any():
        return words
    return words.with_columns(
        reason=pl.when("is_listed").then(grades.unless_unfit_for_games()).otherwise(REASON)
    )


def overrule(words: pl.DataFrame, allowed: pl.Series, denied: pl.Series) -> pl.DataFrame:
    """Apply the user's own lists. The deny list wins."""
    if allowed.is_empty() and denied.is_empty():
        return words
    reason = (
        pl.when(is_among(WORD, denied))
        .then(because(grades.DENIED))
        .when(is_among(WORD, allowed))
        .then(grades.unless_unfit_for_games())
        .otherwise(REASON)
    )
    return words.with_columns(reason=reason)


def with_grades(words: pl.DataFrame, rude: RudeWords) -> pl.DataFrame:
    graded = words.with_columns(valid=IS_VALID, playable=IS_PLAYABLE)
    return graded.with_columns(rude=rude.marks())
