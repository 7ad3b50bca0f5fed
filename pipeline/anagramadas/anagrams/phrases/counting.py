"""Count phrases without listing them."""

from math import comb, prod

import numpy as np

from anagramadas.anagrams.phrases.pool import Pool
from anagramadas.anagrams.phrases.search import Search, TooBig

MOST_CELLS, MOST_ADDITIONS = 40_000_000, 3e9
MOST_STEPS = 3e10
EXACT_FLOATS, MOST_COUNTED = 2**53, 9e18


def _knapsack(pool: Pool, layers: int, dtype: type) -> int:
    """Fill in the ways to spell every sub-multiset of the text, a class at a time.

    With more than one layer, the first axis counts the words used.
    """
    ways = np.zeros((layers, *(pool.available + 1)), dtype)
    ways.flat[0] = 1
    for counts, size in zip(pool.counts.tolist(), pool.sizes.tolist(), strict=True):
        additions, times = [], 1
        while True:
            shifts = [times * (layers > 1), *(times * count for count in counts)]
            if any(shift >= extent for shift, extent in zip(shifts, ways.shape, strict=True)):
                break
            before = ways[
                tuple(
                    slice(extent - shift) for shift, extent in zip(shifts, ways.shape, strict=True)
                )
            ]
            additions.append((shifts, before * dtype(comb(size + times - 1, times) % 2**64)))
            times += 1
        for shifts, added in additions:
            ways[tuple(slice(shift, None) for shift in shifts)] += added
    return int(ways.reshape(layers, -1)[:, -1].sum())


def count(pool: Pool, most_words: int) -> int:
    """Count by whichever is less work: the table of sub-multisets, or walking through the sets of classes."""
    layers = 1 if most_words >= pool.available.sum() else most_words + 1
    cells = layers * prod(int(count) + 1 for count in pool.available)
    additions = layers * ((pool.available + 1.0 - pool.counts).prod(axis=1) + 2_000).sum()
    steps = Search(pool).estimate(most_words)[1]
    if cells <= MOST_CELLS and additions <= min(MOST_ADDITIONS, steps / 4):
        rough = _knapsack(pool, layers, np.float64)
        if rough < EXACT_FLOATS:
            return rough
        if (
            rough < MOST_COUNTED
        ):  # Entries that wrap on the way are not among those that add up to the answer.
            return _knapsack(pool, layers, np.uint64)
    if steps > MOST_STEPS:
        raise TooBig
    return sum(
        int(pool.weights(sets).round().sum())
        for sets in Search(pool, 2 * MOST_STEPS).sets(1, most_words)
    )
