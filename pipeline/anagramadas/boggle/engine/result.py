"""What an engine finds on some boards."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import polars as pl
from numpy.typing import NDArray

Detail = Literal["summary", "words", "paths"]
TOO_BUSY = -1
TOO_BUSY_CAUSE = (
    "it has too many paths to search; use fewer repeats of a letter, or a corpus without such runs"
)


@dataclass(frozen=True)
class Found:
    """`summary` has each board's words, score and longest length. Its words are TOO_BUSY if the engine gave up.

    `pairs` has board << 32 | word_id for each word on each board, in no set order. `paths` lies beside it.
    """

    summary: NDArray[np.int32]
    pairs: NDArray[np.uint64]
    paths: pl.Series | None = None


def unpack(pairs: NDArray[np.uint64]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Return the boards and the word ids."""
    halves = pairs.astype("<u8", copy=False).view("<i4")
    return halves[1::2], halves[::2]
