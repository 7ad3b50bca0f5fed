"""Stage 3, tag: join in the lexicon to set `lemma`, `valid` and `playable`."""

import polars as pl

from anagramadas.lexicon import mending
from anagramadas.lexicon.entries import Lexicon

WORD, VALID, PLAYABLE = pl.col("word"), pl.col("valid"), pl.col("playable")
FIT_FOR_GAMES = (pl.col("folded").str.len_chars() > 1) & ~WORD.str.contains(r"\PL")


def tag(words: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    """Let the lexicon judge each word."""
    joined = words.lazy().join(lexicon.entries.lazy(), on="word", how="left", maintain_order="left")
    tagged = joined.collect(engine="in-memory")  # A third faster here than the streaming engine
    if lexicon.hosts is not None:
        made = mending.derived(
            tagged.filter(VALID.is_null())["word"], lexicon.entries, lexicon.hosts
        )
        if made.height:
            tagged = tagged.update(made, on="word")
    return tagged.with_columns(VALID.fill_null(False), PLAYABLE.fill_null(False))


def accept_all(words: pl.DataFrame) -> pl.DataFrame:
    """Take a plain word list at its word."""
    return words.with_columns(valid=True, playable=FIT_FOR_GAMES)


def overrule(words: pl.DataFrame, allowed: pl.Series, denied: pl.Series) -> pl.DataFrame:
    """Apply the user's own lists, of which the deny list has the last word."""
    allow, deny = WORD.is_in(allowed.implode()), WORD.is_in(denied.implode())
    return words.with_columns(
        valid=(VALID | allow) & ~deny, playable=(PLAYABLE | (allow & FIT_FOR_GAMES)) & ~deny
    )
