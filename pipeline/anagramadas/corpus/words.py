"""The words that a job takes from a corpus."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cache, partial

import polars as pl

from anagramadas.corpus.store import Corpus, Loader, best_first, kept_in_memory, read_each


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
    corpus: Corpus, lengths: Iterable[int] | None, columns: Sequence[str], clean: bool
) -> pl.DataFrame:
    """Read words. With `clean`, none is rude, or differs from a rude one only in accents."""
    if not clean:
        return corpus.words(lengths, columns)
    words = corpus.words(lengths, [*columns, "folded", "rude"])
    polite = words.join(words.filter("rude"), on="folded", how="anti", maintain_order="left")
    return polite.select(columns)


def game_words(
    corpus: Corpus,
    lengths: Iterable[int] | None,
    all_forms: bool,
    *,
    clean: bool = False,
    more_columns: Sequence[str] = (),
) -> pl.DataFrame:
    """Return `word, folded, per_million` for racks and Boggle, best first.

    In a game *hablo* and *habló* are one word, which is shown in its best spelling.
    """
    shown = ["word", "folded", "per_million", *more_columns]
    words = words_of(corpus, lengths, [*shown, "valid", "playable"], clean)
    if not all_forms:
        words = words.filter("playable")
    return best_first(words).filter(pl.col("folded").is_first_distinct()).select(shown)
