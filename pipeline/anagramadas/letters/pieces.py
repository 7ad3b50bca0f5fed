"""Text from the arrays of codes that kernels work on."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray


def joined_lines(pieces: Sequence[str], codes: NDArray[np.integer]) -> pl.Series:
    """Concatenate the pieces that the codes pick, and return the lines that they make."""
    if not codes.size:
        return pl.Series([], dtype=pl.String)
    # numpy pads the pieces to one width with zero bytes, which are then dropped.
    table = np.array([piece.encode() for piece in pieces])
    padded = table[codes.ravel()].view(np.uint8)
    return pl.read_lines(padded[padded != 0].tobytes()).to_series()
