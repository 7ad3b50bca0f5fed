"""What the kernels' arrays hold, and their limits. Importing this does not load numba.

A square, or a place on the rack, is a byte. A tile is its number in its set. A blank is BLANK, plus
on a board the tile that it stands for.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

BLANK = 32
EMPTY = 64
WALL = 65

KINDS_OF_TILE = 32
RACK_SIZE = 7
MAX_BLANKS = 3
LONGEST_LINE = 24
NO_WORD = -1
POINT = 1000
"""Equity is in thousandths of a point, so that its sums and ties are exact."""

Bytes = NDArray[np.uint8]
Integers = NDArray[np.integer[Any]]
Structs = Any  # An array of a structured type, or one item. In a kernel, fields are attributes.

# Half a cache line, so that one miss brings all that a search needs of a word
WORD = np.dtype([("key", np.int64), ("tiles", np.uint8, LONGEST_LINE)])
MOVE = np.dtype(
    [
        ("equity", np.int64),
        ("order", np.int64),  # Of two moves with the same equity, the lower goes first.
        ("score", np.int64),
        ("position", np.int32),
        ("word", np.int32),  # NO_WORD for an exchange or a pass
        ("start", np.int16),
        ("length", np.int16),
        ("blanks", np.uint8),  # Bit n tells if the nth tile played is a blank.
        ("kept", np.uint8),  # Bit n tells if the rack's nth tile stays on it.
    ],
    align=True,
)
# How many tiles are in the bag, and if none is, the points on the rival's rack
UNSEEN_TOTALS = np.dtype([("bag", np.int64), ("points", np.int64)])


class Index(NamedTuple):
    """The words' hash table, which `index.py` builds and reads."""

    words: Structs
    """In the order of their slots. A word is known by its place here."""
    marks: Integers
    firsts: Integers
    """The first word of each slot, and then the number of words."""


def empty_words(count: int) -> Structs:
    """Make room for words, such that none straddles two cache lines."""
    room = np.empty((count + 1) * WORD.itemsize, np.uint8)
    start = -room.ctypes.data % WORD.itemsize
    return room[start : start + count * WORD.itemsize].view(WORD)
