"""Text held as codes: the arrays that kernels give, and results that repeat a few texts often.

Parquet stores repeated text as codes too, so such results reach its writer undecoded.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from anagramadas.tables.read.grids import scan_lines


@dataclass(frozen=True)
class Coded:
    """A column, as some `values` and each row's index into them."""

    values: pl.Series
    codes: NDArray[np.int32]

    @classmethod
    def of(cls, column: pl.Series) -> Self:
        return cls(column, np.arange(len(column), dtype=np.int32))

    def gather(self, rows: NDArray[np.integer]) -> "Coded":
        return Coded(self.values, self.codes[rows])

    def decoded(self) -> pl.Series:
        return self.values.gather(self.codes)


CodedFrame = dict[str, Coded]


def decoded(frame: CodedFrame) -> pl.DataFrame:
    return pl.DataFrame({name: column.decoded() for name, column in frame.items()})


@dataclass(frozen=True)
class CodedFrames:
    """A `Table`'s frames, which are decoded for all but the Parquet writer."""

    coded: Iterable[CodedFrame]

    def __iter__(self) -> Iterator[pl.DataFrame]:
        return map(decoded, self.coded)


def joined_lines(pieces: Sequence[str], codes: NDArray[np.integer]) -> pl.Series:
    """Concatenate the pieces that the codes pick, and return the lines that they make."""
    # numpy pads the pieces to one width with zero bytes, which are then dropped.
    table = np.array([piece.encode() for piece in pieces])
    padded = table[codes.ravel()].view(np.uint8)
    return scan_lines(padded[padded != 0].tobytes(), "line").collect().to_series()
