"""Count phrases without listing them."""

from itertools import count as counting
from math import comb, prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from anagramadas.anagrams.phrases.pool import Pool
from anagramadas.anagrams.phrases.search import Search, TooBig

MAX_CELLS = 40_000_000
MAX_ADDITIONS = 3e9
ADDITIONS_PER_CALL = 2_000  # The fixed cost of a numpy call, in cell additions
STEPS_PER_ADDITION = 4
MAX_STEPS = 3e10
MAX_EXACT_FLOAT = 2**53
MAX_COUNTED = 9e18


def _add_class(ways: NDArray[Any], shift: list[int], size: int) -> None:
    """Add the ways that use a class of `size` words, each use of which moves by `shift`."""
    additions = []
    for uses in counting(1):
        spans = [(uses * step, extent) for step, extent in zip(shift, ways.shape, strict=True)]
        if any(offset >= extent for offset, extent in spans):
            break
        source = tuple(slice(extent - offset) for offset, extent in spans)
        target = tuple(slice(offset, None) for offset, _ in spans)
        choices_of_words = ways.dtype.type(comb(size + uses - 1, uses) % 2**64)
        additions.append((target, ways[source] * choices_of_words))
    # Only now, so that every addition came from the table as it was without this class.
    for target, added in additions:
        ways[target] += added


def count_by_table(pool: Pool, layers: int, dtype: type) -> int:
    """Fill in the ways to spell every sub-multiset of the text, as in the knapsack problem.

    The table has an axis for each letter. With several layers, its first axis counts the words.
    """
    ways: NDArray[Any] = np.zeros((layers, *(pool.available + 1)), dtype)
    ways.flat[0] = 1
    layer_step = 1 if layers > 1 else 0
    for counts, size in zip(pool.counts.tolist(), pool.sizes.tolist(), strict=True):
        _add_class(ways, [layer_step, *counts], size)
    whole_text = ways.reshape(layers, -1)[:, -1]
    return int(whole_text.sum())


def _table_is_cheaper(pool: Pool, layers: int, search_steps: float) -> bool:
    cells = layers * prod(int(count) + 1 for count in pool.available)
    cells_per_class = (pool.available + 1.0 - pool.counts).prod(axis=1)
    additions = layers * (cells_per_class + ADDITIONS_PER_CALL).sum()
    max_additions = min(MAX_ADDITIONS, search_steps / STEPS_PER_ADDITION)
    return bool(cells <= MAX_CELLS and additions <= max_additions)


def count(pool: Pool, max_words: int) -> int:
    """Count by whichever is less work: the table, or walking through the sets of classes."""
    layers = 1 if max_words >= pool.available.sum() else max_words + 1
    steps = Search(pool).estimate(max_words).steps
    if _table_is_cheaper(pool, layers, steps):
        rough = count_by_table(pool, layers, np.float64)
        if rough < MAX_EXACT_FLOAT:
            return rough
        if rough < MAX_COUNTED:  # Cells may overflow, but none that does is a term of the answer.
            return count_by_table(pool, layers, np.uint64)
    if steps > MAX_STEPS:
        raise TooBig
    search = Search(pool, 2 * MAX_STEPS)
    return sum(int(pool.phrase_counts(sets).round().sum()) for sets in search.sets(1, max_words))
