"""Stage 4, sign: add each word's signature, and put the words in their stored order."""

from collections.abc import Iterator

import polars as pl

from anagramadas.corpus.store import WORDS, best_first
from anagramadas.letters.signatures import signatures_of_length

STORED = [name for name in WORDS if name != "length"]  # The length is in a partition's name.


def signed_by_length(words: pl.DataFrame) -> Iterator[tuple[int, pl.DataFrame]]:
    """Yield the words of each length, best first. This way no list is held twice."""
    keys = words.select("valid", "per_million", length=pl.col("folded").str.len_chars())
    by_length = keys.with_row_index("row").partition_by("length", as_dict=True)
    words = words.select(name for name in STORED if name in words.columns)
    for (length,) in sorted(by_length):
        own = words[best_first(by_length.pop((length,)))["row"]]
        yield length, own.with_columns(signatures_of_length(own["folded"], length)).select(STORED)
