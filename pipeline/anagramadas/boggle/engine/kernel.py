"""The `kernel` engine: makes the tables and buffers that the numba kernels need, and calls them."""

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from anagramadas.base import limits
from anagramadas.boggle.boards import DIRECTIONS, LETTERS, PLAIN_FACES, Boards, Shape
from anagramadas.boggle.engine import breadth_first, depth_first, interface
from anagramadas.boggle.engine.interface import LAST_CELL_MARK, TOO_BUSY, Detail, Found
from anagramadas.boggle.engine.vocabulary import POINTS, Vocabulary
from anagramadas.tables.coded import Coded, joined_lines

OFF_BOARD = breadth_first.MAX_CELLS
# First guesses at the buffers' sizes. A buffer that fills is followed by one twice as large.
PAIRS_PER_CELL = 12
CELLS_PER_PATH = 6

_this_thread = threading.local()


class _Geometry(NamedTuple):
    around: NDArray[np.uint8]
    """The eight cells round each cell, with OFF_BOARD past an edge."""
    around_bits: NDArray[np.unsignedinteger]
    """The same as bits of a mask of cells, with 0 past an edge."""
    offsets: NDArray[np.int32]
    """For each of the 256 sets of directions, what a step in each adds to a cell's number."""


class Traced(NamedTuple):
    found: Found
    covered: NDArray[np.uint64]
    """The cells of each pair's path, as a mask."""
    path_cells: NDArray[np.uint8]
    """The paths end to end. The last cell of each has LAST_CELL_MARK added."""


@lru_cache(maxsize=16)
def _spellings(faces: tuple[str, ...]) -> NDArray[np.uint8]:
    """Return a row for each face: its number of letters, then their codes."""
    table = np.zeros((len(faces), limits.TILE_LETTERS + 1), np.uint8)
    for row, face in zip(table, faces, strict=True):
        row[: len(face) + 1] = [len(face), *map(LETTERS.index, face)]
    return table


@cache
def _geometry(shape: Shape) -> _Geometry:
    around = [other for cell in range(shape.cells) for other in shape.around(cell)]
    mask_type = np.uint32 if shape.cells <= 32 else np.uint64  # Narrow lanes are faster.
    steps = [down * shape.columns + right for down, right in DIRECTIONS]
    offsets = np.zeros((2 ** len(steps), len(steps)), np.int32)
    for ways, row in enumerate(offsets):
        taken = [step for bit, step in enumerate(steps) if ways >> bit & 1]
        row[: len(taken)] = taken
    return _Geometry(
        around=np.array([OFF_BOARD if cell is None else cell for cell in around], np.uint8),
        around_bits=np.array([0 if cell is None else 1 << cell for cell in around], mask_type),
        offsets=offsets.ravel(),
    )


@cache
def _neighbour_masks(shape: Shape) -> NDArray[np.int64]:
    masks = shape.neighbour_masks()
    return np.array(masks, np.uint64).view(np.int64)


def _workspace() -> NDArray[np.void]:
    """Return this thread's workspace. A new one costs as much as solving a few hundred boards."""
    if not hasattr(_this_thread, "workspace"):
        _this_thread.workspace = np.empty(1, breadth_first.WORK)
    workspace: NDArray[np.void] = _this_thread.workspace
    return workspace


def _joined(parts: tuple[NDArray[Any], ...]) -> NDArray[Any]:
    return np.concatenate(parts) if len(parts) > 1 else parts[0]


def _run(search: Callable[..., tuple[int, int, int]], boards: Boards, detail: Detail) -> Traced:
    """Call a kernel with fresh buffers until it has done every board."""
    summary = interface.empty_summary(len(boards))
    parts: list[tuple[NDArray[Any], ...]] = []
    done = 0
    room = 0 if detail == "summary" else boards.tiles.size * PAIRS_PER_CELL + 1
    while not parts or done < len(boards):
        path_room = room if detail == "paths" else 0
        pairs = np.empty(room, np.uint64)
        covered = np.empty(path_room, np.uint64)
        cells = np.empty(path_room * CELLS_PER_PATH, np.uint8)
        done, pair_count, cell_count = search(done, summary, pairs, covered, cells)
        parts.append((pairs[:pair_count], covered[:pair_count], cells[:cell_count]))
        room *= 2
    pairs, covered, cells = map(_joined, zip(*parts, strict=True))
    return Traced(Found(summary, pairs), covered, cells)


def _breadth_first(boards: Boards, vocabulary: Vocabulary, detail: Detail) -> Traced:
    tables = (vocabulary.nodes, vocabulary.word_ids, POINTS, boards.tiles, _spellings(boards.faces))
    search = partial(breadth_first.search, _workspace(), *tables, *_geometry(boards.shape))
    return _run(search, boards, detail)


def _depth_first(boards: Boards, vocabulary: Vocabulary) -> Traced:
    nodes = vocabulary.nodes.view(np.int64)
    tables = (nodes, vocabulary.word_ids, POINTS, boards.tiles, _spellings(boards.faces))
    search = partial(depth_first.trace, *tables, _neighbour_masks(boards.shape))
    return _run(search, boards, "paths")


def _has_rival_tiles(boards: Boards) -> NDArray[np.bool_]:
    """Mark the boards on which a long tile starts with another tile, as [ch] does with c.

    Only there can a word's paths differ in length, and then the shortest may not be the first.
    """
    has_rivals = np.zeros(len(boards), bool)
    if boards.faces == PLAIN_FACES:
        return has_rivals
    first_letters = _spellings(boards.faces)[boards.tiles, 1]
    board, cell = np.nonzero(boards.tiles >= len(PLAIN_FACES))
    begins_alike = first_letters[board] == first_letters[board, cell, None]
    is_another = boards.tiles[board] != boards.tiles[board, cell, None]
    has_rivals[board[(begins_alike & is_another).any(axis=1)]] = True
    return has_rivals


def _search(boards: Boards, vocabulary: Vocabulary, detail: Detail) -> Traced:
    """Search breadth first, and then depth first on the boards that need it."""
    needs_care = _has_rival_tiles(boards) if detail == "paths" else np.zeros(len(boards), bool)
    plain = boards
    if needs_care.any():
        plain = replace(boards, tiles=boards.tiles * ~needs_care[:, None])  # All holes
    fast = _breadth_first(plain, vocabulary, detail)
    left = np.flatnonzero(needs_care | (fast.found.words == TOO_BUSY))
    if not len(left):
        return fast
    careful = _depth_first(boards[left], vocabulary)
    fast.found.summary[left] = careful.found.summary
    if detail == "summary":
        return fast
    more_pairs = interface.pairs_of(left[careful.found.boards], careful.found.word_ids)
    return Traced(
        Found(fast.found.summary, np.concatenate([fast.found.pairs, more_pairs])),
        np.concatenate([fast.covered, careful.covered]),
        np.concatenate([fast.path_cells, careful.path_cells]),
    )


def trace(boards: Boards, vocabulary: Vocabulary) -> Traced:
    """Find every word on each board, with the first of its paths in reading order."""
    return _search(boards, vocabulary, "paths")


def _written_paths(traced: Traced, shape: Shape) -> Coded:
    """Write the paths as users see them. Many words share a path, which is written once."""
    import pyarrow as pa

    ends = np.cumsum(np.bitwise_count(traced.covered), dtype=np.int64)
    buffers = [None, pa.py_buffer(np.append(0, ends)), pa.py_buffer(traced.path_cells)]
    paths = pa.Array.from_buffers(pa.large_binary(), len(ends), buffers).dictionary_encode()
    distinct = paths.dictionary
    cells = np.frombuffer(distinct.buffers()[2], np.uint8, distinct.total_values_length)

    labels = shape.labels() + [""] * (LAST_CELL_MARK - shape.cells)
    within_a_path = [f"{label} " for label in labels]
    ending_a_path = [f"{label}\n" for label in labels]
    return Coded(joined_lines(within_a_path + ending_a_path, cells), paths.indices.to_numpy())


def find(boards: Boards, vocabulary: Vocabulary, detail: Detail) -> Found:
    """Find every word on each board."""
    traced = _search(boards, vocabulary, detail)
    if detail == "paths":
        return replace(traced.found, paths=_written_paths(traced, boards.shape))
    return traced.found
