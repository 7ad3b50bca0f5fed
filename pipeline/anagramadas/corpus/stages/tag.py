"""Stage 3, tag: give each word its `lemma` and `reason`, and from those its grades."""

import polars as pl

from anagramadas.letters.columns import is_among
from anagramadas.lexicon.default import Lexicon
from anagramadas.lexicon.grades import (
    DENIED,
    IS_PLAYABLE,
    IS_VALID,
    REASON,
    UNKNOWN,
    WORD,
    because,
    unless_unfit_for_games,
)
from anagramadas.lexicon.rude import RudeWords

IS_LISTED = pl.col("is_listed")


def look_up(words: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    """Give each word the lexicon's entry. A word with none is unknown."""
    entries = lexicon.entries.lazy().with_columns(is_listed=True)
    joined = words.lazy().join(entries, on="word", how="left", maintain_order="left")
    tagged = joined.collect(engine="in-memory")  # A third faster here than the streaming engine
    derived = lexicon.derived(tagged.filter(IS_LISTED.is_null())["word"])
    tagged = tagged.with_columns(reason=pl.when(IS_LISTED).then(REASON).otherwise(because(UNKNOWN)))
    if derived.height:
        tagged = tagged.update(derived, on="word")
    return tagged.drop("is_listed")


def accept_all(words: pl.DataFrame) -> pl.DataFrame:
    """Mark every word of a plain list as valid."""
    return words.with_columns(reason=unless_unfit_for_games())


def overrule(words: pl.DataFrame, allowed: pl.Series, denied: pl.Series) -> pl.DataFrame:
    """Apply the user's own lists. The deny list wins."""
    if allowed.is_empty() and denied.is_empty():
        return words
    reason = (
        pl.when(is_among(WORD, denied))
        .then(because(DENIED))
        .when(is_among(WORD, allowed))
        .then(unless_unfit_for_games())
        .otherwise(REASON)
    )
    return words.with_columns(reason=reason)


def with_grades(words: pl.DataFrame, rude: RudeWords) -> pl.DataFrame:
    graded = words.lazy().with_columns(valid=IS_VALID, playable=IS_PLAYABLE)
    return graded.with_columns(rude=rude.marks()).collect()
