"""The words that a job takes from a corpus."""

from collections.abc import Iterable, Sequence

import polars as pl

from anagramadas.corpus.store import Corpus, best_first


def commonest_first(words: pl.DataFrame) -> pl.DataFrame:
    return words.sort("per_million", descending=True, nulls_last=True, maintain_order=True)


class LoadedLengths:
    """A corpus's words, of which each length is read only once a batch asks for it."""

    def __init__(self, corpus: Corpus, columns: list[str]) -> None:
        self._corpus = corpus
        self._words = corpus.words([], columns)
        self._lengths: set[int] = set()

    def covering(self, lengths: pl.Series) -> pl.DataFrame:
        """Return the words of these lengths, and of any that were asked for before."""
        if new := set(lengths.unique()) - self._lengths:
            more = self._corpus.words(new, self._words.columns)
            self._words = pl.concat([self._words, more], rechunk=True)
            self._lengths |= new
        return self._words


def words_of(
    corpus: Corpus, lengths: Iterable[int] | None, columns: list[str], clean: bool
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
