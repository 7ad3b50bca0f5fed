"""Count a position's moves, and keep the top ones in a heap that has the worst at its root."""

import numpy as np

from anagramadas.base.jit import kernel_part
from anagramadas.moves.generator.codes import Structs

NO_FLOOR = -(2**62)
TALLY = np.dtype(
    [
        ("top", np.int64),  # How many of a position's moves to list
        ("listed", np.int64),  # It goes on counting when there is no room for more.
        ("floor", np.int64),  # No move of less equity is among the top ones.
        ("moves", np.int64),
        ("best", np.int64),
        ("total", np.int64),
    ]
)


@kernel_part
def start_tally(tally: Structs) -> None:
    tally.listed = 0
    tally.floor = NO_FLOOR
    tally.moves = 0
    tally.best = 0
    tally.total = 0


@kernel_part
def count_move(score: int, tally: Structs) -> None:
    tally.moves += 1
    tally.best = max(tally.best, score)
    tally.total += score


@kernel_part
def _is_worse(move: Structs, other: Structs) -> bool:
    is_tied = move.equity == other.equity
    return bool((move.equity < other.equity) | (is_tied & (move.order > other.order)))


@kernel_part
def _add_leaf(move: Structs, heap: Structs, size: int) -> None:
    place = size
    while place and _is_worse(move, heap[(place - 1) // 2]):
        heap[place] = heap[(place - 1) // 2]
        place = (place - 1) // 2
    heap[place] = move


@kernel_part
def _replace_root(move: Structs, heap: Structs, size: int) -> None:
    place = 0
    while 2 * place + 1 < size:
        child = 2 * place + 1
        if child + 1 < size:
            child += _is_worse(heap[child + 1], heap[child])
        if not _is_worse(heap[child], move):
            break
        heap[place] = heap[child]
        place = child
    heap[place] = move


@kernel_part
def list_move(move: Structs, tally: Structs, heap: Structs) -> None:
    """Keep a copy of a move, if it is among the top ones so far."""
    if tally.listed > len(heap):
        return
    if tally.listed < tally.top:
        if tally.listed < len(heap):
            _add_leaf(move, heap, tally.listed)
        tally.listed += 1
    elif _is_worse(heap[0], move):
        _replace_root(move, heap, tally.listed)
    if tally.listed == tally.top <= len(heap):
        tally.floor = heap[0].equity


@kernel_part
def sort_best_first(heap: Structs, size: int, spare: Structs) -> None:
    for last in range(size - 1, 0, -1):
        spare[0] = heap[last]
        heap[last] = heap[0]
        _replace_root(spare[0], heap, last)
