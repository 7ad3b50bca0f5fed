"""The working memory of a search. It is made once, since a kernel's parts make no arrays."""

from typing import NamedTuple

import numpy as np

from anagramadas.moves.generator.codes import MOVE, RACK_SIZE, Integers, Structs
from anagramadas.moves.generator.rack import DRAW, FILL_COUNTS, MAX_DRAWS_OF_A_SIZE, RACK
from anagramadas.moves.generator.spans import SPAN, TOP_SHELF
from anagramadas.moves.generator.tally import TALLY

# A *probe* is a span, a draw and a fill, and a *hit* is one that the marks let through. `first` and
# `stop` are the words of its key's slot.
PROBE = np.dtype(
    [
        ("key", np.int64),
        ("span", np.uint32),
        ("draw", np.uint32),
        ("first", np.uint32),
        ("stop", np.uint32),
    ]
)
# Probes go in groups, so that their cache misses overlap. Larger ones would raise the floor late.
PROBES_AT_ONCE = 256
PLAYED_TILE = np.dtype([("key", np.int64), ("points", np.int64)])


class Scratch(NamedTuple):
    """`rack`, `tally` and `move` hold one item each."""

    squares: Structs
    rack: Structs
    draws: Structs
    spans: Structs
    shelves: Integers
    probes: Structs
    played: Structs
    move: Structs
    tally: Structs


def new_scratch(squares: Structs, top: int) -> Scratch:
    """Make room to search for a position's `top` moves, or with 0, only to count them."""
    tally = np.zeros(1, TALLY)
    tally["top"] = top
    return Scratch(
        squares=squares.copy(),
        rack=np.zeros(1, RACK),
        draws=np.empty((RACK_SIZE + 1, MAX_DRAWS_OF_A_SIZE), DRAW),
        # From one start, each span plays more tiles than the last.
        spans=np.empty(len(squares) * RACK_SIZE, SPAN),
        shelves=np.empty(TOP_SHELF + 1, np.int16),
        probes=np.empty(PROBES_AT_ONCE + MAX_DRAWS_OF_A_SIZE * FILL_COUNTS.max(), PROBE),
        played=np.empty(RACK_SIZE, PLAYED_TILE),
        move=np.zeros(1, MOVE),
        tally=tally,
    )
