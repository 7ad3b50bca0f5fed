"""The words that fit in one text, grouped into classes of words that share their letters."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from anagramadas.letters.folding import ALPHABET
from anagramadas.letters.signatures import SIGNATURE, count_at, fits_in

Ints = NDArray[np.int64]
NO_LIMIT = 2**56
PHRASES_PER_BATCH = 250_000
UNSEEN_PER_MILLION = 0.001
TENFOLD = 10**9
"""The cost of being ten times rarer."""


def word_cost() -> pl.Expr:
    """Return -log of each word's frequency as an integer. Rows must be commonest first."""
    per_million = pl.col("per_million").fill_null(0).clip(UNSEEN_PER_MILLION, 1e6)
    rarity = (6 - per_million.log10()) * TENFOLD
    # Adding the row's number means that no two words tie.
    return rarity.cast(pl.Int64) + pl.int_range(pl.len())


class _Partial(NamedTuple):
    """Rows of classes whose words are chosen up to `place`. The rest cost as their cheapest."""

    place: int
    classes: Ints
    words: Ints
    cost: Ints

    def rows(self, which: slice) -> "_Partial":
        return _Partial(self.place, self.classes[which], self.words[which], self.cost[which])


@dataclass(frozen=True, kw_only=True)
class Pool:
    """Letters are ordered rarest first. Classes are ordered by their rarest letter, their *lead*.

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

    @cached_property
    def costs(self) -> Ints:
        """Return the cost of each class's cheapest word."""
        return self.word_costs[self.first]

    def phrase_counts(self, sets: Ints) -> NDArray[np.float64]:
        """Count the phrases of each row of classes.

        A class of m words taken r times gives C(m + r - 1, r), built up a factor at a time.
        """
        ways = np.ones(len(sets))
        repeats = np.zeros(len(sets))
        for place in range(sets.shape[1]):
            is_repeat = sets[:, place] == sets[:, place - 1]
            repeats = np.where(is_repeat, repeats, 0) + 1
            ways = ways * (self.sizes[sets[:, place]] + repeats - 1) / repeats
        return ways

    def _choices(self, partial: _Partial) -> tuple[Ints, Ints]:
        """Return each row's first possible next word, and how many it may choose from."""
        here = partial.classes[:, partial.place]
        start = self.first[here]
        if partial.place:
            # The words of a repeated class never go backwards, so each set of words comes once.
            is_repeat = here == partial.classes[:, partial.place - 1]
            start = np.where(is_repeat, partial.words[:, partial.place - 1], start)
        return start, self.first[here] + self.sizes[here] - start

    def _choose(self, partial: _Partial, start: Ints, choices: Ints, bound: int) -> _Partial:
        """Repeat each row once for each choice of its next word that keeps within the bound."""
        rows = np.repeat(np.arange(len(choices)), choices)
        first_copy = np.cumsum(choices) - choices
        chosen = start[rows] + np.arange(len(rows)) - first_copy[rows]
        cheapest = self.costs[partial.classes[rows, partial.place]]
        cost = partial.cost[rows] + self.word_costs[chosen] - cheapest
        affordable = cost <= bound
        rows = rows[affordable]
        words = partial.words[rows]
        words[:, partial.place] = chosen[affordable]
        return _Partial(partial.place + 1, partial.classes[rows], words, cost[affordable])

    def expand(self, sets: Ints, bound: int = NO_LIMIT) -> Iterator[tuple[Ints, Ints]]:
        """Turn rows of classes into rows of words with their costs, in bounded batches."""
        stack = [_Partial(0, sets, sets.copy(), self.costs[sets].sum(axis=1))]
        while stack:
            partial = stack.pop()
            if partial.place == sets.shape[1]:
                yield partial.words, partial.cost
                continue
            start, choices = self._choices(partial)
            taken = max(1, int(np.searchsorted(np.cumsum(choices), PHRASES_PER_BATCH)))
            if taken < len(choices):
                stack.append(partial.rows(slice(taken, None)))
            longer = self._choose(partial, start[:taken], choices[:taken], bound)
            if len(longer.cost):
                stack.append(longer)

    def write(self, words: Ints) -> pl.Series:
        """Write rows of words as phrases."""
        places = np.sort(self.word_places[words], axis=1)
        columns = [self.spellings.gather(column) for column in places.T]
        return pl.select(phrase=pl.concat_str(columns, separator=" ")).to_series()


def _flattened(lists: pl.Series) -> Ints:
    return lists.explode().drop_nulls().to_numpy()


def pool_for(letters: str, words: pl.DataFrame) -> Pool:
    """Gather the `words` that fit in folded letters. They come cheapest first, with `cost`."""
    fitting = words.lazy().filter(pl.col("length") <= len(letters), fits_in(letters)).collect()
    place = pl.struct(-pl.col("length"), "word").rank("ordinal").cast(pl.Int64) - 1
    placed = fitting.with_columns(place=place)
    classes = placed.group_by(SIGNATURE, maintain_order=True).agg("cost", "place")

    distinct = sorted(set(letters))
    available = np.array([letters.count(letter) for letter in distinct])
    letter_counts = [count_at(ALPHABET.index(letter)).alias(letter) for letter in distinct]
    counts = classes.select(letter_counts).to_numpy().astype(np.int64)
    rarest_first = np.argsort((counts > 0).sum(axis=0), kind="stable")
    counts = counts[:, rarest_first]

    leads = (counts > 0).argmax(axis=1)
    by_lead = np.argsort(leads, kind="stable")
    classes = classes[by_lead]
    sizes = classes["cost"].list.len().to_numpy().astype(np.int64)
    return Pool(
        available=available[rarest_first],
        counts=counts[by_lead],
        leads=leads[by_lead],
        first=np.cumsum(sizes) - sizes,
        sizes=sizes,
        word_costs=_flattened(classes["cost"]),
        word_places=_flattened(classes["place"]),
        spellings=placed.sort("place")["word"],
    )
