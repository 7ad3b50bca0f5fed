"""The fast kernel: the frontier join of `joins.py`, fused, one board at a time.

Paths wait in a queue, breadth first. All eight neighbours of a cell are tested at once, and those
that pass are queued with one store, so no step fails and the inner loop branches only for a tile of
several letters. numba checks no bounds, so the loop checks for room in the queue. Indexes are
unsigned, which spares the test for negative ones.
"""

from typing import Any

import numpy as np
from numba import uint64 as u64
from numpy.typing import NDArray

from anagramadas.boggle.engine.intrinsics import (
    inlined,
    kernel,
    open_directions,
    popcount,
    store_sums,
)

QUEUE = 2**17
TOO_BUSY = -1
# The node layout of trie.py. numba's cache would miss a change to imported constants, so a test compares them.
LENGTH_SHIFT, LENGTH_MASK, CHILD_SHIFT = 27, 511, 36
STATE = np.dtype([("node", np.uint64), ("used", np.uint64)])


@inlined
def _child(node: Any, letter: Any) -> Any:
    """Return the index of the child with this letter bit, if there is one."""
    return (node >> u64(CHILD_SHIFT)) + popcount(node & (letter - u64(1)))


@kernel
def search(
    nodes: NDArray[np.uint64],
    word_ids: NDArray[np.uint32],
    points: NDArray[np.uint8],
    tiles: NDArray[np.uint16],
    spellings: NDArray[np.uint8],
    around: NDArray[np.uint8],
    around_bits: NDArray[np.unsignedinteger],
    moves: NDArray[np.int32],
    first_board: int,
    summary: NDArray[np.int32],
    pairs: NDArray[np.uint64],
) -> tuple[int, int]:
    """Fill `summary` with each board's words, score and longest length, or TOO_BUSY if it outgrows the queue.

    Unless `pairs` is empty it gets board << 32 | word_id, and the search stops early when it is full.
    Returns the next board to do and the number of pairs written.
    """
    queue = np.empty(
        QUEUE, np.uint32
    )  # The state that a step starts from << 6 | the cell that it goes to
    states: Any = np.empty(QUEUE, STATE)
    found = np.empty(QUEUE, np.uint32)
    seen = np.zeros(len(nodes) // 64 + 1, np.uint64)
    letter_at = np.zeros(65, np.uint32)  # Cell 64 is past the edge, and holds no letter.
    letters_around = np.zeros(len(around), np.uint32)
    one, written = u64(1), 0
    states[0].node, states[0].used = nodes[0], 0

    for board in range(first_board, len(tiles)):
        head, tail, long_tiles, hits = one, one, u64(0), u64(0)
        for cell in range(tiles.shape[1]):
            tile = tiles[board, cell]
            letter_at[cell] = u64(spellings[tile, 0] > 0) << u64(spellings[tile, 1])
            long_tiles |= u64(spellings[tile, 0] > 1) << u64(cell)
            queue[tail] = cell
            tail += u64(nodes[0] & letter_at[cell] != 0)
        for lane in range(len(around)):
            letters_around[lane] = letter_at[around[lane]]

        while head < tail and tail < u64(QUEUE - 8):
            here, parent = u64(queue[head]) & u64(63), states[u64(queue[head]) >> u64(6)]
            index, used = _child(parent.node, u64(letter_at[here])), parent.used | one << here
            node = nodes[index]
            if long_tiles >> here & one:
                for place in range(2, spellings[tiles[board, here], 0] + 1):
                    letter = one << u64(spellings[tiles[board, here], place])
                    index = _child(node, letter)
                    node = nodes[index] if node & letter else u64(0)
            states[head].node, states[head].used = node, used
            ways = open_directions(letters_around, around_bits, here * u64(8), node, used)
            store_sums(queue, tail, moves, ways * u64(8), head << u64(6) | here)
            found[hits] = index
            hits += u64(node & u64(LENGTH_MASK << LENGTH_SHIFT) != 0)
            head, tail = head + one, tail + popcount(ways)
        if head < tail:
            summary[board, 0] = TOO_BUSY
            continue
        if len(pairs) and written + np.int64(hits) > len(pairs):
            return board, written

        words, score, longest = u64(0), u64(0), u64(0)
        for hit in range(hits):  # A word has as many hits as paths, and counts at its first.
            index = u64(found[u64(hit)])
            marks, length = (
                seen[index >> u64(6)],
                nodes[index] >> u64(LENGTH_SHIFT) & u64(LENGTH_MASK),
            )
            seen[index >> u64(6)], is_new = (
                marks | one << (index & u64(63)),
                ~marks >> (index & u64(63)) & one,
            )
            words, score, longest = (
                words + is_new,
                score + is_new * u64(points[length]),
                max(longest, length),
            )
        summary[board, 0], summary[board, 1], summary[board, 2] = words, score, longest
        if len(pairs):
            for hit in range(hits):
                index = u64(found[u64(hit)])
                marks = seen[index >> u64(6)]
                seen[index >> u64(6)] = marks & ~(one << (index & u64(63)))
                pairs[u64(written)] = u64(board) << u64(32) | u64(word_ids[index])
                written += int(marks >> (index & u64(63)) & one != 0)
        else:
            for hit in range(hits):
                seen[u64(found[u64(hit)]) >> u64(6)] = 0
    return len(tiles), written
