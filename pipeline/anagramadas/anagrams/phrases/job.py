"""The phrases of each query, or their number."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import polars as pl

from anagramadas import limits
from anagramadas.anagrams.phrases import counting, ranking
from anagramadas.anagrams.phrases.pool import Pool, pool_for, word_cost
from anagramadas.anagrams.phrases.search import Search, TooBig
from anagramadas.corpus.store import Corpus
from anagramadas.errors import InputError, quoted, require_between, require_lengths
from anagramadas.letters.folding import STRAY_FIX, fold, spell, stray
from anagramadas.letters.signatures import SIGNATURE
from anagramadas.tables.problems import Problems
from anagramadas.tables.queries import usable_queries

log = logging.getLogger(__name__)

PHRASES = pl.Schema({"query": pl.String, "phrase": pl.String})
COUNTS = pl.Schema({"query": pl.String, "count": pl.Int64})
MOST_RANKED = 10_000_000
LONG_LISTING, MOST_LISTED, MOST_LISTING_STEPS = 1e8, 1e11, 1e14
NARROW = "narrow it with --max-words, --min-length, --min-frequency or --include"


@dataclass(frozen=True)
class Options:
    max_words: int | None = None
    min_length: int | None = None
    max_length: int | None = None
    min_frequency: float | None = None
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    all_forms: bool = False

    def __post_init__(self) -> None:
        require_between("--max-words", self.max_words, 1)
        require_lengths(self.min_length, self.max_length)
        require_between("--min-frequency", self.min_frequency, 0)
        for word in (*self.include, *self.exclude):
            if odd := stray(fold(word)):
                raise InputError(f"In the word {quoted(word)}, {odd!r} {STRAY_FIX}.")
        if both := set(map(fold, self.included)) & set(map(fold, _words(self.exclude))):
            raise InputError(
                f"{quoted(min(both))} is in both --include and --exclude. Remove it from one."
            )
        if self.words_left < 0:
            raise InputError(
                f"--include has more words than --max-words {self.max_words}. Raise it."
            )

    @property
    def included(self) -> list[str]:
        return _words(self.include)

    @property
    def words_left(self) -> int:
        return (self.max_words or limits.PHRASE_LETTERS) - len(self.included)


def _words(values: Iterable[str]) -> list[str]:
    return [
        spell(word) for value in values for word in value.replace(",", " ").split() if fold(word)
    ]


def _usable_words(corpus: Corpus, options: Options) -> pl.DataFrame:
    lengths = range(
        options.min_length or 1, min(options.max_length or 99, limits.PHRASE_LETTERS) + 1
    )
    words = corpus.words(
        lengths, ["word", "folded", "length", "valid", "per_million", *SIGNATURE]
    ).lazy()
    words = words.filter(
        pl.col("valid") | options.all_forms,
        pl.col("per_million").fill_null(0) >= (options.min_frequency or 0),
        ~pl.col("folded").is_in(
            pl.Series([fold(word) for word in _words(options.exclude)], dtype=pl.String).implode()
        ),
    )
    ranked = words.sort("per_million", descending=True, nulls_last=True, maintain_order=True)
    return ranked.select("word", "length", *SIGNATURE, cost=word_cost()).collect()


def _pools(
    batches: Iterable[pl.DataFrame], corpus: Corpus, options: Options, problems: Problems
) -> Iterator[tuple[int, str, Pool | None]]:
    """Yield each usable query's line, text and pool. It has no pool if --include takes every letter."""
    words, included = _usable_words(corpus, options), Counter(fold("".join(options.included)))
    for rows in batches:
        queries = usable_queries(rows, problems, limits.PHRASE_LETTERS)
        for line, query, folded in queries.select("line", "query", "folded").iter_rows():
            if short := included - Counter(folded):
                problems.add(
                    line,
                    query,
                    f"it lacks the letters {''.join(short.elements())!r} of --include; change that",
                )
                continue
            left = "".join((Counter(folded) - included).elements())
            yield (
                line,
                query,
                pool_for(left, words if options.words_left else words.clear()) if left else None,
            )


def _all(pool: Pool, query: str, most_words: int) -> Iterator[pl.Series]:
    phrases, steps = Search(pool).estimate(most_words)
    if phrases > MOST_LISTED or steps > MOST_LISTING_STEPS:
        raise TooBig
    if phrases > LONG_LISTING:
        log.warning(
            "%s has roughly %.0e phrases, which will take long; you can %s.",
            quoted(query),
            phrases,
            NARROW,
        )
    return (
        pool.write(words)
        for sets in Search(pool).sets(1, most_words)
        for words, _ in pool.expand(sets)
    )


def _best(pool: Pool, query: str, most_words: int, limit: int) -> list[pl.Series]:
    found = [pool.write(words) for words in ranking.best(pool, most_words, limit + 1)]
    if sum(map(len, found)) > limit:
        log.warning(
            "%s: the list is cut at the best %d. --limit 0 lists all, and --count counts them.",
            quoted(query),
            limit,
        )
    return [pl.concat(found).head(limit)] if found else []


def phrases(
    batches: Iterable[pl.DataFrame],
    corpus: Corpus,
    options: Options,
    limit: int,
    problems: Problems,
) -> Iterator[pl.DataFrame]:
    """Yield the best `limit` phrases of each `query`; or with a limit of 0, all of them in no set order."""
    require_between("--limit", limit, 0, MOST_RANKED)
    start = " ".join(options.included)
    for line, query, pool in _pools(batches, corpus, options, problems):
        if pool is None:
            yield pl.DataFrame({"query": [query], "phrase": [start]})
            continue
        try:
            parts = (
                _best(pool, query, options.words_left, limit)
                if limit
                else _all(pool, query, options.words_left)
            )
        except TooBig:
            problems.add(line, query, f"the search is too big to finish; {NARROW}")
            continue
        for part in parts:
            yield part.to_frame().select(
                query=pl.lit(query), phrase=f"{start} " + pl.col("phrase") if start else "phrase"
            )


def counts(
    batches: Iterable[pl.DataFrame], corpus: Corpus, options: Options, problems: Problems
) -> Iterator[pl.DataFrame]:
    """Yield each `query` with its number of phrases."""
    for line, query, pool in _pools(batches, corpus, options, problems):
        try:
            found = 1 if pool is None else counting.count(pool, options.words_left)
            yield pl.DataFrame({"query": [query], "count": [found]}, COUNTS)
        except TooBig:
            problems.add(line, query, f"the search is too big to finish; {NARROW}")
