"""Stage 3, tag: join in the lexicon to set `lemma`, `valid` and `playable`."""

import polars as pl

from anagramadas.lexicon.default import Lexicon

WORD = pl.col("word")
VALID = pl.col("valid")
PLAYABLE = pl.col("playable")
FIT_FOR_GAMES = (pl.col("folded").str.len_chars() > 1) & ~WORD.str.contains(r"\PL")


def tag(words: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    """Give each word the lexicon's entry. A word with none is not valid."""
    joined = words.lazy().join(lexicon.entries.lazy(), on="word", how="left", maintain_order="left")
    tagged = joined.collect(engine="in-memory")  # A third faster here than the streaming engine
    derived = lexicon.derived(tagged.filter(VALID.is_null())["word"])
    if derived.height:
        tagged = tagged.update(derived, on="word")
    return tagged.with_columns(VALID.fill_null(False), PLAYABLE.fill_null(False))


def accept_all(words: pl.DataFrame) -> pl.DataFrame:
    """Mark every word of a plain list as valid."""
    return words.with_columns(valid=True, playable=FIT_FOR_GAMES)


def overrule(words: pl.DataFrame, allowed: pl.Series, denied: pl.Series) -> pl.DataFrame:
    """Apply the user's own lists. The deny list wins."""
    if allowed.is_empty() and denied.is_empty():
        return words
    is_allowed = WORD.is_in(allowed.implode())
    is_denied = WORD.is_in(denied.implode())
    return words.with_columns(
        valid=(VALID | is_allowed) & ~is_denied,
        playable=(PLAYABLE | (is_allowed & FIT_FOR_GAMES)) & ~is_denied,
    )
