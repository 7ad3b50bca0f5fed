"""The careful kernel: depth-first search, for paths and for boards that outgrow the frontier's queue.

It tries cells in order, so a word's path is the first of its paths in reading order. It never
re-enters a branch of the trie that has nothing left to find, which tames boards of one letter.
"""

import numpy as np
from numpy.typing import NDArray

from anagramadas.boggle.engine.intrinsics import kernel, popcount

MOST_STEPS = 200_000_000
TOO_BUSY = -1
# The node layout of trie.py. numba's cache would miss a change to imported constants, so a test compares them.
LENGTH_SHIFT, LENGTH_MASK, CHILD_SHIFT = 27, 511, 36


@kernel
def trace(
    nodes: NDArray[np.int64],
    word_ids: NDArray[np.uint32],
    points: NDArray[np.uint8],
    tiles: NDArray[np.uint16],
    spellings: NDArray[np.uint8],
    neighbours: NDArray[np.int64],
    first_board: int,
    summary: NDArray[np.int32],
    pairs: NDArray[np.uint64],
    covered: NDArray[np.int64],
    path_cells: NDArray[np.uint8],
) -> tuple[int, int, int]:
    """Do as `frontier.search`, and give each pair its path: as a mask in `covered`, and in order in `path_cells`.

    A path's last cell has 64 added. Returns the next board to do, and how many pairs and cells were written.
    """
    cells = tiles.shape[1]
    pending = np.zeros(
        len(nodes), np.int64
    )  # The board's number << 32 | what is still to find under the node
    index_at, cell_at, untried = (
        np.zeros(66, np.int64),
        np.zeros(66, np.int64),
        np.zeros(66, np.int64),
    )
    written, path_end = 0, 0

    for board in range(first_board, len(tiles)):
        stamp, on_board, board_start, path_start = (board + 1) << 32, 0, written, path_end
        untried[0] = 0
        for cell in range(cells):
            for place in range(1, spellings[tiles[board, cell], 0] + 1):
                on_board |= 1 << spellings[tiles[board, cell], place]
                untried[0] |= 1 << cell
        playable, pending[0] = untried[0], stamp | nodes[0] & on_board
        depth, used, steps, score, longest = 0, 0, 0, 0, 0

        while depth >= 0 and steps < MOST_STEPS:
            steps += 1
            if untried[depth] == 0:
                if depth:
                    tile = tiles[board, cell_at[depth]]
                    used &= ~(1 << cell_at[depth])
                    if pending[index_at[depth]] == stamp and spellings[tile, 0] == 1:
                        pending[index_at[depth - 1]] &= ~(1 << spellings[tile, 1])
                depth -= 1
                continue
            lowest = untried[depth] & -untried[depth]
            untried[depth] ^= lowest
            cell, index = popcount(lowest - 1), index_at[depth]
            tile = tiles[board, cell]
            if not pending[index] >> spellings[tile, 1] & 1:
                continue
            for place in range(1, spellings[tile, 0] + 1):
                node, bit = nodes[index], 1 << spellings[tile, place]
                index = (
                    (node >> CHILD_SHIFT & 0xFFFFFFF) + popcount(node & (bit - 1))
                    if node & bit
                    else 0
                )
                if not index:
                    break
            if not index:
                continue

            depth, used, length = (
                depth + 1,
                used | lowest,
                nodes[index] >> LENGTH_SHIFT & LENGTH_MASK,
            )
            index_at[depth], cell_at[depth], untried[depth] = (
                index,
                cell,
                neighbours[cell] & playable & ~used,
            )
            if pending[index] >> 32 != board + 1:
                pending[index] = stamp | nodes[index] & on_board
                if length:
                    if written == len(pairs) or path_end + depth > len(path_cells):
                        return board, board_start, path_start
                    pairs[written], covered[written] = board << 32 | word_ids[index], used
                    for level in range(depth):
                        path_cells[path_end + level] = cell_at[level + 1] + 64 * (
                            level + 1 == depth
                        )
                    written, path_end = written + 1, path_end + depth
                    score, longest = score + points[length], max(longest, length)

        summary[board, 0], summary[board, 1], summary[board, 2] = (
            written - board_start,
            score,
            longest,
        )
        if depth >= 0:
            summary[board, 0], written, path_end = TOO_BUSY, board_start, path_start
    return len(tiles), written, path_end
