"""The fast kernel: the frontier join of `joins.py`, fused, one board at a time.

A path's *state* is its trie node and its mask of used cells. Steps wait in a queue, breadth first.
All eight neighbours of a cell are tested at once, and those that pass are queued with one store,
so no step fails. Branches that can't be predicted cost most, so a write that may be unwanted is
always made, and its index moves on only if it was wanted.

numba checks no bounds, so the loop checks for room in the queue. Indexes are unsigned, which
spares numba's test for negative ones.
"""

from typing import Any

import numpy as np
from numba import uint64 as u64
from numpy.typing import NDArray

from anagramadas.boggle.engine.intrinsics import (
    open_directions,
    popcount,
    store_sums,
)
from anagramadas.boggle.engine.result import TOO_BUSY
from anagramadas.boggle.engine.trie import CHILD_SHIFT, LENGTH_MASK, LENGTH_SHIFT
from anagramadas.compiling import inlined, kernel

QUEUE_SIZE = 2**17
DIRECTIONS = 8
# A step in the queue is the index of the state that it leaves << CELL_BITS | the cell it enters.
CELL_BITS = 6
CELL_MASK = 63
STATE = np.dtype([("node", np.uint64), ("used", np.uint64)])


@inlined
def _bit(place: Any) -> Any:
    return u64(1) << u64(place)


@inlined
def _child(node: Any, letter_bit: Any) -> Any:
    """Return the index of the node's child for this letter, if it has one."""
    lower_letters = node & (letter_bit - u64(1))
    return (node >> u64(CHILD_SHIFT)) + popcount(lower_letters)


@inlined
def _word_length(node: Any) -> Any:
    return node >> u64(LENGTH_SHIFT) & u64(LENGTH_MASK)


@inlined
def _slot(index: Any) -> Any:
    """Return the element of a bit set that holds this index's bit."""
    return index >> u64(6)


@inlined
def _place(index: Any) -> Any:
    """Return the place of this index's bit in its element."""
    return index & u64(63)


@inlined
def _tally(nodes: Any, points: Any, hits: Any, hit_count: Any, seen: Any, totals: Any) -> None:
    """Total a board's words, marking each in `seen`. A word has as many hits as it has paths."""
    words = u64(0)
    score = u64(0)
    longest = u64(0)
    for hit in range(hit_count):
        index = u64(hits[u64(hit)])
        marks = seen[_slot(index)]
        seen[_slot(index)] = marks | _bit(_place(index))
        is_new = ~marks >> _place(index) & u64(1)
        length = _word_length(nodes[index])
        words += is_new
        score += is_new * u64(points[length])
        longest = max(longest, length)
    totals[0] = words
    totals[1] = score
    totals[2] = longest


@inlined
def _write_pairs(
    word_ids: Any, hits: Any, hit_count: Any, seen: Any, board: Any, pairs: Any, written: Any
) -> Any:
    """Write each word once, unmarking it in `seen`. Return the new number of pairs."""
    for hit in range(hit_count):
        index = u64(hits[u64(hit)])
        marks = seen[_slot(index)]
        seen[_slot(index)] = marks & ~_bit(_place(index))
        pairs[u64(written)] = u64(board) << u64(32) | u64(word_ids[index])
        written += int(marks >> _place(index) & u64(1) != 0)
    return written


@inlined
def _unmark(hits: Any, hit_count: Any, seen: Any) -> None:
    for hit in range(hit_count):
        seen[_slot(u64(hits[u64(hit)]))] = 0


@kernel
def search(
    nodes: NDArray[np.uint64],
    word_ids: NDArray[np.uint32],
    points: NDArray[np.uint8],
    tiles: NDArray[np.uint16],
    spellings: NDArray[np.uint8],
    around: NDArray[np.uint8],
    around_bits: NDArray[np.unsignedinteger],
    offsets: NDArray[np.int32],
    first_board: int,
    summary: NDArray[np.int32],
    pairs: NDArray[np.uint64],
) -> tuple[int, int]:
    """Fill in `summary` and `pairs` as in `Found`. `kernel.py` describes the other arrays.

    A board that outgrows the queue is TOO_BUSY. An empty `pairs` is left alone; otherwise the
    search stops when it is full. Returns the next board to do and the number of pairs written.
    """
    queue = np.empty(QUEUE_SIZE, np.uint32)
    states: Any = np.empty(QUEUE_SIZE, STATE)  # The state after each step of the queue
    hits = np.empty(QUEUE_SIZE, np.uint32)  # The nodes reached at which a word ends
    seen = np.zeros(len(nodes) // 64 + 1, np.uint64)  # A bit for each node
    letter_at = np.zeros(65, np.uint32)  # As a bit. Cell 64 is past the edge, and has none.
    letters_around = np.zeros(len(around), np.uint32)
    one = u64(1)
    written = 0
    states[0].node = nodes[0]
    states[0].used = 0

    for board in range(first_board, len(tiles)):
        # Queue a step from the root state, 0, into each cell whose letter starts a word.
        tail = one
        long_tiles = u64(0)
        for cell in range(tiles.shape[1]):
            tile = tiles[board, cell]
            letter_at[cell] = u64(spellings[tile, 0] > 0) << u64(spellings[tile, 1])
            long_tiles |= u64(spellings[tile, 0] > 1) << u64(cell)
            queue[tail] = cell
            tail += u64(nodes[0] & letter_at[cell] != 0)
        for lane in range(len(around)):
            letters_around[lane] = letter_at[around[lane]]

        head = one
        hit_count = u64(0)
        while head < tail and tail < u64(QUEUE_SIZE - DIRECTIONS):
            here = u64(queue[head]) & u64(CELL_MASK)
            parent = states[u64(queue[head]) >> u64(CELL_BITS)]
            used = parent.used | one << here
            index = _child(parent.node, u64(letter_at[here]))
            node = nodes[index]
            if long_tiles >> here & one:
                # Follow the tile's other letters. An empty node ends the path.
                tile = tiles[board, here]
                for place in range(2, spellings[tile, 0] + 1):
                    letter = _bit(spellings[tile, place])
                    index = _child(node, letter)
                    node = nodes[index] if node & letter else u64(0)
            states[head].node = node
            states[head].used = used

            # Adding a direction's offset to this step's own entry gives the entry of the next.
            first_lane = here * u64(DIRECTIONS)
            ways = open_directions(letters_around, around_bits, first_lane, node, used)
            own_entry = head << u64(CELL_BITS) | here
            store_sums(queue, tail, offsets, ways * u64(DIRECTIONS), own_entry)
            tail += popcount(ways)
            hits[hit_count] = index
            hit_count += u64(node & u64(LENGTH_MASK << LENGTH_SHIFT) != 0)
            head += one

        if head < tail:
            summary[board, 0] = TOO_BUSY
            continue
        if len(pairs) and written + np.int64(hit_count) > len(pairs):
            return board, written
        _tally(nodes, points, hits, hit_count, seen, summary[board])
        if len(pairs):
            written = _write_pairs(word_ids, hits, hit_count, seen, board, pairs, written)
        else:
            _unmark(hits, hit_count, seen)
    return len(tiles), written
