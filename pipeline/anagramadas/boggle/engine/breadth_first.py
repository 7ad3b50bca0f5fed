"""The fast kernel: the frontier join of `joins.py`, fused, one board at a time.

A path grows by a *step* into a cell. Each round takes the queued steps in two passes:

1. `_enter` follows each step down the trie. It notes a *hit* where a word ends, and keeps a *state*
   only if some neighbour's letter could go on from there. Over two paths in five stop here.
2. `_branch` tests all eight neighbours of each new state at once, and queues the steps to those
   that pass with one store. So no step fails.

Branches that can't be predicted cost most, so a write that may be unwanted is always made, and its
index moves on only if it was wanted. Indexes are unsigned, which spares numba's test for negative
ones.

numba checks no bounds, so each round checks for room.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba import uint64 as u64
from numpy.typing import NDArray

from anagramadas.base.jit import intrinsic, kernel, kernel_part, popcount, prefetch
from anagramadas.boggle.engine.interface import LAST_CELL_MARK, TOO_BUSY
from anagramadas.boggle.engine.trie import CHILD_SHIFT, LENGTH_MASK, LENGTH_SHIFT

LANES = 8
_INT32 = ir.IntType(32)
_INT64 = ir.IntType(64)
MAX_PATHS = 130_000
MAX_STATES = 2 * MAX_PATHS  # A step into a long tile makes two.
MAX_CELLS = 64
DIRECTIONS = 8
NODES_PER_CACHE_LINE = 8
# A step is the index of the state that it leaves << CELL_BITS | the cell that it enters.
CELL_BITS = 8
CELL_MASK = 255
# A hit is the last step of its path << INDEX_BITS | the index of its node.
INDEX_BITS = 32
# The tables are fields of one record, so that one register finds them all. Apart, they outnumber
# the processor's registers.
WORK = np.dtype(
    [
        # For each state: its node, its mask of used cells, and the step that led to it
        ("node_at", np.uint64, MAX_STATES),
        ("used_at", np.uint64, MAX_STATES),
        ("step_at", np.uint32, MAX_STATES),
        # For each cell, as bits: its tile's first letter, the letters that sort before its last,
        # the first letters of its neighbours, and that of the neighbour in each direction
        ("letter_at", np.uint32, MAX_CELLS + 1),  # The last cell is past the edge, and has none.
        ("lower_letters", np.uint32, MAX_CELLS),
        ("letters_near", np.uint32, MAX_CELLS),
        ("letters_around", np.uint32, MAX_CELLS * DIRECTIONS),
        # The board's hits so far, and the steps of the next round
        ("hits", np.uint64, MAX_PATHS),
        ("queue", np.uint32, MAX_PATHS * DIRECTIONS),
    ],
    align=True,
)


def _vector_pointer(context: Any, builder: Any, array_type: Any, array: Any, index: Any) -> Any:
    """Point at array[index : index + 8] as a vector."""
    data = context.make_array(array_type)(context, builder, array).data
    vector_type = ir.VectorType(ir.IntType(array_type.dtype.bitwidth), LANES)
    return builder.bitcast(builder.gep(data, [index]), vector_type.as_pointer())


def _load(context: Any, builder: Any, array_type: Any, array: Any, index: Any) -> Any:
    return builder.load(_vector_pointer(context, builder, array_type, array, index), align=4)


def _broadcast(builder: Any, value: Any, vector_type: Any) -> Any:
    """Make a vector with the value in every lane."""
    element = builder.trunc(value, vector_type.element)
    in_first_lane = builder.insert_element(ir.Constant(vector_type, None), element, _INT32(0))
    all_from_first = ir.Constant(ir.VectorType(_INT32, LANES), None)
    return builder.shuffle_vector(in_first_lane, in_first_lane, all_from_first)


def _test_lanes(builder: Any, vector: Any, mask: Any, comparison: str) -> Any:
    """Compare `lane & mask` with zero in every lane."""
    common = builder.and_(vector, _broadcast(builder, mask, vector.type))
    return builder.icmp_unsigned(comparison, common, ir.Constant(vector.type, None))


@intrinsic
def open_directions(_: Any, letters: Any, cells: Any, index: Any, wanted: Any, used: Any) -> Any:
    """Set a bit for each of 8 lanes from `index` whose letter is `wanted` and cell not `used`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        letter_array, cell_array, first_lane, wanted_mask, used_mask = values
        letter_lanes = _load(context, builder, letters, letter_array, first_lane)
        cell_lanes = _load(context, builder, cells, cell_array, first_lane)
        is_wanted = _test_lanes(builder, letter_lanes, wanted_mask, "!=")
        is_free = _test_lanes(builder, cell_lanes, used_mask, "==")
        as_bits = builder.bitcast(builder.and_(is_wanted, is_free), ir.IntType(LANES))
        return builder.zext(as_bits, _INT64)

    return types.uint64(letters, cells, index, wanted, used), emit


@intrinsic
def store_sums(_: Any, target: Any, at: Any, table: Any, index: Any, addend: Any) -> Any:
    """Do target[at : at + 8] = table[index : index + 8] + addend."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        target_array, target_index, table_array, table_index, number = values
        lanes = _load(context, builder, table, table_array, table_index)
        sums = builder.add(lanes, _broadcast(builder, number, lanes.type))
        pointer = _vector_pointer(context, builder, target, target_array, target_index)
        builder.store(sums, pointer, align=4)

    return types.void(target, at, table, index, addend), emit


@kernel_part
def _bit(place: Any) -> Any:
    return u64(1) << u64(place)


@kernel_part
def _cell_of(step: Any) -> Any:
    return u64(step) & u64(CELL_MASK)


@kernel_part
def _state_left_by(step: Any) -> Any:
    return u64(step) >> u64(CELL_BITS)


@kernel_part
def _node_index_of(hit: Any) -> Any:
    return hit & (_bit(INDEX_BITS) - u64(1))


@kernel_part
def _last_step_of(hit: Any) -> Any:
    return hit >> u64(INDEX_BITS)


@kernel_part
def _child(node: Any, lower_letters: Any) -> Any:
    """Return the index of the node's child for the letter after these, if it has one."""
    return (node >> u64(CHILD_SHIFT)) + popcount(node & u64(lower_letters))


@kernel_part
def _prefetch_children(nodes: Any, node: Any) -> None:
    """Ask early for the node's first eight children, since `_enter` mostly waits for the trie."""
    first_child = node >> u64(CHILD_SHIFT)
    prefetch(nodes, first_child)
    prefetch(nodes, first_child + u64(NODES_PER_CACHE_LINE - 1))


@kernel_part
def _slot(index: Any) -> Any:
    """Return the byte of a bit set that holds this index's bit."""
    return u64(index) >> u64(3)


@kernel_part
def _lay_out(work: Any, tiles: Any, spellings: Any, around: Any) -> Any:
    """Fill in the tables of one board's cells. Return the mask of its tiles of several letters."""
    long_tiles = u64(0)
    for cell in range(len(tiles)):
        tile = tiles[cell]
        letters = spellings[tile, 0]
        work.letter_at[cell] = u64(letters > 0) << u64(spellings[tile, 1])
        work.lower_letters[cell] = _bit(spellings[tile, letters]) - u64(1)
        long_tiles |= u64(letters > 1) << u64(cell)
    for cell in range(len(tiles)):
        letters_near = np.uint32(0)
        for direction in range(DIRECTIONS):
            lane = u64(cell * DIRECTIONS + direction)
            letter = work.letter_at[around[lane]]
            work.letters_around[lane] = letter
            letters_near |= letter
        work.letters_near[cell] = letters_near
    return long_tiles


@kernel_part
def _queue_first_steps(work: Any, cells: Any) -> Any:
    """Queue a step from the root state, 0, into each cell whose letter starts a word."""
    queued = u64(0)
    for cell in range(cells):
        work.queue[queued] = cell
        queued += u64(work.node_at[0] & work.letter_at[cell] != 0)
    return queued


@kernel_part
def _cross_long_tiles(
    work: Any, nodes: Any, long_tiles: Any, tiles: Any, spellings: Any, queued: Any, states: Any
) -> Any:
    """Make each step into a long tile a step of one letter, so that `_enter` needs no test for it.

    The step is given a copy of its state, moved on by all the tile's letters but the last. It is
    dropped if no word goes that way. Return the new numbers of steps and of states.
    """
    kept = u64(0)
    for waiting in range(queued):
        step = u64(work.queue[waiting])
        here = _cell_of(step)
        if long_tiles & _bit(here):
            spelling = spellings[tiles[here]]
            left = _state_left_by(step)
            node = work.node_at[left]
            for place in range(1, spelling[0]):
                letter = _bit(spelling[place])
                node = nodes[_child(node, letter - u64(1))] if node & letter else u64(0)
            if not node & _bit(spelling[spelling[0]]):
                continue
            work.node_at[states] = node
            work.used_at[states] = work.used_at[left]
            work.step_at[states] = work.step_at[left]
            step = states << u64(CELL_BITS) | here
            states += u64(1)
        work.queue[kept] = step
        kept += u64(1)
    return kept, states


@kernel_part
def _enter(work: Any, nodes: Any, queued: Any, states: Any, hits: Any) -> Any:
    """Take the queued steps. Return the new numbers of states and of hits."""
    for waiting in range(queued):
        step = work.queue[u64(waiting)]
        here = _cell_of(step)
        index = _child(work.node_at[_state_left_by(step)], work.lower_letters[here])
        node = nodes[index]
        work.node_at[states] = node
        work.step_at[states] = step
        states += u64(node & u64(work.letters_near[here]) != 0)
        work.hits[hits] = u64(step) << u64(INDEX_BITS) | index
        hits += u64(node & u64(LENGTH_MASK << LENGTH_SHIFT) != 0)
    return states, hits


@kernel_part
def _used_after(work: Any, step: Any) -> Any:
    return work.used_at[_state_left_by(step)] | _bit(_cell_of(step))


@kernel_part
def _branch(
    work: Any, nodes: Any, around_bits: Any, offsets: Any, first_state: Any, states: Any
) -> Any:
    """Queue every step that leads on from the new states. Return how many there are."""
    queued = u64(0)
    for state in range(first_state, states):
        here = _cell_of(work.step_at[state])
        used = _used_after(work, work.step_at[state])
        work.used_at[state] = used
        first_lane = here * u64(DIRECTIONS)
        node = work.node_at[state]
        _prefetch_children(nodes, node)
        ways = open_directions(work.letters_around, around_bits, first_lane, node, used)
        # Adding a direction's offset to a step that stays here gives the step that way.
        staying = state << u64(CELL_BITS) | here
        store_sums(work.queue, queued, offsets, ways * u64(DIRECTIONS), staying)
        queued += popcount(ways)
    return queued


@kernel_part
def _keep_first_hits(work: Any, hits: Any, seen: Any) -> Any:
    """Move each word's first hit to the front, marking its node in `seen`. Return how many."""
    words = u64(0)
    for number in range(hits):
        hit = work.hits[number]
        index = _node_index_of(hit)
        marks = u64(seen[_slot(index)])
        mark = _bit(index & u64(7))
        seen[_slot(index)] = marks | mark
        work.hits[words] = hit
        words += u64(marks & mark == 0)
    return words


@kernel_part
def _tally(work: Any, words: Any, nodes: Any, points: Any, seen: Any, totals: Any) -> None:
    """Total a board's words, and clear their marks."""
    score = u64(0)
    longest = u64(0)
    for word in range(words):
        index = _node_index_of(work.hits[word])
        seen[_slot(index)] = 0
        length = nodes[index] >> u64(LENGTH_SHIFT) & u64(LENGTH_MASK)
        score += u64(points[length])
        longest = max(longest, length)
    totals[0] = words
    totals[1] = score
    totals[2] = longest


@kernel_part
def _write_path(work: Any, step: Any, path_cells: Any, start: Any) -> Any:
    """Write the path that ends with this step, going back by its states. Return where it ends."""
    tiles = popcount(_used_after(work, step))
    last = start + tiles - u64(1)
    for back in range(tiles):
        path_cells[last - back] = _cell_of(step)
        step = work.step_at[_state_left_by(step)]
    path_cells[last] += LAST_CELL_MARK
    return start + tiles


@kernel
def search(
    workspace: NDArray[np.void],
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
    covered: NDArray[np.uint64],
    path_cells: NDArray[np.uint8],
) -> tuple[int, int, int]:
    """Fill in the last four arrays as in `Traced`. `kernel.py` describes the others.

    A word's path is the first in reading order of those with the fewest tiles. A board with too
    many paths is TOO_BUSY. An empty output is left alone; otherwise the search stops when one is
    full. Returns the next board to do, and how many pairs and cells were written.
    """
    # The caller owns the workspace: numba would free one made here while its record was in use.
    work = workspace[0]
    work.letter_at[MAX_CELLS] = 0
    work.node_at[0] = nodes[0]
    work.used_at[0] = 0
    seen = np.zeros(len(nodes) // 8 + 1, np.uint8)  # A bit for each node
    pairs_done = u64(0)
    cells_done = u64(0)

    for board in range(first_board, len(tiles)):
        long_tiles = _lay_out(work, tiles[board], spellings, around)
        queued = _queue_first_steps(work, tiles.shape[1])
        paths = queued
        states = u64(1)
        hits = u64(0)
        rounds = u64(0)
        while queued and paths < u64(MAX_PATHS):
            if long_tiles:
                queued, states = _cross_long_tiles(
                    work, nodes, long_tiles, tiles[board], spellings, queued, states
                )
            first_new = states
            states, hits = _enter(work, nodes, queued, states, hits)
            queued = _branch(work, nodes, around_bits, offsets, first_new, states)
            paths += queued
            rounds += u64(1)
        if queued:
            summary[board, 0] = TOO_BUSY
            continue

        words = _keep_first_hits(work, hits, seen)
        _tally(work, words, nodes, points, seen, summary[board])
        if not len(pairs):
            continue
        lacks_pairs = u64(len(pairs)) < pairs_done + words
        lacks_cells = u64(0) < u64(len(path_cells)) < cells_done + words * rounds
        if lacks_pairs or lacks_cells:
            return board, pairs_done, cells_done
        for word in range(words):
            hit = work.hits[word]
            pairs[pairs_done] = u64(board) << u64(32) | u64(word_ids[_node_index_of(hit)])
            if len(path_cells):
                covered[pairs_done] = _used_after(work, _last_step_of(hit))
                cells_done = _write_path(work, _last_step_of(hit), path_cells, cells_done)
            pairs_done += u64(1)
    return len(tiles), pairs_done, cells_done
