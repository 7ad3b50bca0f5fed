"""A trie as an array of 64-bit nodes.

    bits 0 to 26     a mask of the letters that have a child
    bits 27 to 35    the length of the word that ends here, or 0
    bits 36 to 63    the index of the first child

Nodes are in breadth-first order, so a node's children are adjacent. The child for a letter is the
first child plus the number of mask bits below that letter's.
"""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from anagramadas.boggle.boards import LETTERS
from anagramadas.letters.columns import alphabetical

LENGTH_SHIFT = 27
LENGTH_MASK = 511
CHILD_SHIFT = 36
EDGES_PER_NODE = 32

Nodes = NDArray[np.uint64]
Ints = NDArray[np.int64]


def in_node_order(words: pl.DataFrame) -> pl.DataFrame:
    """Sort words as their nodes are: by length, then alphabetically."""
    folded = pl.col("folded")
    return words.sort(folded.str.len_chars(), alphabetical(folded))


def _starts_a_run(values: Ints) -> NDArray[np.bool_]:
    is_new: NDArray[np.bool_] = np.diff(values, prepend=-1) != 0
    return is_new


def _link_children(level: Nodes, edges: Ints, first_child: int) -> None:
    """Fill in a level's masks and child indexes, from its sorted distinct edges."""
    parents, letters = np.divmod(edges, EDGES_PER_NODE)
    eldest = np.flatnonzero(_starts_a_run(parents))
    masks = np.add.reduceat(1 << letters, eldest).astype(np.uint64)
    child_indexes = (first_child + eldest).astype(np.uint64)
    level[parents[eldest]] |= masks | child_indexes << np.uint64(CHILD_SHIFT)


def build_nodes(folded: pl.Series) -> Nodes:
    """Build the trie of distinct words, a whole level at a time."""
    levels = [np.zeros(1, np.uint64)]
    if folded.is_empty():
        return levels[0]
    codes = [chr(code) for code in range(len(LETTERS))]
    words = folded.str.replace_many(list(LETTERS), codes).sort()
    letters = np.frombuffer(words.str.join("").cast(pl.Binary).item(), np.uint8)
    # For each word that is not yet at its end: its length, its start in `letters`, and its node.
    lengths = words.str.len_bytes().to_numpy().astype(np.int64)
    starts = np.cumsum(lengths) - lengths
    nodes = np.zeros(len(lengths), np.int64)
    while len(starts):
        depth = len(levels)
        # The words are sorted, so those that take the same edge are adjacent.
        edges = nodes * EDGES_PER_NODE + letters[starts + depth - 1]
        is_new_edge = _starts_a_run(edges)
        _link_children(levels[-1], edges[is_new_edge], first_child=sum(map(len, levels)))
        children = np.cumsum(is_new_edge) - 1
        goes_on = lengths > depth
        level = np.zeros(children[-1] + 1, np.uint64)
        level[children[~goes_on]] = depth << LENGTH_SHIFT
        levels.append(level)
        lengths = lengths[goes_on]
        starts = starts[goes_on]
        nodes = children[goes_on]
    return np.concatenate(levels)


def without_short_words(nodes: Nodes, min_length: int) -> tuple[Nodes, NDArray[np.uint32]]:
    """Unmark the words under a length. Return the nodes, and each word node's number."""
    lengths = (nodes >> np.uint64(LENGTH_SHIFT)) & np.uint64(LENGTH_MASK)
    is_word = lengths >= min_length
    unmarked = nodes & ~np.uint64(LENGTH_MASK << LENGTH_SHIFT)
    word_ids = np.cumsum(is_word, dtype=np.uint32) - np.uint32(1)
    return np.where(is_word, nodes, unmarked), word_ids
