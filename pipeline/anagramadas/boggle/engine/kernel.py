"""The `kernel` engine: makes the tables and buffers that the numba kernels need, and calls them."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from anagramadas import limits
from anagramadas.boggle.boards import DIRECTIONS, LETTERS, Boards, Shape
from anagramadas.boggle.engine import breadth_first, depth_first
from anagramadas.boggle.engine.result import TOO_BUSY, Detail, Found, empty_summary, pairs_of
from anagramadas.boggle.engine.vocabulary import POINTS, Vocabulary
from anagramadas.letters.pieces import joined_lines

OFF_BOARD = 64
# First guesses at the buffers' sizes. A buffer that fills is followed by one twice as large.
PAIRS_PER_CELL = 12
CELLS_PER_PATH = 6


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
    """The paths end to end, as `depth_first.trace` writes them."""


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
    masks = [sum(1 << other for other in shape.neighbours(cell)) for cell in range(shape.cells)]
    return np.array(masks, np.uint64).view(np.int64)


def trace(boards: Boards, vocabulary: Vocabulary) -> Traced:
    """Run the depth-first kernel."""
    summary = empty_summary(len(boards))
    parts = []
    done = 0
    room = boards.tiles.size * PAIRS_PER_CELL + 1
    while True:
        pairs = np.empty(room, np.uint64)
        covered = np.empty(room, np.int64)
        cells = np.empty(room * CELLS_PER_PATH, np.uint8)
        done, pair_count, cell_count = depth_first.trace(
            vocabulary.nodes.view(np.int64),
            vocabulary.word_ids,
            POINTS,
            boards.tiles,
            _spellings(boards.faces),
            _neighbour_masks(boards.shape),
            done,
            summary,
            pairs,
            covered,
            cells,
        )
        parts.append((pairs[:pair_count], covered[:pair_count], cells[:cell_count]))
        if done == len(boards):
            break
        room *= 2
    all_pairs, all_covered, all_cells = map(np.concatenate, zip(*parts, strict=True))
    return Traced(Found(summary, all_pairs), all_covered.view(np.uint64), all_cells)


def _search(boards: Boards, vocabulary: Vocabulary, with_pairs: bool) -> Found:
    """Run the breadth-first kernel."""
    summary = empty_summary(len(boards))
    parts = []
    done = 0
    room = boards.tiles.size * PAIRS_PER_CELL + 1 if with_pairs else 0
    while True:
        pairs = np.empty(room, np.uint64)
        done, pair_count = breadth_first.search(
            vocabulary.nodes,
            vocabulary.word_ids,
            POINTS,
            boards.tiles,
            _spellings(boards.faces),
            *_geometry(boards.shape),
            done,
            summary,
            pairs,
        )
        parts.append(pairs[:pair_count])
        if done == len(boards):
            return Found(summary, np.concatenate(parts) if len(parts) > 1 else parts[0])
        room *= 2


def _written_paths(path_cells: NDArray[np.uint8], shape: Shape) -> pl.Series:
    labels = shape.labels() + [""] * (depth_first.LAST_CELL_MARK - shape.cells)
    within_a_path = [f"{label} " for label in labels]
    ending_a_path = [f"{label}\n" for label in labels]
    return joined_lines(within_a_path + ending_a_path, path_cells)


def find(boards: Boards, vocabulary: Vocabulary, detail: Detail) -> Found:
    """Find every word on each board."""
    if detail == "paths":
        found, _, path_cells = trace(boards, vocabulary)
        return Found(found.summary, found.pairs, _written_paths(path_cells, boards.shape))
    found = _search(boards, vocabulary, with_pairs=detail == "words")
    busy = np.flatnonzero(found.words == TOO_BUSY)
    if not len(busy):
        return found
    retried = trace(boards[busy], vocabulary).found
    found.summary[busy] = retried.summary
    if detail == "summary":
        return found
    more_pairs = pairs_of(busy[retried.boards], retried.word_ids)
    return Found(found.summary, np.concatenate([found.pairs, more_pairs]))
