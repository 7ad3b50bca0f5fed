"""What kind of answer a corpus word would make, by its grade and its use."""

import polars as pl

from anagramadas.lexicon.grades import INFINITIVE, IS_NAME, LEMMA, WORD

COMMON_ZIPF = 3.0
"""Once in a million words."""
ZIPF = pl.col("zipf")
IS_ONLY_A_NAME = pl.col("is_name")
IS_CONJUGATED = pl.col("is_conjugated")
IS_UNLIKELY = pl.col("is_unlikely")
IS_JUNK = pl.col("is_junk")


def zipf() -> pl.Expr:
    """Return the Zipf frequency, log10 of a word's uses per billion; 0 if it has none."""
    return (pl.col("per_million").log10() + 3).fill_null(0).clip(0)


def is_conjugated() -> pl.Expr:
    is_plural_noun = WORD.str.starts_with(LEMMA + "es")  # lugares, from lugar
    is_verb = LEMMA.str.contains(INFINITIVE) & ~is_plural_noun
    is_infinitive_or_participle = WORD.str.contains("([aeií]r(se)?|[aií]d[oa]s?)$")
    return (is_verb & ~is_infinitive_or_participle).fill_null(False)


def with_standing(words: pl.LazyFrame, has_rates: bool) -> pl.LazyFrame:
    """Add each word's `zipf`, what it is, and the `doubt` that it raises by itself.

    An *unlikely* word is one that nobody uses, or a rare one that is a verb form or is not valid.
    *Junk* is rare, not valid and no name: mostly typos and foreign words. In a corpus without
    rates, no word is known to be rare.
    """
    is_name = ~pl.col("valid") & IS_NAME.fill_null(False)
    words = words.with_columns(
        zipf=zipf(), is_name=is_name, is_conjugated=is_conjugated() & ~is_name
    )
    is_unused = pl.col("per_million").is_null() & has_rates
    is_rare = (ZIPF < COMMON_ZIPF) & has_rates
    doubt = (
        pl.when(IS_ONLY_A_NAME)
        .then(pl.lit("name"))
        .when(~pl.col("valid"))
        .then(pl.lit("unlisted"))
        .when(is_rare & IS_CONJUGATED)
        .then(pl.lit("remote"))
        .when(is_unused)
        .then(pl.lit("unused"))
    )
    return words.with_columns(
        doubt=doubt,
        is_unlikely=is_rare & doubt.is_not_null(),
        is_junk=is_rare & ~pl.col("valid") & ~IS_ONLY_A_NAME,
    )


def as_shown() -> pl.Expr:
    """Spell a word, and a name with its capital."""
    name = pl.when(LEMMA.str.to_lowercase() == WORD).then(LEMMA).otherwise(WORD.str.to_titlecase())
    return pl.when(IS_ONLY_A_NAME).then(name).otherwise(WORD)
