"""The words that a job takes from a corpus."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial

import polars as pl

from anagramadas.base.validation import Frequency, Positive
from anagramadas.corpus.audience import AUDIENCE_COLUMNS, Audience, AudienceOptions, suitable_for
from anagramadas.corpus.store import Corpus, Loader, best_first, kept_in_memory, read_each


@dataclass(frozen=True, kw_only=True)
class WordOptions(AudienceOptions):
    """The options with which a job chooses among the corpus's words."""

    min_length: Positive = None
    max_length: Positive = None
    min_frequency: Frequency = None
    all_forms: bool = False


def commonest_first(words: pl.DataFrame) -> pl.DataFrame:
    return words.sort("per_million", descending=True, nulls_last=True, maintain_order=True)


def lengths_in(corpus: Corpus) -> list[int]:
    return sorted(map(int, corpus.manifest["partitions"]))


@kept_in_memory
def _of_length(
    corpus: Corpus, load: Loader[..., pl.DataFrame], how: tuple[Hashable, ...], *length: int
) -> pl.DataFrame:
    """Return the words of one length, or with none given, an empty table."""
    return load(corpus, length, *how)


class WordsByLength:
    """A table of words, of which each length is loaded only once a batch asks for it.

    `load` takes the corpus, some lengths and `how`. The corpus keeps each length for later calls.
    This keeps them too, so that a job that outgrows the corpus's cache still loads each just once.
    """

    def __init__(
        self, corpus: Corpus, *how: Hashable, load: Loader[..., pl.DataFrame] = Corpus.words
    ) -> None:
        self._lengths = lengths_in(corpus)
        self._part = cache(partial(_of_length, corpus, load, how))

    def of(self, lengths: Iterable[int]) -> pl.DataFrame:
        """Return the words of these lengths, shortest first."""
        wanted = sorted(set(lengths).intersection(self._lengths))
        return read_each(self._part, wanted) if wanted else self._part()


def words_of(
    corpus: Corpus, lengths: Iterable[int] | None, columns: Sequence[str], audience: Audience
) -> pl.DataFrame:
    """Read the words that suit an audience."""
    if audience == Audience.ANYONE:
        return corpus.words(lengths, columns)
    words = corpus.words(lengths, [*columns, *AUDIENCE_COLUMNS])
    return suitable_for(audience, words, corpus).select(columns)


def game_words(
    corpus: Corpus,
    lengths: Iterable[int] | None,
    all_forms: bool,
    *,
    audience: Audience = Audience.ANYONE,
    more_columns: Sequence[str] = (),
) -> pl.DataFrame:
    """Return `word, folded, per_million` for racks and Boggle, best first.

    In a game *hablo* and *habló* are one word, which is shown in its best spelling.
    """
    shown = ["word", "folded", "per_million", *more_columns]
    words = words_of(corpus, lengths, [*shown, "valid", "playable"], audience)
    if not all_forms:
        words = words.filter("playable")
    return best_first(words).filter(pl.col("folded").is_first_distinct()).select(shown)
