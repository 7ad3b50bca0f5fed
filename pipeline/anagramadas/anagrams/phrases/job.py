"""The phrases of each query, or their number."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

import polars as pl

from anagramadas.anagrams.phrases import counting
from anagramadas.anagrams.phrases.pool import Pool, pool_for, word_cost
from anagramadas.anagrams.phrases.search import Search, TooBig, best
from anagramadas.base import limits
from anagramadas.base.errors import input_error
from anagramadas.base.messages import _, for_caller, named
from anagramadas.base.notices import warn
from anagramadas.base.validation import Positive, Words, comma_separated, whole
from anagramadas.corpus.words import WordOptions, WordsByLength, commonest_first, words_of
from anagramadas.letters.columns import is_among
from anagramadas.letters.folding import fold, require_letters, spell
from anagramadas.letters.signatures import SIGNATURE
from anagramadas.tables.batch import Batch, Table, usable_queries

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
    require_letters(option, words)
    return words


@dataclass(frozen=True, kw_only=True)
class PhraseOptions(WordOptions):
    limit: Annotated[int | None, whole(0, MAX_RANKED)] = 100
    max_words: Positive = None
    include: Annotated[Sequence[str], _words] = ()
    exclude: Annotated[Sequence[str], _words] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if both := set(map(fold, self.exclude)) & set(map(fold, self.include)):
            raise input_error(
                "{word!r} is in both {--include} and {--exclude}. Remove it from one.",
                word=min(both),
            )
        if self.words_left < 0:
            raise input_error(
                "{--include} has more words than {option}. Raise it.",
                option=named("max_words", self.max_words),
            )

    @property
    def words_left(self) -> int:
        """Return how many words a phrase may have beside the included ones."""
        return (self.max_words or limits.PHRASE_LETTERS) - len(self.include)


class _Query(NamedTuple):
    """It has no pool if the included words take every letter."""

    line: int
    text: str
    pool: Pool | None


def usable_words(options: PhraseOptions) -> pl.DataFrame:
    """Return the words that phrases may be made of, cheapest first."""
    shortest = options.min_length or 1
    longest = min(options.max_length or limits.PHRASE_LETTERS, limits.PHRASE_LETTERS)
    columns = ("word", "folded", "length", "valid", "per_million", *SIGNATURE)
    words = WordsByLength(options.opened_corpus, columns, options.audience, load=words_of)
    usable = words.of(range(shortest, longest + 1)).filter(
        pl.col("valid") | bool(options.all_forms),
        pl.col("per_million").fill_null(0) >= (options.min_frequency or 0),
        ~is_among(pl.col("folded"), [*map(fold, options.exclude)]),
    )
    ranked = commonest_first(usable.select("word", "length", "per_million", *SIGNATURE))
    return ranked.with_columns(cost=word_cost())


def _queries(batch: Batch, options: PhraseOptions) -> Iterator[_Query]:
    words = usable_words(options)
    if not options.words_left:
        words = words.clear()
    included = Counter(fold("".join(options.include)))
    for rows in batch:
        queries = usable_queries(rows, batch.problems, limits.PHRASE_LETTERS)
        for line, text, folded in queries.select("line", "query", "folded").iter_rows():
            letters = Counter(folded)
            if lacking := "".join((included - letters).elements()):
                cause = _(
                    "It lacks the letters {letters!r} of {--include}; change that.", letters=lacking
                )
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
        warn(
            "{text!r} has roughly {count:.0e} phrases, which will take long; you can narrow it "
            "with {--max-words}, {--min-length}, {--min-frequency} or {--include}.",
            text=text,
            count=estimate.phrases,
        )
    class_sets = Search(pool).sets(1, max_words)
    return (pool.write(words) for sets in class_sets for words, _ in pool.expand(sets))


def _best_phrases(pool: Pool, text: str, max_words: int, limit: int) -> list[pl.Series]:
    # One more than the limit shows whether the list is cut.
    found = [pool.write(words) for words in best(pool, max_words, limit + 1)]
    if sum(map(len, found)) > limit:
        warn(
            "{text!r}: the list is cut at the best {limit}. "
            "{no_limit} lists all, and {counter} counts them.",
            text=text,
            limit=limit,
            no_limit=named("limit", 0),
            counter=for_caller(command="--count", python="count_phrases"),
        )
    return [pl.concat(found).head(limit)] if found else []


def _phrases_of(query: _Query, options: PhraseOptions) -> Iterable[pl.Series]:
    start = " ".join(options.include)
    parts: Iterable[pl.Series]
    if query.pool is None:
        return [pl.Series([start])]
    if options.limit:
        parts = _best_phrases(query.pool, query.text, options.words_left, options.limit)
    else:
        parts = _every_phrase(query.pool, query.text, options.words_left)
    return (f"{start} " + part for part in parts) if start else parts


def _counts_of(query: _Query, options: PhraseOptions) -> Iterable[pl.Series]:
    count = 1 if query.pool is None else counting.count(query.pool, options.words_left)
    return [pl.Series([count])]


def _stream(batch: Batch, options: PhraseOptions, column: str) -> Iterator[pl.DataFrame]:
    """Yield each `query` beside its `phrase`s or its `count`."""
    results_of = _phrases_of if column == "phrase" else _counts_of
    for query in _queries(batch, options):
        try:
            parts = results_of(query, options)
        except TooBig:
            cause = _(
                "The search is too big to finish; "
                "narrow it with {--max-words}, {--min-length}, {--min-frequency} or {--include}."
            )
            batch.problems.add(query.line, query.text, cause)
            continue
        for part in parts:
            yield part.to_frame(column).with_columns(line=query.line, query=pl.lit(query.text))


def find_phrases(queries: Batch, options: PhraseOptions) -> Table:
    """Give the best `limit` phrases of each `query`; or with a limit of 0, all of them."""
    return queries.results(PHRASES, _stream(queries, options, "phrase"))


def count_phrases(queries: Batch, options: PhraseOptions) -> Table:
    """Give each `query` with its number of phrases."""
    return queries.results(COUNTS, _stream(queries, options, "count"))
