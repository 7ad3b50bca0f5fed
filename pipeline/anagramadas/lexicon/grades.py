"""The grades of a word. All follow from its `reason`, which is null for a playable word."""

import polars as pl

PRONOUN = "pronoun"
ABBREVIATION = "abbreviation"
DIMINUTIVE = "diminutive"
SUPERLATIVE = "superlative"
FOREIGN = "foreign"
UNCONFIRMED = "unconfirmed"
NAME = "name"
DENIED = "denied"
UNKNOWN = "unknown"
VALID_REASONS = (PRONOUN, ABBREVIATION, DIMINUTIVE, SUPERLATIVE, FOREIGN, UNCONFIRMED)

# Raised when the default Spanish lexicon gains enough words to be worth a rebuild
LEXICON_EDITION = 2

WORD = pl.col("word")
LEMMA = pl.col("lemma")
REASON = pl.col("reason")
IS_PLAYABLE = REASON.is_null()
IS_VALID = REASON.is_null() | REASON.is_in(VALID_REASONS)
LOWER_CASE_WORD = "^[a-záéíóúüñ]+$"
INFINITIVE = "[aeií]r(se)?$"
IS_NAME = LEMMA.str.to_lowercase() != LEMMA
HAS_A_VOWEL = WORD.str.contains("[aeiouáéíóúy]")


def because(reason: str | None) -> pl.Expr:
    return pl.lit(reason, pl.String)


def at_best(reason: str) -> pl.Expr:
    """Give a derived word this reason if its base is valid, and otherwise its base's reason."""
    return pl.when(IS_VALID).then(because(reason)).otherwise(REASON)


def unless_unfit_for_games() -> pl.Expr:
    """Give a trusted word's reason: null, unless it is a single letter or has punctuation."""
    is_unfit = (WORD.str.len_chars() < 2) | WORD.str.contains(r"\PL")
    return pl.when(is_unfit).then(because(ABBREVIATION))


def graded(words: pl.DataFrame, reason: pl.Expr | str | None) -> pl.DataFrame:
    """Return `word, lemma, reason`."""
    reason = reason if isinstance(reason, pl.Expr) else because(reason)
    return words.with_columns(reason=reason).select("word", "lemma", "reason")
