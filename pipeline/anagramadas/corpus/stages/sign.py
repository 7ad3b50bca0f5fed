"""Stage 4, sign: add each word's signature and length, and put the words in their stored order."""

import polars as pl

from anagramadas.corpus.store import WORDS, best_first
from anagramadas.letters.signatures import signature


def sign(words: pl.DataFrame) -> pl.DataFrame:
    """Return the corpus's columns, best word first."""
    folded = pl.col("folded")
    signed = words.lazy().with_columns(*signature(folded), length=folded.str.len_chars())
    return best_first(signed.select(*WORDS).cast(WORDS).collect())
