"""The phrases of each query, or their number."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import polars as pl

from anagramadas.anagrams.phrases import counting, ranking
from anagramadas.anagrams.phrases.pool import Pool, pool_for, word_cost
from anagramadas.anagrams.phrases.search import Search, TooBig
from anagramadas.base import limits
from anagramadas.base.errors import InputError, quoted
from anagramadas.base.validation import (
    Words,
    comma_separated,
    either,
    named,
    require_int_or_none,
    require_lengths,
    require_number,
)
from anagramadas.corpus.open import AnyCorpus, open_corpus
from anagramadas.corpus.words import commonest_first, words_of
from anagramadas.letters.columns import is_among
from anagramadas.letters.folding import fold, require_letters, spell
from anagramadas.letters.signatures import SIGNATURE
from anagramadas.tables.batch import Batch, Table, usable_queries

log = logging.getLogger(__name__)

PHRASES = pl.Schema({"query": pl.String, "phrase": pl.String})
COUNTS = pl.Schema({"query": pl.String, "count": pl.Int64})
MAX_RANKED = 10_000_000
LONG_LISTING = 1e8
MAX_LISTED = 1e11
MAX_LISTING_STEPS = 1e14


def _words(option: str, value: Words) -> list[str]:
    """Split an option's value at commas and spaces."""
    pieces = [piece for text in comma_separated(option, value) for piece in text.split()]
    words = [spell(piece) for piece in pieces if fold(piece)]
    require_letters(named(option), words)
    return words


@dataclass(frozen=True, kw_only=True)
class PhraseOptions:
    limit: int = 100
    max_words: int | None = None
    min_length: int | None = None
    max_length: int | None = None
    min_frequency: float | None = None
    include: Words = ()
    exclude: Words = ()
    all_forms: bool = False
    clean: bool = False
    corpus: AnyCorpus = None

    def __post_init__(self) -> None:
        require_int_or_none("limit", self.limit, 0, MAX_RANKED)
        require_int_or_none("max_words", self.max_words, 1)
        require_lengths(self.min_length, self.max_length)
        require_number("min_frequency", self.min_frequency, 0)
        if both := self.excluded & set(map(fold, self.included)):
            raise InputError(
                f"{quoted(min(both))} is in both {named('include')} and {named('exclude')}. "
                "Remove it from one."
            )
        if self.words_left < 0:
            raise InputError(
                f"{named('include')} has more words than {named('max_words', self.max_words)}. "
                "Raise it."
            )

    @cached_property
    def included(self) -> list[str]:
        return _words("include", self.include)

    @cached_property
    def excluded(self) -> set[str]:
        """Return the excluded words, folded."""
        return set(map(fold, _words("exclude", self.exclude)))

    @property
    def words_left(self) -> int:
        """Return how many words a phrase may have beside the included ones."""
        return (self.max_words or limits.PHRASE_LETTERS) - len(self.included)


class _Query(NamedTuple):
    """It has no pool if the included words take every letter."""

    line: int
    text: str
    pool: Pool | None


def _how_to_narrow() -> str:
    options = ", ".join(map(named, ("max_words", "min_length", "min_frequency")))
    return f"narrow it with {options} or {named('include')}"


def _too_big() -> str:
    return f"the search is too big to finish; {_how_to_narrow()}"


def usable_words(options: PhraseOptions) -> pl.DataFrame:
    """Return the words that phrases may be made of, cheapest first."""
    shortest = int(options.min_length or 1)
    longest = int(min(options.max_length or limits.PHRASE_LETTERS, limits.PHRASE_LETTERS))
    columns = ["word", "folded", "length", "valid", "per_million", *SIGNATURE]
    words = words_of(
        open_corpus(options.corpus), range(shortest, longest + 1), columns, options.clean
    )
    usable = words.filter(
        pl.col("valid") | bool(options.all_forms),
        pl.col("per_million").fill_null(0) >= (options.min_frequency or 0),
        ~is_among(pl.col("folded"), list(options.excluded)),
    )
    ranked = commonest_first(usable.select("word", "length", "per_million", *SIGNATURE))
    return ranked.with_columns(cost=word_cost())


def _queries(batch: Batch, options: PhraseOptions) -> Iterator[_Query]:
    words = usable_words(options)
    if not options.words_left:
        words = words.clear()
    included = Counter(fold("".join(options.included)))
    for rows in batch:
        queries = usable_queries(rows, batch.problems, limits.PHRASE_LETTERS)
        for line, text, folded in queries.select("line", "query", "folded").iter_rows():
            letters = Counter(folded)
            if lacking := "".join((included - letters).elements()):
                cause = f"it lacks the letters {lacking!r} of {named('include')}; change that"
                batch.problems.add(line, text, cause)
                continue
            left = "".join((letters - included).elements())
            yield _Query(line, text, pool_for(left, words) if left else None)


def _every_phrase(pool: Pool, text: str, max_words: int) -> Iterator[pl.Series]:
    """Stream all the phrases, in no set order. Raises TooBig at once."""
    estimate = Search(pool).estimate(max_words)
    if estimate.phrases > MAX_LISTED or estimate.steps > MAX_LISTING_STEPS:
        raise TooBig
    if estimate.phrases > LONG_LISTING:
        notice = "%s has roughly %.0e phrases, which will take long; you can %s."
        log.warning(notice, quoted(text), estimate.phrases, _how_to_narrow())
    class_sets = Search(pool).sets(1, max_words)
    return (pool.write(words) for sets in class_sets for words, _ in pool.expand(sets))


def _best_phrases(pool: Pool, text: str, max_words: int, limit: int) -> list[pl.Series]:
    # One more than the limit shows whether the list is cut.
    found = [pool.write(words) for words in ranking.best(pool, max_words, limit + 1)]
    if sum(map(len, found)) > limit:
        notice = "%s: the list is cut at the best %d. %s lists all, and %s counts them."
        counter = either(command="--count", python="count_phrases")
        log.warning(notice, quoted(text), limit, named("limit", 0), counter)
    return [pl.concat(found).head(limit)] if found else []


def _phrases_of(query: _Query, options: PhraseOptions) -> Iterable[pl.Series]:
    start = " ".join(options.included)
    parts: Iterable[pl.Series]
    if query.pool is None:
        return [pl.Series([start])]
    if options.limit:
        parts = _best_phrases(query.pool, query.text, options.words_left, options.limit)
    else:
        parts = _every_phrase(query.pool, query.text, options.words_left)
    return (f"{start} " + part for part in parts) if start else parts


def _stream_phrases(batch: Batch, options: PhraseOptions) -> Iterator[pl.DataFrame]:
    for query in _queries(batch, options):
        try:
            parts = _phrases_of(query, options)
        except TooBig:
            batch.problems.add(query.line, query.text, _too_big())
            continue
        for part in parts:
            yield part.to_frame("phrase").with_columns(query=pl.lit(query.text))


def _stream_counts(batch: Batch, options: PhraseOptions) -> Iterator[pl.DataFrame]:
    for query in _queries(batch, options):
        try:
            count = 1 if query.pool is None else counting.count(query.pool, options.words_left)
        except TooBig:
            batch.problems.add(query.line, query.text, _too_big())
            continue
        yield pl.DataFrame({"query": [query.text], "count": [count]}, COUNTS)


def find_phrases(queries: Batch, options: PhraseOptions) -> Table:
    """Give the best `limit` phrases of each `query`; or with a limit of 0, all of them."""
    return Table(PHRASES, _stream_phrases(queries, options))


def count_phrases(queries: Batch, options: PhraseOptions) -> Table:
    """Give each `query` with its number of phrases."""
    return Table(COUNTS, _stream_counts(queries, options))
