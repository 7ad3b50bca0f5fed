"""The careful kernel: depth-first search, for boards that the fast one can't do.

It tries cells in order, so a word's path is the first of its paths in reading order. It never
re-enters a branch of the trie that has nothing left to find, which keeps boards of one letter fast.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from anagramadas.base.jit import inlined, kernel, popcount
from anagramadas.boggle.engine.interface import LAST_CELL_MARK, TOO_BUSY
from anagramadas.boggle.engine.trie import CHILD_SHIFT, LENGTH_MASK, LENGTH_SHIFT

MAX_STEPS = 200_000_000
MAX_DEPTH = 66
CHILD_MASK = 0xFFFFFFF  # The nodes are signed here, so a shift may bring in ones from the left.


@inlined
def _child(node: Any, letter: Any) -> Any:
    """Return the index of the node's child for this letter, or 0 if it has none."""
    bit = 1 << letter
    if not node & bit:
        return 0
    return (node >> CHILD_SHIFT & CHILD_MASK) + popcount(node & (bit - 1))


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
    covered: NDArray[np.uint64],
    path_cells: NDArray[np.uint8],
) -> tuple[int, int, int]:
    """Do as `breadth_first.search`, always with paths.

    Returns the next board to do, and how many pairs and cells were written.
    """
    # For each node, a stamp for the board << 32 | the letters under which there is more to find.
    # An old stamp means a node not yet reached on this board, so nothing is cleared between boards.
    pending = np.zeros(len(nodes), np.int64)
    # The stack: at each depth, the node, the cell, and the mask of cells still to try from it.
    index_at = np.zeros(MAX_DEPTH, np.int64)
    cell_at = np.zeros(MAX_DEPTH, np.int64)
    untried = np.zeros(MAX_DEPTH, np.int64)
    pairs_done = 0
    cells_done = 0

    for board in range(first_board, len(tiles)):
        letters_on_board = 0
        lettered_cells = 0
        for cell in range(tiles.shape[1]):
            tile = tiles[board, cell]
            for place in range(1, spellings[tile, 0] + 1):
                letters_on_board |= 1 << spellings[tile, place]
                lettered_cells |= 1 << cell
        stamp = (board + 1) << 32
        pending[0] = stamp | nodes[0] & letters_on_board
        untried[0] = lettered_cells
        pair_count = pairs_done
        cell_count = cells_done
        depth = 0
        used = 0
        steps = 0
        score = 0
        longest = 0

        while depth >= 0 and steps < MAX_STEPS:
            steps += 1
            if untried[depth] == 0:
                # Go back, and close this branch in its parent if nothing is left in it.
                if depth:
                    tile = tiles[board, cell_at[depth]]
                    used &= ~(1 << cell_at[depth])
                    if pending[index_at[depth]] == stamp and spellings[tile, 0] == 1:
                        pending[index_at[depth - 1]] &= ~(1 << spellings[tile, 1])
                depth -= 1
                continue

            # Take the lowest untried cell, and follow its letters down the trie.
            cell_bit = untried[depth] & -untried[depth]
            untried[depth] ^= cell_bit
            cell = popcount(cell_bit - 1)
            tile = tiles[board, cell]
            index = index_at[depth]
            if not pending[index] >> spellings[tile, 1] & 1:
                continue
            for place in range(1, spellings[tile, 0] + 1):
                index = _child(nodes[index], spellings[tile, place])
                if not index:
                    break
            if not index:
                continue

            depth += 1
            used |= cell_bit
            index_at[depth] = index
            cell_at[depth] = cell
            untried[depth] = neighbours[cell] & lettered_cells & ~used
            if pending[index] >> 32 == board + 1:
                continue  # The node was reached before, so its word is counted.
            pending[index] = stamp | nodes[index] & letters_on_board
            length = nodes[index] >> LENGTH_SHIFT & LENGTH_MASK
            if not length:
                continue

            if pair_count == len(pairs) or cell_count + depth > len(path_cells):
                return board, pairs_done, cells_done
            pairs[pair_count] = board << 32 | word_ids[index]
            covered[pair_count] = used
            pair_count += 1
            for level in range(depth):
                path_cells[cell_count + level] = cell_at[level + 1]
            cell_count += depth
            path_cells[cell_count - 1] = cell + LAST_CELL_MARK
            score += points[length]
            longest = max(longest, length)

        summary[board, 1] = score
        summary[board, 2] = longest
        if depth >= 0:
            summary[board, 0] = TOO_BUSY
            continue
        summary[board, 0] = pair_count - pairs_done
        pairs_done = pair_count
        cells_done = cell_count
    return len(tiles), pairs_done, cells_done
