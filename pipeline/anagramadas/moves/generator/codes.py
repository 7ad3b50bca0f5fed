"""What the kernels' arrays hold, and their limits.

A square, or a place on the rack, is a byte. A tile is its number in its set. A blank is BLANK, plus
on a board the tile that it stands for.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

BLANK = 32
EMPTY = 64
WALL = 65

KINDS_OF_TILE = 32
RACK_SIZE = 7
MOST_BLANKS = 3
LONGEST_LINE = 24

Bytes = NDArray[np.uint8]
Integers = NDArray[np.integer[Any]]
Structs = Any  # An array of a structured type, or one item. In a kernel, fields are attributes.
