"""The corpus as the clue solver reads it: a length at a time, and each length once."""

from collections.abc import Iterable, Sequence

import polars as pl

from anagramadas.clues.solver.scoring import Weights, word_points
from anagramadas.clues.solver.standing import with_standing
from anagramadas.corpus.store import Corpus, kept_in_memory
from anagramadas.corpus.words import WordsByLength, lengths_in
from anagramadas.letters.signatures import SIGNATURE

WORD_COLUMNS = ("word", "folded", "lemma", "valid", "playable", "per_million", "length", *SIGNATURE)
TIE_BREAK = 1e-10


@kept_in_memory
def _has_rates(corpus: Corpus) -> bool:
    rates = (corpus.words([length], ["per_million"]) for length in lengths_in(corpus))
    return any(some["per_million"].count() for some in rates)


def _plain(corpus: Corpus, length: Iterable[int], columns: Sequence[str]) -> pl.DataFrame:
    return corpus.words(length, columns).with_row_index("place")


def _scored(corpus: Corpus, length: Iterable[int], weights: Weights) -> pl.DataFrame:
    vocabulary = Vocabulary(corpus, weights)
    return vocabulary.with_points(vocabulary.words(length))


class Vocabulary:
    """A word's points never depend on which others were read, so batches don't change results.

    `words` gives those of some lengths, each with its `place` among those of its length. `scored`
    gives them with their points.
    """

    def __init__(self, corpus: Corpus, weights: Weights) -> None:
        self.weights = weights
        self.words = WordsByLength(corpus, WORD_COLUMNS, load=_plain).of
        self.scored = WordsByLength(corpus, weights, load=_scored).of
        self._has_rates = _has_rates(corpus)

    def with_points(self, words: pl.DataFrame) -> pl.DataFrame:
        """Add the words' standing and their own `points`."""
        # The corpus's earlier word wins a tie, so that every clue's best belongs to one best day.
        points = word_points(self.weights) - pl.col("place") * TIE_BREAK
        return with_standing(words.lazy(), self._has_rates).with_columns(points=points).collect()

    def commonest(self, lengths: Iterable[int], count: int) -> pl.DataFrame:
        """Return so many valid words of each of these lengths, with their points."""
        return self.with_points(self.words(lengths).filter(pl.col("place") < count, "valid"))
