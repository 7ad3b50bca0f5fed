"""One-word anagrams: a join on the signature."""

from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from anagramadas.corpus.open import AnyCorpus, open_corpus
from anagramadas.corpus.store import Corpus
from anagramadas.letters.columns import sorted_letters
from anagramadas.letters.signatures import SIGNATURE, signature
from anagramadas.tables.batch import Batch, Table
from anagramadas.tables.queries import usable_queries

MATCH = pl.Schema({"word": pl.String, "valid": pl.Boolean, "per_million": pl.Float64})
ANAGRAMS = pl.Schema({"query": pl.String(), **MATCH})
FOLDED = pl.col("folded")


@dataclass(frozen=True, kw_only=True)
class AnagramOptions:
    corpus: AnyCorpus = None


def _matches(queries: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    # Joining row numbers and gathering the text afterwards takes half the time of carrying it.
    signed = queries.lazy().select(signature(FOLDED)).with_row_index("query")
    numbered = words.lazy().with_row_index("match")
    pairs = signed.join(numbered, on=SIGNATURE, maintain_order="left_right")
    query_rows, word_rows = pairs.select("query", "match").collect()
    texts = queries["query"].rechunk().gather(query_rows)
    return words.select(*MATCH)[word_rows].with_columns(texts)


def _stream(batch: Batch, corpus: Corpus) -> Iterator[pl.DataFrame]:
    columns = [*SIGNATURE, *MATCH]
    words = corpus.words([], columns)
    loaded: set[int] = set()
    for rows in batch:
        queries = usable_queries(rows, batch.problems)
        # Only the lengths that are asked for are read, which keeps one query quick.
        new_lengths = set(queries["folded"].str.len_chars().unique()) - loaded
        if new_lengths:
            words = pl.concat([words, corpus.words(new_lengths, columns)], rechunk=True)
            loaded |= new_lengths
        yield _matches(queries, words)


def find_anagrams(queries: Batch, options: AnagramOptions) -> Table:
    """Give the words with the same letters as each `query`, in the queries' order, best first."""
    return Table(ANAGRAMS, _stream(queries, open_corpus(options.corpus)))


def anagram_classes(options: AnagramOptions) -> Table:
    """Give every set of words that share their letters, largest first. `query` is the letters."""
    words = open_corpus(options.corpus).words(None, [*SIGNATURE, "folded", *MATCH])
    sized = words.with_columns(size=pl.len().over(SIGNATURE))
    shared = sized.lazy().filter(pl.col("size") > 1).with_columns(query=sorted_letters(FOLDED))
    ordered = shared.sort("size", "query", descending=[True, False], maintain_order=True)
    return Table(ANAGRAMS, [ordered.select(*ANAGRAMS).collect()])
