"""The corpus as the clue solver reads it: a length at a time, and each length once."""

from collections.abc import Iterable
from functools import cached_property

import polars as pl

from anagramadas.clues.signals import Weights, word_points
from anagramadas.clues.standing import with_standing
from anagramadas.corpus.store import Corpus
from anagramadas.letters.signatures import SIGNATURE

WORD_COLUMNS = ["word", "folded", "lemma", "valid", "playable", "per_million", "length", *SIGNATURE]
TIE_BREAK = 1e-10


class Vocabulary:
    """A word's points never depend on which others were read, so batches don't change results."""

    def __init__(self, corpus: Corpus, weights: Weights) -> None:
        self.weights = weights
        self._lengths = sorted(map(int, corpus.manifest["partitions"]))
        self._corpus = corpus
        self._plain: dict[int, pl.DataFrame] = {}
        self._scored: dict[int, pl.DataFrame] = {}
        self._no_words = corpus.words([], WORD_COLUMNS).with_row_index("place")

    @cached_property
    def _has_rates(self) -> bool:
        rates = (self._corpus.words([length], ["per_million"]) for length in self._lengths)
        return any(some["per_million"].count() for some in rates)

    def _present(self, lengths: Iterable[int]) -> list[int]:
        return sorted(set(lengths).intersection(self._lengths))

    def words(self, lengths: Iterable[int]) -> pl.DataFrame:
        """Return the words of these lengths, each with its `place` among those of its length."""
        wanted = self._present(lengths)
        new = self._corpus.words(set(wanted) - self._plain.keys(), WORD_COLUMNS)
        start = 0
        for count, length in new["length"].rle().struct.unnest().iter_rows():
            self._plain[length] = new.slice(start, count).with_row_index("place")
            start += count
        return pl.concat([self._no_words, *(self._plain[length] for length in wanted)])

    def with_points(self, words: pl.DataFrame) -> pl.DataFrame:
        """Add the words' standing and their own `points`."""
        # The corpus's earlier word wins a tie, so that every clue's best belongs to one best day.
        points = word_points(self.weights) - pl.col("place") * TIE_BREAK
        return with_standing(words.lazy(), self._has_rates).with_columns(points=points).collect()

    def commonest(self, lengths: Iterable[int], count: int) -> pl.DataFrame:
        """Return so many valid words of each of these lengths, with their points."""
        return self.with_points(self.words(lengths).filter(pl.col("place") < count, "valid"))

    def scored(self, lengths: Iterable[int]) -> pl.DataFrame:
        """Return the words of these lengths, with their points."""
        wanted = self._present(lengths)
        for length in set(wanted) - self._scored.keys():
            self._scored[length] = self.with_points(self.words([length]))
        if not wanted:
            return self.with_points(self._no_words)
        return pl.concat(self._scored[length] for length in wanted)
