"""The words that fit in one text, grouped into classes that share their letters."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from anagramadas.letters.folding import ALPHABET
from anagramadas.letters.signatures import SIGNATURE, count_at, fits_in

Ints = NDArray[np.int64]
NO_LIMIT = 2**56
PHRASES_A_BATCH = 250_000
UNSEEN_PER_MILLION = 0.001


def word_cost() -> pl.Expr:
    """Return -log of a word's frequency in billionths, plus its place so that no two tie. Rows must be best first."""
    rarity = 6 - pl.col("per_million").fill_null(0).clip(UNSEEN_PER_MILLION, 1e6).log10()
    return (rarity * 1e9).cast(pl.Int64) + pl.int_range(pl.len())


@dataclass(frozen=True)
class Pool:
    """Letters are ordered rarest first, and classes by their rarest letter (their *lead*) and then by cost.

    Class c has the words `first[c]` to `first[c] + sizes[c] - 1`, cheapest first.
    """

    available: Ints  # The text's count of each letter
    counts: Ints  # counts[class, letter]
    leads: Ints
    first: Ints
    sizes: Ints
    word_costs: Ints
    word_places: Ints  # Where each word stands in `spellings`
    spellings: pl.Series  # Longest first: the order of words in a phrase

    @property
    def costs(self) -> Ints:
        return self.word_costs[self.first]

    def weights(self, sets: Ints) -> NDArray[np.float64]:
        """Count the phrases of each row of classes. A class of m words taken r times gives C(m + r - 1, r)."""
        ways, repeats = np.ones(len(sets)), np.zeros(len(sets))
        for place in range(sets.shape[1]):
            repeats = np.where(sets[:, place] == sets[:, place - 1], repeats, 0) + 1
            ways = ways * (self.sizes[sets[:, place]] + repeats - 1) / repeats
        return ways

    def expand(self, sets: Ints, bound: int = NO_LIMIT) -> Iterator[tuple[Ints, Ints]]:
        """Turn rows of classes into rows of words with their costs, in bounded batches, up to a cost."""
        costs = self.costs
        stack = [(0, sets, sets.copy(), costs[sets].sum(axis=1))]
        while stack:
            place, classes, words, cost = stack.pop()
            if place == sets.shape[1]:
                yield words, cost
                continue
            here = classes[:, place]
            # Words of a repeated class never go backwards, so each set of words comes once.
            start = np.where(
                (here == classes[:, place - 1]) & (place > 0), words[:, place - 1], self.first[here]
            )
            options = self.first[here] + self.sizes[here] - start
            taken = max(1, int(np.searchsorted(np.cumsum(options), PHRASES_A_BATCH)))
            if taken < len(here):
                stack.append((place, classes[taken:], words[taken:], cost[taken:]))
            rows = np.repeat(np.arange(len(here[:taken])), options[:taken])
            chosen = start[rows] + np.arange(len(rows)) - (np.cumsum(options) - options)[rows]
            cost = cost[rows] + self.word_costs[chosen] - costs[here[rows]]
            rows, chosen, cost = (column[cost <= bound] for column in (rows, chosen, cost))
            if len(rows):
                words = words[rows]
                words[:, place] = chosen
                stack.append((place + 1, classes[rows], words, cost))

    def write(self, words: Ints) -> pl.Series:
        """Write rows of words as phrases."""
        columns = np.sort(self.word_places[words], axis=1).T
        return pl.select(
            phrase=pl.concat_str([self.spellings.gather(c) for c in columns], separator=" ")
        ).to_series()


def pool_for(letters: str, words: pl.DataFrame) -> Pool:
    """Gather the `words` (with `word`, `length`, `cost` and signatures, cheapest first) that fit in folded letters."""
    fitting = words.lazy().filter(pl.col("length") <= len(letters), fits_in(letters)).collect()
    place = pl.struct(-pl.col("length"), "word").rank("ordinal").cast(pl.Int64) - 1
    classes = (
        fitting.with_columns(place=place)
        .group_by(SIGNATURE, maintain_order=True)
        .agg("cost", "place")
    )
    distinct = sorted(set(letters))
    counts = (
        classes.select(count_at(ALPHABET.index(c)).alias(c) for c in distinct)
        .to_numpy()
        .astype(np.int64)
    )
    by_rarity = np.argsort((counts > 0).sum(axis=0), kind="stable")
    counts = counts[:, by_rarity]
    leads = (counts > 0).argmax(axis=1)
    order = np.argsort(leads, kind="stable")
    classes = classes[order]
    sizes = classes["cost"].list.len().to_numpy().astype(np.int64)
    costs, places = (classes[name].explode().drop_nulls().to_numpy() for name in ("cost", "place"))
    available = np.array([letters.count(letter) for letter in distinct])[by_rarity]
    spellings = fitting.sort("length", "word", descending=[True, False])["word"]
    return Pool(
        available,
        counts[order],
        leads[order],
        np.cumsum(sizes) - sizes,
        sizes,
        costs,
        places,
        spellings,
    )
