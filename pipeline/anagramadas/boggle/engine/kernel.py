"""The `kernel` engine: makes the tables and buffers that the compiled kernels need, and calls them."""

from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from anagramadas import limits
from anagramadas.boggle.boards import DIRECTIONS, LETTERS, Boards, Shape, joined
from anagramadas.boggle.engine import breadth_first, depth_first
from anagramadas.boggle.engine.result import TOO_BUSY, Detail, Found, unpack
from anagramadas.boggle.engine.trie import POINTS, Vocabulary

OFF_BOARD = 64
PAIRS_A_CELL = 12


@lru_cache(maxsize=16)
def _spellings(faces: tuple[str, ...]) -> NDArray[np.uint8]:
    """Return a row for each face: its number of letters, then their codes."""
    table = np.zeros((len(faces), limits.TILE_LETTERS + 1), np.uint8)
    for row, face in zip(table, faces, strict=True):
        row[: len(face) + 1] = [len(face), *map(LETTERS.index, face)]
    return table


@cache
def _geometry(shape: Shape) -> tuple[NDArray[np.uint8], NDArray[Any], NDArray[np.int32]]:
    """Return the eight cells round each cell, the same as bits, and the cell offsets in each set of directions."""
    around = [other for cell in range(shape.cells) for other in shape.around(cell)]
    bits = np.array(
        [0 if cell is None else 1 << cell for cell in around],
        np.uint32 if shape.cells <= 32 else np.uint64,
    )
    moves = np.zeros((256, 8), np.int32)
    for ways in range(256):
        offsets = [
            down * shape.columns + right
            for bit, (down, right) in enumerate(DIRECTIONS)
            if ways >> bit & 1
        ]
        moves[ways, : len(offsets)] = offsets
    return (
        np.array([OFF_BOARD if cell is None else cell for cell in around], np.uint8),
        bits,
        moves.ravel(),
    )


def traced(
    boards: Boards, vocabulary: Vocabulary
) -> tuple[Found, NDArray[np.uint64], NDArray[np.uint8]]:
    """Run the depth-first kernel. Return what it found, each pair's cells as a mask, and the paths end to end."""
    neighbours = np.bitwise_or.reduce(
        _geometry(boards.shape)[1].reshape(-1, 8).astype(np.uint64), axis=1
    )
    tables = (
        vocabulary.nodes.view(np.int64),
        vocabulary.word_ids,
        POINTS,
        boards.tiles,
        _spellings(boards.faces),
    )
    summary, parts = np.zeros((len(boards), 3), np.int32), list[Any]()
    done, room = 0, boards.tiles.size * PAIRS_A_CELL + 1
    while done < len(boards) or not parts:
        pairs, covered, cells = (
            np.empty(room, np.uint64),
            np.empty(room, np.int64),
            np.empty(room * 6, np.uint8),
        )
        done, count, end = depth_first.trace(
            *tables, neighbours.view(np.int64), done, summary, pairs, covered, cells
        )
        parts.append((pairs[:count], covered[:count], cells[:end]))
        room *= 2
    all_pairs, all_covered, all_cells = map(np.concatenate, zip(*parts, strict=True))
    return Found(summary, all_pairs), all_covered.view(np.uint64), all_cells


def find(boards: Boards, vocabulary: Vocabulary, detail: Detail) -> Found:
    """Find every word on each board."""
    if detail == "paths":
        found, _, cells = traced(boards, vocabulary)
        labels = boards.shape.labels() + [""] * (OFF_BOARD - boards.shape.cells)
        return Found(
            found.summary,
            found.pairs,
            joined([label + end for end in " \n" for label in labels], cells),
        )
    tables = (vocabulary.nodes, vocabulary.word_ids, POINTS, boards.tiles, _spellings(boards.faces))
    summary, parts = np.zeros((len(boards), 3), np.int32), list[Any]()
    done, room = 0, boards.tiles.size * PAIRS_A_CELL + 1 if detail == "words" else 0
    while done < len(boards) or not parts:
        pairs = np.empty(room, np.uint64)
        done, count = breadth_first.search(*tables, *_geometry(boards.shape), done, summary, pairs)
        parts.append(pairs[:count])
        room *= 2
    if len(busy := np.flatnonzero(summary[:, 0] == TOO_BUSY)):
        slowly = traced(boards[busy], vocabulary)[0]
        summary[busy] = slowly.summary
        if detail == "words":
            which, word_ids = unpack(slowly.pairs)
            parts.append((busy[which] << 32 | word_ids).astype(np.uint64))
    return Found(summary, np.concatenate(parts) if len(parts) > 1 else parts[0])
