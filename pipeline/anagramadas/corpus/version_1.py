"""Work out the columns that a corpus of release 1 lacks, from those that it has."""

import polars as pl

from anagramadas.lexicon import grades
from anagramadas.lexicon.grades import IS_NAME, LEMMA, WORD, because
from anagramadas.lexicon.rude import rude_words
from anagramadas.lexicon.spanish.pronouns import ANY_PRONOUN

NEEDED = ("word", "folded", "lemma", "valid", "playable")


def with_added_columns(words: pl.DataFrame, wanted: list[str], language: str) -> pl.DataFrame:
    """Add `reason` and `rude`, if wanted, to rows that have the NEEDED columns."""
    has_pronoun = LEMMA.str.contains(grades.INFINITIVE) & WORD.str.contains(ANY_PRONOUN)
    reason = (
        pl.when("playable")
        .then(because(None))
        .when(pl.col("valid") & has_pronoun)
        .then(because(grades.PRONOUN))
        .when("valid")
        .then(because(grades.ABBREVIATION))
        .when(IS_NAME)
        .then(because(grades.NAME))
        .otherwise(because(grades.UNKNOWN))
    )
    if "reason" in wanted:
        words = words.with_columns(reason=reason)
    if "rude" in wanted:
        words = words.with_columns(rude=rude_words(language).marks())
    return words
