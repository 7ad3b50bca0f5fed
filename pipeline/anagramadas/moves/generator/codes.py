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

Bytes = NDArray[np.uint8]
Integers = NDArray[np.integer[Any]]
Structs = Any  # An array of a structured type, or one item. In a kernel, fields are attributes.

# Half a cache line, so that one miss brings all that a search needs of a word
WORD = np.dtype([("key", np.int64), ("tiles", np.uint8, LONGEST_LINE)])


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
