"""One-word anagrams: a join on the signature."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import Annotated

import polars as pl

from anagramadas.base import limits
from anagramadas.base.messages import named
from anagramadas.base.notices import warn
from anagramadas.base.validation import whole
from anagramadas.corpus.open import CorpusOptions
from anagramadas.corpus.store import Corpus
from anagramadas.corpus.words import WordsByLength
from anagramadas.letters.columns import sorted_letters
from anagramadas.letters.folding import ALPHABET
from anagramadas.letters.signatures import SIGNATURE, halves, plus, signature
from anagramadas.tables.batch import Batch, Table, usable_queries

MATCH = pl.Schema({"word": pl.String, "valid": pl.Boolean, "per_million": pl.Float64})
ANAGRAMS = pl.Schema({"query": pl.String(), **MATCH})
WITH_BLANKS = pl.Schema({**ANAGRAMS, "blanks": pl.String()})
TRIES_PER_BATCH = 4_000_000
FOLDED = pl.col("folded")


@dataclass(frozen=True, kw_only=True)
class AnagramOptions(CorpusOptions):
    blanks: Annotated[int | None, whole(0, limits.ANAGRAM_BLANKS)] = None


def _matches(queries: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    # Joining row numbers and gathering the text afterwards takes half the time of carrying it.
    signed = queries.lazy().select(signature(FOLDED)).with_row_index("query")
    numbered = words.lazy().with_row_index("match")
    pairs = signed.join(numbered, on=SIGNATURE, maintain_order="left_right")
    query_rows, word_rows = pairs.select("query", "match").collect()
    asked = queries.select("line", "query").rechunk()[query_rows]
    return words.select(*MATCH)[word_rows].with_columns(asked)


def _matches_with_blanks(
    queries: pl.DataFrame, words: pl.DataFrame, blanks: int
) -> Iterator[pl.DataFrame]:
    """Try each query with every choice of that many more letters."""
    choices = map("".join, combinations_with_replacement(ALPHABET, blanks))
    extras = pl.DataFrame({"blanks": list(choices)}).with_columns(signature(pl.col("blanks")))
    numbered = words.lazy().select(SIGNATURE).with_row_index("match")
    for some in queries.iter_slices(TRIES_PER_BATCH // extras.height):
        signed = some.lazy().select(signature(FOLDED)).with_row_index("query")
        tries = signed.join(extras.lazy().drop("blanks").with_row_index("extra"), how="cross")
        longer = tries.select("query", "extra", *plus(halves(), halves("_right")))
        pairs = longer.join(numbered, on=SIGNATURE).sort("query", "match").collect()
        yield words.select(*MATCH)[pairs["match"]].with_columns(
            *some.select("line", "query")[pairs["query"]], extras["blanks"].gather(pairs["extra"])
        )


def _first_with_a_wildcard(queries: pl.DataFrame) -> str | None:
    """Find a query such as `cas?`. One that opens with ¿ is a question."""
    query = pl.col("query")
    marked = queries.lazy().filter(query.str.contains("?", literal=True)).select(query)
    suspects = marked.filter(~query.str.contains("¿", literal=True)).head(1).collect()
    return str(suspects.item()) if suspects.height else None


def _stream(batch: Batch, corpus: Corpus, blanks: int | None) -> Iterator[pl.DataFrame]:
    loaded = WordsByLength(corpus, (*SIGNATURE, *MATCH))
    may_warn = blanks is None
    for rows in batch:
        queries = usable_queries(rows, batch.problems)
        if may_warn and (query := _first_with_a_wildcard(queries)):
            warn(
                "In {query!r}, the ? is left out as punctuation. For any letter, give {option}.",
                query=query,
                option=named("blanks", 1),
            )
            may_warn = False
        words = loaded.of(queries["folded"].str.len_chars().unique() + (blanks or 0))
        if blanks is None:
            yield _matches(queries, words)
        else:
            yield from _matches_with_blanks(queries, words, blanks)


def find_anagrams(queries: Batch, options: AnagramOptions) -> Table:
    """Give the words with each `query`'s letters and `blanks` more, in order and best first."""
    schema = ANAGRAMS if options.blanks is None else WITH_BLANKS
    return queries.results(schema, _stream(queries, options.opened_corpus, options.blanks))


def anagram_classes(options: AnagramOptions) -> Table:
    """Give every set of words that share their letters, largest first. `query` is the letters."""
    words = options.opened_corpus.words(None, [*SIGNATURE, "folded", *MATCH])
    sized = words.with_columns(size=pl.len().over(SIGNATURE))
    shared = sized.lazy().filter(pl.col("size") > 1).with_columns(query=sorted_letters(FOLDED))
    ordered = shared.sort("size", "query", descending=[True, False], maintain_order=True)
    return Table(ANAGRAMS, [ordered.select(*ANAGRAMS).collect()])
