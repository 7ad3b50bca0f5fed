"""One-word anagrams: a join on the signature."""

from collections.abc import Iterable, Iterator

import polars as pl

from anagramadas.corpus.store import Corpus
from anagramadas.letters.signatures import SIGNATURE, signature
from anagramadas.tables.problems import Problems
from anagramadas.tables.queries import usable_queries

MATCH = pl.Schema({"word": pl.String, "valid": pl.Boolean, "per_million": pl.Float64})
ANAGRAMS = pl.Schema({"query": pl.String(), **MATCH})
FOLDED = pl.col("folded")


def anagrams(
    batches: Iterable[pl.DataFrame], corpus: Corpus, problems: Problems
) -> Iterator[pl.DataFrame]:
    """Yield the words with the same letters as each `query`, in the queries' order and best first."""
    words, loaded = corpus.words([], [*SIGNATURE, *MATCH]), set[int]()
    for rows in batches:
        queries = usable_queries(rows, problems)
        lengths = set(queries["folded"].str.len_chars().unique()) - loaded
        if lengths:
            words, loaded = (
                pl.concat([words, corpus.words(lengths, words.columns)], rechunk=True),
                loaded | lengths,
            )
        # Joining row numbers and gathering the text afterwards takes half the time of carrying it through.
        signed = queries.lazy().select(signature(FOLDED)).with_row_index("query")
        pairs = signed.join(
            words.lazy().with_row_index("match"), on=SIGNATURE, maintain_order="left_right"
        )
        query, match = pairs.select("query", "match").collect()
        yield words.select(*MATCH)[match].with_columns(queries["query"].rechunk().gather(query))


def classes(corpus: Corpus, min_words: int = 2) -> pl.DataFrame:
    """Return every set of words that share their letters, largest first. `query` is the letters, sorted."""
    words = corpus.words(None, [*SIGNATURE, "folded", *MATCH]).with_columns(
        size=pl.len().over(SIGNATURE)
    )
    letters = FOLDED.str.split("").list.sort().list.join("")
    shared = words.lazy().filter(pl.col("size") >= min_words).with_columns(query=letters)
    return (
        shared.sort("size", "query", descending=[True, False], maintain_order=True)
        .select(*ANAGRAMS)
        .collect()
    )
