"""Boards as arrays of tiles, and which cell touches which."""

import re
from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from numpy.typing import NDArray

from anagramadas.base import limits
from anagramadas.base.errors import input_error
from anagramadas.base.messages import named
from anagramadas.base.validation import wrong_value
from anagramadas.tables.coded import joined_lines

LETTERS = "abcdefghijklmnñopqrstuvwxyz"
"""Spanish order, which gives each letter its code in the trie."""
HOLE = ""
PLAIN_FACES = (HOLE, *LETTERS)
LONG_TILE = r"\[[a-zñ]+\]"
DIRECTIONS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
CLASSIC_SIZE = "4x4"
CLASSIC_CELLS = 16

Tiles = NDArray[np.uint16]


@dataclass(frozen=True)
class Shape:
    """Cells are numbered in reading order, from 0."""

    rows: int
    columns: int

    @property
    def cells(self) -> int:
        return self.rows * self.columns

    def __str__(self) -> str:
        return f"{self.rows}x{self.columns}"

    def _cell_at(self, row: int, column: int) -> int | None:
        is_on_board = 0 <= row < self.rows and 0 <= column < self.columns
        return row * self.columns + column if is_on_board else None

    def around(self, cell: int) -> list[int | None]:
        """Return the cell in each direction, or None past an edge."""
        row, column = divmod(cell, self.columns)
        return [self._cell_at(row + down, column + right) for down, right in DIRECTIONS]

    def neighbours(self, cell: int) -> list[int]:
        return [other for other in self.around(cell) if other is not None]

    def labels(self) -> list[str]:
        """Name the cells as paths do: r1c1 is the top left."""
        places = (divmod(cell, self.columns) for cell in range(self.cells))
        return [f"r{row + 1}c{column + 1}" for row, column in places]

    def cells_of(self, path: str) -> list[int]:
        """Read a `path` column's text."""
        labels = self.labels()
        return [labels.index(label) for label in path.split()]

    def as_much_work_as(self, classic_boards: int) -> int:
        """Return how many boards of this shape take about as long as that many 4x4 ones."""
        return max(1, classic_boards * CLASSIC_CELLS**2 // max(self.cells, CLASSIC_CELLS) ** 2)


def parse_size(size: str) -> Shape:
    """Read `4x4`, `3x4` (rows by columns) or `5`."""
    found = re.fullmatch(r"([0-9]{1,9})(?:\s*[x×*]\s*([0-9]{1,9}))?", str(size).strip().lower())
    if not found:
        raise wrong_value(
            "{option} must be rows by columns, such as 4x4, not {value!r}.", "size", size
        )
    shape = Shape(int(found[1]), int(found[2] or found[1]))
    if not 1 <= shape.cells <= limits.BOARD_CELLS:
        raise input_error(
            "{option} has {cells} cells. A board has from 1 to {limit}.",
            option=named("size", size),
            cells=shape.cells,
            limit=limits.BOARD_CELLS,
        )
    return shape


def written(face: str) -> str:
    if face == HOLE:
        return "."
    return f"[{face}]" if len(face) > 1 else face


@dataclass(frozen=True)
class Boards:
    """Boards of one shape. `tiles[board, cell]` indexes `faces`, which begin with PLAIN_FACES."""

    shape: Shape
    tiles: Tiles
    faces: tuple[str, ...] = PLAIN_FACES

    def __len__(self) -> int:
        return len(self.tiles)

    def __getitem__(self, which: slice | NDArray[np.integer]) -> "Boards":
        return replace(self, tiles=self.tiles[which])

    def spelled(self, board: int) -> list[str]:
        """Return one board's tiles as text."""
        return [self.faces[tile] for tile in self.tiles[board]]

    def texts(self) -> pl.Series:
        """Write each board as rows joined by `/`."""
        # A board of one row keeps its slash, or it would be read back as a square.
        endings = ("", "/", "\n" if self.shape.rows > 1 else "/\n")
        ending_at = np.zeros((self.shape.rows, self.shape.columns), np.uint32)
        ending_at[:, -1] = 1
        ending_at[-1, -1] = 2
        pieces = [written(face) + ending for ending in endings for face in self.faces]
        codes = self.tiles + ending_at.ravel() * len(self.faces)
        return joined_lines(pieces, codes).alias("board")
